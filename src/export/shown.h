/* The cells and the photos that show on a sheet. */
#pragma once

#include "export/drawing.h"

typedef struct {
  int index;      /* in the grid */
  MosaicArea box; /* in the sheet's pixels */
  const MosaicPlacement *placement;
} MosaicShownCell;

/* An array of MosaicShownCell, in the order of drawing. */
GArray *mosaic_shown_cells(const MosaicDrawing *drawing);

/* Whether no edge and no other cell cuts it. */
gboolean mosaic_shown_cell_is_whole(const MosaicDrawing *drawing, const MosaicShownCell *cell);

/* What may be told of a photo in an output that others will see: its name without its folders, and its area within any
 * crop by hand. */
const char *mosaic_shown_name(const MosaicPhoto *photo);
MosaicArea mosaic_shown_area(const MosaicPhoto *photo);

/* That area in its own colours, in at most this many pixels and never enlarged. */
MosaicPicture *mosaic_shown_photo(MosaicLibrary *library, int photo, double pixels, GError **error);
