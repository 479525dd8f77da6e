/* PNG in memory, for the pictures inside our own files. Values pass through as they are: no profile is applied. */
#pragma once

#include "base/picture.h"

/* One band for grey, four with any transparency, else three. NULL if it is damaged, or wider or higher than
 * `largest_side`. */
MosaicPicture *mosaic_png_decode(const void *bytes, gsize length, int largest_side);
