/* Gives each tile of a plan its rectangle. One that a project has kept comes before one that is worked out anew. */
#pragma once

#include "library/variants.h"
#include "match/plan.h"

typedef struct {
  MosaicLibrary *library; /* borrowed */
  MosaicFraming framing;
  gboolean ignores_heads;    /* as the classic style does */
  GHashTable *known, *heads; /* made when they are first needed */
} MosaicCropper;

void mosaic_cropper_clear(MosaicCropper *cropper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicCropper, mosaic_cropper_clear)

/* FALSE if the photo or the cell has since changed its shape, or the photo has been cropped by hand to something else.
 */
gboolean mosaic_cropper_can_keep(const MosaicCropper *cropper, int photo, MosaicArea crop);

/* It is passed over if it cannot be kept. */
void mosaic_cropper_remember(MosaicCropper *cropper, int photo, int variant, MosaicArea crop);

/* Sets the crop of each placement that has a photo. */
void mosaic_cropper_apply(MosaicCropper *cropper, MosaicPlacement *placements, int count);

/* The variant itself, unless it cuts a head that another would show whole: then that one. */
int mosaic_cropper_spare_heads(MosaicCropper *cropper, int photo, int variant);

/* A number for each tile of a library. */
static inline guint mosaic_tile_number(int photo, int variant) {
  return (guint)photo * (MOSAIC_LAST_VARIANT + 2) + variant;
}
