/* What the main picture holds under a position's mask. */
#pragma once

#include "layout/grid-private.h"

/* The picture's transparency and the white of `keep`, which may be NULL, in one band. NULL if all is visible. */
MosaicPicture *mosaic_visible_part(const MosaicPicture *picture, const MosaicPicture *keep);

/* For a cell whose mask meets the picture. MOSAIC_CELL_FORCED if it meets nothing visible. */
MosaicCellVisibility mosaic_survey_visibility(const MosaicGrid *grid, const MosaicCell *cell);

/* The entropy, in bits, of the greys of the visible pixels whose centres are under the mask of a lattice's cell. */
double mosaic_survey_entropy(const MosaicGrid *grid, const MosaicPicture *picture, const MosaicCell *cell);
