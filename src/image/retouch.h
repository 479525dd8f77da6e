/* Changes to a whole picture of three or four bands. Each gives a new reference, to the picture itself if there is
 * nothing to do. */
#pragma once

#include "base/picture.h"
#include "colour/tone.h"

/* Clockwise. It keeps its size, but for quarter turns, and is enlarged just enough that no corner is empty. */
MosaicPicture *mosaic_picture_turned(MosaicPicture *picture, double degrees);

/* From −1 to 1. Black and white stay as they are, so nothing is clipped. */
MosaicPicture *mosaic_picture_brightened(MosaicPicture *picture, double amount);

MosaicPicture *mosaic_picture_toned(MosaicPicture *picture, MosaicTone tone);
