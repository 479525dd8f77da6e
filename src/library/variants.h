/* The ways to place a photo. A variant's number means the same in every set: twice its crop's number, plus one if it is
 * mirrored. Crop 0 is the plain one. */
#pragma once

#include "library/library.h"
#include "mosaic/tiles.h"

#define MOSAIC_CROP_COUNT 16
#define MOSAIC_GENTLE_CROP_COUNT 4
/* Of the largest set. The gentle crops are numbered after it. */
#define MOSAIC_VARIANT_COUNT (2 * MOSAIC_CROP_COUNT)
#define MOSAIC_LAST_VARIANT (MOSAIC_VARIANT_COUNT + 2 * (MOSAIC_GENTLE_CROP_COUNT - 1))

/* Writes the set's variant numbers in rising order, and returns how many there are. */
int mosaic_variant_numbers(MosaicVariantSet set, int numbers[MOSAIC_VARIANT_COUNT]);

/* The richest set that stays quick for a library of this size. */
MosaicVariantSet mosaic_variants_default(int photos);

typedef struct {
  double aspect; /* the cell's width over its height */
  /* TRUE: the plain crop is chosen by the photo's heads, which mosaic_library_with_heads finds, and every variant
   * holds them. FALSE: it is the stored crop, and only the gentle crops heed the heads. */
  gboolean keeps_heads;
} MosaicFraming;

/* The area of the photo that a variant, up to MOSAIC_LAST_VARIANT, shows. */
MosaicArea mosaic_variant_area(const MosaicPhoto *photo, int variant, MosaicFraming framing);
