/* Any picture file, known by its content, upright and in sRGB. */
#pragma once

#include "base/picture.h"
#include "base/task.h"

/* Starts libvips and blocks the loaders that no promised format needs. Safe to call again, from any thread. */
void mosaic_vips_start(void);

/* Three bands, or four if any pixel is not opaque. */
MosaicPicture *mosaic_picture_load(const char *path, MosaicTask *task, GError **error);
