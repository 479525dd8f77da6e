/* A smooth contour of a mask, as straight edges sorted into bands for drawing row by row. */
#pragma once

#include "render/field.h"

/* In the mask's pixels. It holds `top`, and not `bottom`. */
typedef struct {
  float top, bottom;
  float x, slope; /* at the top, and for each pixel down */
} MosaicEdge;

typedef struct {
  double origin, bands_per_pixel;
  int band_count;
  float *band_tops;
  int *band_starts;
  MosaicEdge *edges;
  double share; /* the area inside over that of the mask */
} MosaicOutline;

/* The contour that lies `inset` inside the mask's edge, or outside if that is negative. */
MosaicOutline *mosaic_outline_new(const MosaicField *field, double inset);
void mosaic_outline_free(MosaicOutline *outline);

/* The edges that may cross the height `y`. */
static inline const MosaicEdge *mosaic_outline_edges(const MosaicOutline *outline, float y, int *count) {
  int band = CLAMP((int)((y - outline->origin) * outline->bands_per_pixel), 1, outline->band_count - 2);
  /* Rounding may have put a height on the wrong side of a band's border. */
  band += (y >= outline->band_tops[band + 1]) - (y < outline->band_tops[band]);
  *count = outline->band_starts[band + 1] - outline->band_starts[band];
  return outline->edges + outline->band_starts[band];
}
