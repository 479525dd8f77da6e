/* Finds the cells at a place among many that share their units. */
#pragma once

#include "layout/cell.h"

typedef struct MosaicCellIndex MosaicCellIndex;

/* It borrows the cells. */
MosaicCellIndex *mosaic_cell_index_new(const MosaicCell *cells, int count);
void mosaic_cell_index_free(MosaicCellIndex *index);

/* Calls `visit` for each cell whose place meets `bounds`, in no special order. */
void mosaic_cell_index_visit(const MosaicCellIndex *index, MosaicBounds bounds,
                             void (*visit)(const MosaicCell *cell, gpointer data), gpointer data);

/* The same cells, in their own order. */
GPtrArray *mosaic_cell_index_list(const MosaicCellIndex *index, MosaicBounds bounds);
