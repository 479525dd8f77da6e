/* The bytes of a `.mcs` file. */
#pragma once

#include "layout/shape.h"

/* Version 7 or 8. The shape has been checked. The message does not name the file. */
MosaicShape *mosaic_mcs_decode(GBytes *bytes, GError **error);

/* Version 8. */
GBytes *mosaic_mcs_encode(const MosaicShape *shape);
