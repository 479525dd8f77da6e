/* Averages part of a picture in linear light, as the eye does from a distance. */
#pragma once

#include "base/picture.h"
#include "colour/views.h"

/* The part of a picture that has been turned into linear light. */
typedef struct {
  MosaicRect rect;
  MosaicLightSum *pixels;
  gsize room;
} MosaicLightPatch;

/* Makes the patch hold what there is of `area`, reusing its memory. A new patch is all zeros. */
void mosaic_light_patch_fill(MosaicLightPatch *patch, const MosaicPicture *picture, MosaicArea area);
void mosaic_light_patch_clear(MosaicLightPatch *patch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicLightPatch, mosaic_light_patch_clear)

/* The area averages of `area`, row by row; black where the patch has nothing. */
void mosaic_light_patch_reduce(const MosaicLightPatch *patch, MosaicArea area,
                               MosaicLightSum reduced[MOSAIC_VIEW_PIXELS]);
