/* Finds people's heads. The detector is a module that is loaded on first use, and may be missing. */
#pragma once

#include "library/library.h"

gboolean mosaic_faces_available(void);
void mosaic_faces_warn_if_missing(MosaicCropMode crop, MosaicTask *task);

/* An array of MosaicArea in fractions of a three-band picture, the largest first. Empty without the detector. */
GArray *mosaic_find_heads(const MosaicPicture *picture);
