/* Chooses the square of a photo that its tile shows. Areas are fractions of the photo. */
#pragma once

#include "library/photo.h"

/* For a photo whose size and heads are set. `picture` is the photo at any scale. */
MosaicArea mosaic_crop_choose(const MosaicPicture *picture, MosaicCropMode mode, const MosaicPhoto *photo);

/* The largest square of whole pixels in the middle of `area`, inside the photo. */
MosaicArea mosaic_crop_square_in(const MosaicPhoto *photo, MosaicArea area);
