/* Gives each tile of a plan its rectangle. One that a project has kept comes before one that is worked out anew. */
#pragma once

#include "library/variants.h"
#include "match/plan.h"

typedef struct {
  const MosaicLibrary *library; /* borrowed */
  MosaicFraming framing;
  GHashTable *known; /* made when it is first needed */
} MosaicCropper;

void mosaic_cropper_clear(MosaicCropper *cropper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicCropper, mosaic_cropper_clear)

/* It is passed over if the photo has since changed its shape, or has been cropped by hand to something else. */
void mosaic_cropper_remember(MosaicCropper *cropper, int photo, int variant, MosaicArea crop);

/* Sets the crop of each placement that has a photo. */
void mosaic_cropper_apply(MosaicCropper *cropper, MosaicPlacement *placements, int count);

/* A number for each tile of a library. */
static inline guint mosaic_tile_number(int photo, int variant) {
  return (guint)photo * (MOSAIC_LAST_VARIANT + 2) + variant;
}
