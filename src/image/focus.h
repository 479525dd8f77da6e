/* Where in the main picture likeness matters most. */
#pragma once

#include "base/picture.h"

/* Each gives a small one-band picture that lies over all of a main picture: 255 at the focus, falling smoothly to 0. */

/* Round boxes, which are in the pixels of a picture of this size and may reach outside it. */
MosaicPicture *mosaic_focus_on_boxes(int width, int height, const MosaicRect *boxes, int count);

/* Where a picture has most detail. */
MosaicPicture *mosaic_focus_on_detail(const MosaicPicture *picture);

/* The focus, 0–1, at a point that is given in fractions of the main picture. */
float mosaic_focus_at(const MosaicPicture *focus, double x, double y);
