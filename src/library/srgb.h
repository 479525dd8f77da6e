/* From any colour space and depth that a photo comes in to 8-bit sRGB. */
#pragma once

#include "formats/vips-bridge.h"

/* Three bands, and a fourth if the image has alpha. A profile that is broken or does not fit is ignored. NULL on
 * failure, or if the task is cancelled. */
MosaicPicture *mosaic_srgb_from_vips(VipsImage *image, MosaicTask *task);

/* For a JPEG's pixels: grey, RGB or CMYK, with an ICC profile or NULL. */
MosaicPicture *mosaic_srgb_from_jpeg(MosaicPicture *picture, GBytes *profile, MosaicTask *task);

/* An ICC profile with the primaries and the gamma of Adobe RGB (1998). */
GBytes *mosaic_adobe_rgb_profile(void);
