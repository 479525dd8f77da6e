/* Where our pictures and errors meet libvips'. */
#pragma once

#include "base/picture.h"
#include "base/task.h"
#include "mosaic/base.h"

#include <vips/vips.h>

/* For g_autoptr, which only later versions of libvips offer under its own name. */
typedef VipsImage MosaicVipsImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicVipsImage, g_object_unref)

/* Starts libvips and blocks the loaders that no promised format needs. Safe to call again, from any thread. It takes
 * tens of milliseconds, so call it only when libvips is about to be used. */
void mosaic_vips_start(void);

/* Round the reading of a file; the first starts libvips. It has one buffer for all errors, and between these calls it
 * notes none, so that no later message quotes this file's. */
void mosaic_vips_begin_reading(void);
void mosaic_vips_end_reading(void);

/* Releases `data` when the image goes. */
void mosaic_vips_keep(VipsImage *image, gpointer data, GDestroyNotify release);

/* 1, 3 or 4. The band after those is alpha. */
int mosaic_vips_colour_bands(const VipsImage *image);

/* Each colour sample times `factor`, plus `offset`, in the image's own format. NULL on failure. */
VipsImage *mosaic_vips_scale_colours(VipsImage *image, double factor, double offset);

/* An image over the picture's own pixels, which it keeps alive. It starts libvips. */
VipsImage *mosaic_picture_to_vips(MosaicPicture *picture);

/* Computes an 8-bit image from top to bottom, on the calling thread. NULL on failure, or if the task is cancelled. */
MosaicPicture *mosaic_picture_from_vips(VipsImage *image, MosaicTask *task);

/* Sets the error "`message` (libvips' reason)", and returns FALSE. */
gboolean mosaic_vips_fail(GError **error, MosaicError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
