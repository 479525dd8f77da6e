/* Which of a pixel's 8 × 8 samples lie in a cell: one bit each. Samples are placed on the whole mosaic, not on the
 * cell, so masks that meet share them out exactly. */
#pragma once

#include "layout/grid.h"
#include "render/outline.h"

#define MOSAIC_ALL_SAMPLES G_MAXUINT64
#define MOSAIC_SAMPLES_PER_PIXEL 64

/* One class of cells at one size of the mosaic. */
typedef struct {
  const MosaicSilhouette *silhouette;
  double samples_per_unit; /* across */
  double units_per_sample; /* down */
} MosaicRaster;

MosaicRaster mosaic_raster_of(const MosaicGrid *grid, int class_index, int width, int height);

/* The pixels of `region` that a cell's box meets, once it is widened by `margin` pixels. There may be none. */
MosaicRect mosaic_raster_extent(const MosaicRaster *raster, MosaicPlace place, double margin, MosaicRect region);

/* Where the rows of samples cross a cell's edge. The cells of a row differ only by a shift, and so can share them. */
typedef struct {
  double x;     /* from the left of the cell's box, in its class's units */
  guint64 bits; /* the row's samples in a pixel */
} MosaicCrossing;

/* It starts as zeros. */
typedef struct {
  int top;
  int *row_starts; /* for each row of pixels from `top`, and one more */
  MosaicCrossing *items;
  int count, room;
} MosaicCrossings;

/* For the rows of `part`, with an outline or, if that is NULL, with the mask itself. */
void mosaic_crossings_find(MosaicCrossings *crossings, const MosaicRaster *raster, const MosaicOutline *outline,
                           MosaicPlace place, MosaicRect part);
void mosaic_crossings_clear(MosaicCrossings *crossings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicCrossings, mosaic_crossings_clear)

/* The samples of `count` pixels from (x, y) that lie in the cell. `samples` has room for two more. */
void mosaic_raster_row(const MosaicRaster *raster, const MosaicCrossings *crossings, MosaicPlace place, int x, int y,
                       int count, guint64 *samples);

static inline int mosaic_count_samples(guint64 samples) {
  samples -= samples >> 1 & 0x5555555555555555U;
  samples = (samples & 0x3333333333333333U) + (samples >> 2 & 0x3333333333333333U);
  return (int)(((samples + (samples >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}
