/* The ways to lay a tiling. */
#pragma once

#include "layout/features.h"
#include "layout/grid.h"

typedef struct {
  MosaicSubject subject;
  MosaicKinds kinds;
  double cell_width; /* the mean, in pixels of the main picture */
  MosaicFeatures features;
} MosaicTilingOptions;

/* Wide and upright cells, in the proportion of the photos. `kinds` is from mosaic_kinds_in_pairs. */
MosaicTiling *mosaic_lay_mixed(const MosaicTilingOptions *options, GError **error);

/* Rows of one height, flush at both ends. */
MosaicTiling *mosaic_lay_rows(const MosaicTilingOptions *options, GError **error);

/* For each of those, the number of cells in a column over that in a row, in a square picture. */
double mosaic_mixed_pitch_ratio(const MosaicKinds *kinds);
double mosaic_rows_pitch_ratio(const MosaicKinds *kinds);

/* Only the featured slots, for the lattice of a measured grid. */
MosaicTiling *mosaic_lay_over_lattice(const MosaicTilingOptions *options, const MosaicGrid *grid, GError **error);
