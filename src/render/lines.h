/* The outlines of cells, to lay over a mosaic. */
#pragma once

#include "layout/grid.h"

/* Each gives `region` as it is when the whole main picture is `width` × `height` pixels, in one band: 255 on a line and
 * 0 off it. Like mosaic_render, they run on the calling thread, and a pixel does not depend on the region. */

/* The edges of all cells as they show. Cells too small to be told apart get none. */
MosaicPicture *mosaic_render_grid_lines(const MosaicGrid *grid, int width, int height, MosaicRect region);

/* One position's whole mask, filled, whether or not a cell is there. */
MosaicPicture *mosaic_render_position(const MosaicGrid *grid, MosaicCellId position, int width, int height,
                                      MosaicRect region);
