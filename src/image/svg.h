/* SVG, for masks. */
#pragma once

#include "base/picture.h"

/* The drawing, stretched over a transparent picture of four bands. It can refer to no file or address, only to data
 * within itself. The error is librsvg's. */
MosaicPicture *mosaic_svg_draw(GBytes *contents, int width, int height, GError **error);
