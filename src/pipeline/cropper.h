/* Gives each tile of a plan its rectangle. One that a project has kept comes before one that is worked out anew. */
#pragma once

#include "layout/grid.h"
#include "library/variants.h"
#include "match/plan.h"

typedef struct {
  MosaicLibrary *library; /* both are borrowed */
  const MosaicGrid *grid;
  gboolean keeps_heads;              /* as in MosaicFraming */
  gboolean ignores_heads;            /* as the classic style does */
  GHashTable *kept, *latest, *heads; /* made when they are first needed */
} MosaicCropper;

void mosaic_cropper_clear(MosaicCropper *cropper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicCropper, mosaic_cropper_clear)

/* FALSE if the photo or the cell has since changed its shape, or the photo was cropped by hand to something else. */
gboolean mosaic_cropper_can_keep(const MosaicCropper *cropper, int cell, int photo, MosaicArea crop);

/* It serves the cells that can keep it. */
void mosaic_cropper_remember(MosaicCropper *cropper, int photo, int variant, MosaicArea crop);

/* Sets the crop of a placement in a cell, if it has a photo. */
void mosaic_cropper_apply(MosaicCropper *cropper, int cell, MosaicPlacement *placement);

/* The variant itself, unless it cuts a head that another would show whole: then that one. */
int mosaic_cropper_spare_heads(MosaicCropper *cropper, int cell, int photo, int variant);
