/* A phone gives all its photos one profile, and setting up its conversion takes longer than running it. */
#pragma once

#include "base/picture.h"

/* From 8-bit RGB to sRGB, with the very bytes that libvips gives. It lasts for good, and threads may share it. */
typedef struct MosaicConversion MosaicConversion;

/* NULL if the profile is not a plain one for RGB, or if many others have come before it. */
MosaicConversion *mosaic_conversion_for(const void *profile, gsize length);

/* In place, on a three-band picture. */
void mosaic_conversion_apply(MosaicConversion *conversion, MosaicPicture *picture);
