/* One way to read each format. The pixels come as a libvips image, in the colours and depth of the file. */
#pragma once

#include "formats/vips-bridge.h"
#include "image/colour-tags.h"
#include "image/details.h"

typedef enum {
  MOSAIC_FAULT_DAMAGED,
  MOSAIC_FAULT_UNSUPPORTED, /* nothing is known to be wrong with the file */
  MOSAIC_FAULT_TOO_LARGE,
  MOSAIC_FAULT_NO_MEMORY,
  MOSAIC_FAULT_NO_LIBRAW,
} MosaicImageFault;

typedef struct {
  /* From the caller. */
  int descriptor;
  GBytes *contents; /* in place of the descriptor, if the decoder needs them */
  int threads;
  MosaicTask *task;
  int short_side;             /* unless 0: the image may be smaller than the picture, down to about this */
  gboolean may_use_thumbnail; /* a HEIC's, which differs a little from its picture made smaller */

  /* From the decoder. */
  int width, height;
  int orientation;        /* EXIF's, 1–8 */
  int applied;            /* the orientation by which the decoder has turned the picture already */
  int bytes_held;         /* by the decoder, for each pixel */
  gboolean has_thumbnail; /* one that would serve */
  MosaicColourTags tags;
  MosaicDetails details;
  MosaicImageFault fault; /* what a failure means, now or when the image is computed */
  VipsImage *image;       /* the caller's to unref, before the file is closed */
} MosaicImageFile;

typedef struct {
  gboolean needs_contents;
  gboolean is_lossless;
  gboolean (*read_header)(MosaicImageFile *file);
  gboolean (*read_pixels)(MosaicImageFile *file); /* NULL if the header comes with the image */
} MosaicDecoder;

extern const MosaicDecoder mosaic_bmp_decoder, mosaic_gif_decoder, mosaic_heif_decoder, mosaic_jxl_decoder,
    mosaic_png_decoder, mosaic_raw_decoder, mosaic_tiff_decoder, mosaic_webp_decoder;

/* Sets the fault, and returns FALSE. */
static inline gboolean mosaic_image_file_fail(MosaicImageFile *file, MosaicImageFault fault) {
  file->fault = fault;
  return FALSE;
}

/* Opens the image with one of libvips' loaders of sources, and notes its size and orientation. `options` are NULL,
 * or written as libvips' command takes them. */
gboolean mosaic_image_file_load(MosaicImageFile *file, const char *loader, const char *options);

/* Whether a preview of this size shows all of the picture, and nearly as large as it is wanted. */
gboolean mosaic_image_file_can_use(const MosaicImageFile *file, int width, int height);

/* FALSE unless all of the bytes are there. It moves the descriptor. */
gboolean mosaic_image_file_read(const MosaicImageFile *file, gint64 offset, gsize length, void *bytes);
