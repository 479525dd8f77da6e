/* From any colour space and depth that a photo comes in to 8-bit sRGB. */
#pragma once

#include "image/colour-tags.h"

/* Of an image of plain samples: three bands, and a fourth if it has alpha. Tags for HDR count first, then the image's
 * profile unless that is broken or does not fit, then other tags. NULL on failure, or if the task is cancelled. */
MosaicPicture *mosaic_srgb_from_vips(VipsImage *image, const MosaicColourTags *tags, MosaicTask *task);

/* For a JPEG's pixels: grey, RGB or CMYK, with an ICC profile or NULL. */
MosaicPicture *mosaic_srgb_from_jpeg(MosaicPicture *picture, GBytes *profile, MosaicTask *task);

/* An ICC profile with the primaries and the gamma of Adobe RGB (1998). */
GBytes *mosaic_adobe_rgb_profile(void);
