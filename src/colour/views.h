/* A cell or a tile as it is seen from four distances: averaged in linear light to 1, 2, 4 and 8 pixels a side. */
#pragma once

#include "colour/lab.h"

#include <stdbool.h>

enum {
  MOSAIC_VIEW_COUNT = 4,
  MOSAIC_VIEW_SIDE = 8, /* of the finest */
  MOSAIC_VIEW_PIXELS = MOSAIC_VIEW_SIDE * MOSAIC_VIEW_SIDE,
  MOSAIC_VIEWS_LENGTH = 96, /* 1 + 4 + 16 + 64, padded to whole vectors */
};

/* Linear red, green and blue, each summed with a weight, and the sum of the weights. */
typedef float MosaicLightSum __attribute__((vector_size(4 * sizeof(float))));

/* The views lie end to end, the coarsest first, and each row by row. */
typedef struct {
  float planes[3][MOSAIC_VIEWS_LENGTH]; /* L*, a* and b* */
  bool is_covered[MOSAIC_VIEWS_LENGTH]; /* the stencil has some of this pixel */
} MosaicViews;

static inline int mosaic_view_index(int view, int x, int y) {
  return ((1 << 2 * view) - 1) / 3 + (y << view) + x;
}

/* The coarser views average only what the stencil covers. */
void mosaic_views_take(MosaicViews *views, const MosaicLightSum finest[MOSAIC_VIEW_PIXELS],
                       const uint8_t stencil[MOSAIC_VIEW_PIXELS], bool mirrored);

/* Splits a plane into its mean and the detail that each view adds to the one before, and sums a share of each. The
 * result is smooth if the finer shares are 0. What the stencil leaves out adds no detail. */
void mosaic_views_part(const MosaicViews *views, int plane, const float shares[MOSAIC_VIEWS_LENGTH],
                       float part[MOSAIC_VIEWS_LENGTH]);
