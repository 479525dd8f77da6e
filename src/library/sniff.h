/* Knows a file by its first bytes. */
#pragma once

#include "library/skips.h"

#define MOSAIC_SNIFF_BYTES 64

typedef enum {
  MOSAIC_FORMAT_JPEG,
  MOSAIC_FORMAT_PNG,
  MOSAIC_FORMAT_GIF,
  MOSAIC_FORMAT_WEBP,
  MOSAIC_FORMAT_TIFF,
  MOSAIC_FORMAT_HEIF,
  MOSAIC_FORMAT_JXL,
  MOSAIC_FORMAT_BMP,
} MosaicFormat;

/* `head` is padded with zeros. `path` only tells cameras' raw files from the TIFF that they imitate. */
MosaicSkipCause mosaic_sniff(const guint8 head[MOSAIC_SNIFF_BYTES], const char *path, MosaicFormat *format);

/* XML, plain or compressed. */
gboolean mosaic_may_be_svg(const guint8 head[MOSAIC_SNIFF_BYTES]);
