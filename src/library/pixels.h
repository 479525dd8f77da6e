/* Operations on pictures in memory. They use integers, so every machine gives the same bytes. */
#pragma once

#include "base/picture.h"

/* `area`, in pixels, of a three-band picture at another size, larger or smaller, through a Catmull-Rom filter. */
MosaicPicture *mosaic_picture_resample(const MosaicPicture *source, MosaicArea area, int width, int height);

/* The same by area averaging, which keeps hard edges. */
MosaicPicture *mosaic_picture_averaged(const MosaicPicture *source, MosaicArea area, int width, int height);

/* An area given in fractions of the picture, in its pixels. */
MosaicArea mosaic_picture_area(const MosaicPicture *picture, MosaicArea fractions);

#define MOSAIC_WHOLE_AREA ((MosaicArea){0, 0, 1, 1})

/* Each of these gives a new reference, to `picture` itself if there is nothing to do. */

/* Turns a picture that is stored with this EXIF orientation. */
MosaicPicture *mosaic_picture_upright(MosaicPicture *picture, int orientation);
/* Three bands; what was transparent is white. */
MosaicPicture *mosaic_picture_as_rgb(MosaicPicture *picture);
/* Three bands, with the colours as they are. */
MosaicPicture *mosaic_picture_without_alpha(MosaicPicture *picture);

gboolean mosaic_picture_is_opaque(const MosaicPicture *picture);
/* Its alpha in each of three bands, so that it can be resized as any picture. NULL if it is opaque. */
MosaicPicture *mosaic_picture_mask(const MosaicPicture *picture);
/* Four bands again, from a picture whose transparent parts are white, and its mask. */
MosaicPicture *mosaic_picture_cut_out(const MosaicPicture *over_white, const MosaicPicture *mask);

/* The value that a band had before it was laid over white with this alpha. */
static inline guint8 mosaic_without_white(int value, int alpha) {
  int darkness = alpha > 0 ? ((255 - value) * 255 + alpha / 2) / alpha : 0;
  return 255 - MIN(darkness, 255);
}

/* 0–255. */
static inline int mosaic_luma(const guint8 *rgb) {
  return (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8;
}
