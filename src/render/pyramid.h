/* A picture and its halvings, which are made when first needed. */
#pragma once

#include "base/stretch.h"

/* Counted, and safe to use from any thread. */
typedef struct MosaicPyramid MosaicPyramid;

MosaicPyramid *mosaic_pyramid_new(MosaicPicture *picture);
MosaicPyramid *mosaic_pyramid_ref(MosaicPyramid *pyramid);
void mosaic_pyramid_unref(MosaicPyramid *pyramid);

/* As mosaic_stretch, at any size. */
void mosaic_pyramid_stretch(MosaicPyramid *pyramid, int width, int height, MosaicRect region, guint8 *pixels);
