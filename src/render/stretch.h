/* Parts of a picture at any size, at a cost that depends only on the part's size. */
#pragma once

#include "base/picture.h"

/* Writes `region` of `picture` as it is at `width` × `height`, interpolated, in packed rows and without transparency.
 * It is for enlarging, and for shrinking to no less than half. */
void mosaic_stretch(const MosaicPicture *picture, int width, int height, MosaicRect region, guint8 *pixels);

/* A picture and its halvings, which are made when first needed. Counted, and safe to use from any thread. */
typedef struct MosaicPyramid MosaicPyramid;

MosaicPyramid *mosaic_pyramid_new(MosaicPicture *picture);
MosaicPyramid *mosaic_pyramid_ref(MosaicPyramid *pyramid);
void mosaic_pyramid_unref(MosaicPyramid *pyramid);

/* As mosaic_stretch, at any size. */
void mosaic_pyramid_stretch(MosaicPyramid *pyramid, int width, int height, MosaicRect region, guint8 *pixels);
