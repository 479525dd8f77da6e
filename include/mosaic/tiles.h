/* How photos are compared with cells, and placed in them. */
#pragma once

#include "mosaic/picture.h"

typedef enum {
  MOSAIC_METRIC_RGB,
  MOSAIC_METRIC_CIE76,
  MOSAIC_METRIC_CIEDE2000,
  MOSAIC_METRIC_EYE, /* our own: the cell as seen from four distances. It has no use for `detail` */
} MosaicMetric;

typedef enum {
  MOSAIC_VARIANTS_NONE,
  MOSAIC_VARIANTS_MIRROR,
  MOSAIC_VARIANTS_CROPS,
  MOSAIC_VARIANTS_ALL,
  MOSAIC_VARIANTS_GENTLE, /* the plain crop, and some that are slightly smaller and shifted; they may coincide */
} MosaicVariantSet;

#define MOSAIC_NO_PHOTO (-1)

typedef struct {
  int photo;       /* MOSAIC_NO_PHOTO while the plan is being made, or if it is gone */
  int variant;     /* twice its crop's number, plus one if it is mirrored */
  gint64 cost;     /* in fixed point, with the penalty */
  int own_light;   /* percent: how far relighting is held back, so that the photo looks like itself here */
  MosaicArea crop; /* what is drawn, in fractions of the upright photo. Matching leaves it to its caller */
} MosaicPlacement;

static inline gboolean mosaic_variant_is_mirrored(int variant) {
  return variant % 2;
}
