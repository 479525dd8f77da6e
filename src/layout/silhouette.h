/* The part of its box that a cell fills, as runs of the pixels of a square mask. */
#pragma once

#include "layout/cell.h"

typedef struct {
  MosaicPicture *mask;
  int side;
  gboolean is_plain; /* cells are full rectangles that never overlap their like. The mask is then one pixel */
  int *row_starts;
  MosaicRun *runs[2]; /* as they are, and mirrored */
} MosaicSilhouette;

void mosaic_silhouette_init(MosaicSilhouette *silhouette, MosaicPicture *mask, gboolean is_plain);
void mosaic_silhouette_clear(MosaicSilhouette *silhouette);

/* Row `y` of the mask once flipped, from left to right. */
static inline const MosaicRun *mosaic_silhouette_runs(const MosaicSilhouette *silhouette, int flips, int y,
                                                      int *count) {
  int row = flips & MOSAIC_FLIP_DOWN ? silhouette->side - 1 - y : y;
  *count = silhouette->row_starts[row + 1] - silhouette->row_starts[row];
  return silhouette->runs[flips & MOSAIC_FLIP_ACROSS] + silhouette->row_starts[row];
}

gboolean mosaic_silhouette_touches(const MosaicSilhouette *silhouette, MosaicPlace place, MosaicBounds bounds);
