/* Where our pictures and errors meet libvips'. */
#pragma once

#include "base/error.h"
#include "base/picture.h"
#include "base/task.h"

#include <vips/vips.h>

/* For g_autoptr, which only later versions of libvips offer under its own name. */
typedef VipsImage MosaicVipsImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicVipsImage, g_object_unref)

/* Starts libvips and blocks the loaders that no promised format needs. Safe to call again, from any thread. It takes
 * tens of milliseconds, so call it only when libvips is about to be used. */
void mosaic_vips_start(void);

/* An image over the picture's own pixels, which it keeps alive. It starts libvips. */
VipsImage *mosaic_picture_to_vips(MosaicPicture *picture);

/* Computes an 8-bit image from top to bottom, on the calling thread. NULL on failure, or if the task is cancelled. */
MosaicPicture *mosaic_picture_from_vips(VipsImage *image, MosaicTask *task);

/* Sets the error "`message` (libvips' reason)", and returns FALSE. */
gboolean mosaic_vips_fail(GError **error, MosaicError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
