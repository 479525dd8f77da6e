/* A picture that libheif has decoded, as a libvips image. */
#pragma once

#include "formats/vips-bridge.h"

#include <libheif/heif.h>

typedef struct heif_image HeifImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeifImage, heif_image_release)

/* Takes over a picture in planes: RGB, grey, or RGB kept in the planes of YCbCr. The image is RGB, with alpha
 * if the picture has any, and 16-bit if the picture has more than 8. NULL if it is of another kind. */
VipsImage *mosaic_heif_to_vips(HeifImage *picture);
