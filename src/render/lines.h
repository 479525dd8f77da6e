/* The outlines of cells, to lay over a mosaic. */
#pragma once

#include "layout/grid.h"

/* The edges of all cells as they show, in `region` as it is when the whole main picture is `width` × `height` pixels:
 * one band, 255 on a line and 0 off it. Cells too small to be told apart get none. Like mosaic_render, it runs on the
 * calling thread, and a pixel does not depend on the region. */
MosaicPicture *mosaic_render_grid_lines(const MosaicGrid *grid, int width, int height, MosaicRect region);
