/* Keeps holds and edits of cells at their places in the main picture, whatever the grid. */
#pragma once

#include "pipeline/document.h"

/* A grid, and the part of the main picture that it lies on. It borrows the grid. */
typedef struct {
  const MosaicGrid *grid;
  MosaicRect crop;
  int main_width, main_height;
} MosaicLaidGrid;

/* For any position of one of the grid's steps. */
MosaicArea mosaic_place_of(const MosaicLaidGrid *laid, MosaicCellId cell);

/* The other way, in the grid's pixels. It needs no grid. */
MosaicArea mosaic_box_of_place(const MosaicLaidGrid *laid, MosaicArea place);

/* Gives a place to each of the document's holds and edits that has none, if it names one in the picture. */
void mosaic_document_note_places(MosaicDocument *document, const MosaicLaidGrid *laid);

enum { MOSAIC_HOLD_HAS_NO_CELL = -1, MOSAIC_HOLD_IS_REPLACED = -2 };

/* For each MosaicHold, one of those or the index of its cell. Of two that come to lie in one cell, one moves to the
 * nearest that is free. Free it with g_free. */
int *mosaic_holds_find_cells(const GArray *holds, const MosaicLaidGrid *laid);

/* From MosaicCellEdit to MosaicGridEdit. An edit made in another grid reaches the positions whose middles it covers.
 * The grid need not have cells yet. */
GArray *mosaic_edits_find_cells(const GArray *edits, const MosaicLaidGrid *laid, GError **error);
