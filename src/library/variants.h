/* The ways to place a photo. A variant's number means the same in every set: twice its crop's number, plus one if it is
 * mirrored. Crop 0 is the plain one. */
#pragma once

#include "library/library.h"

#define MOSAIC_CROP_COUNT 16
#define MOSAIC_VARIANT_COUNT (2 * MOSAIC_CROP_COUNT)

typedef enum {
  MOSAIC_VARIANTS_NONE,
  MOSAIC_VARIANTS_MIRROR,
  MOSAIC_VARIANTS_CROPS,
  MOSAIC_VARIANTS_ALL,
} MosaicVariantSet;

/* Writes the set's variant numbers in rising order, and returns how many there are. */
int mosaic_variant_numbers(MosaicVariantSet set, int numbers[MOSAIC_VARIANT_COUNT]);

/* The richest set that stays quick for a library of this size. */
MosaicVariantSet mosaic_variants_default(int photos);

static inline gboolean mosaic_variant_is_mirrored(int variant) {
  return variant % 2;
}

/* The area of the photo that a variant shows in a cell of this width over height. It keeps faces whole. */
MosaicArea mosaic_variant_area(const MosaicPhoto *photo, int variant, double aspect);
