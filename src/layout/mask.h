/* From a mask picture to the part of the main picture that gets cells. Levels are one band, on where above 127. */
#pragma once

#include "base/picture.h"

/* What is light and opaque. */
MosaicPicture *mosaic_mask_light_parts(const MosaicPicture *picture);

/* What stands out from the picture's background. If that is transparent, it is what is opaque. In an opaque picture of
 * black and white it is the white, whichever of them is the background. */
MosaicPicture *mosaic_mask_figure(const MosaicPicture *picture);

/* Stretches levels over a main picture of this size. */
MosaicPicture *mosaic_mask_fit(const MosaicPicture *levels, int width, int height);
