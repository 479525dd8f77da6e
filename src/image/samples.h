/* Brings the many kinds of sample that a file can hold to those that libvips' operations agree on. */
#pragma once

#include "formats/vips-bridge.h"

/* Grey, RGB or CMYK of 8 or 16 bits, with at most one band more: alpha, in the same range. Lab and linear light stay
 * as they are if they have no alpha, so that they are shrunk before they are converted; they have no profile. NULL on
 * failure, and for signed integers, whose black is not agreed on. */
VipsImage *mosaic_plain_samples(VipsImage *image);
