/* Knows a file by its first bytes. */
#pragma once

#include "sources/skips.h"
#include "sources/store.h"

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
  MOSAIC_FORMAT_RAW,
} MosaicFormat;

/* `head` is padded with zeros. `path` only tells apart what first bytes cannot: cameras' raw files from the TIFF that
 * they imitate, and some videos from chance. */
MosaicSkipCause mosaic_sniff(const guint8 head[MOSAIC_SNIFF_BYTES], const char *path, MosaicFormat *format);
/* It fills `head`. */
MosaicSkipCause mosaic_sniff_store(const MosaicStore *file, guint8 head[MOSAIC_SNIFF_BYTES], MosaicFormat *format);
/* Of a regular file. */
MosaicSkipCause mosaic_sniff_file(const char *path);

gboolean mosaic_is_raw_name(const char *path);

/* Documents and programs are zip files too, so only a file that is named as an archive is searched as one. */
gboolean mosaic_is_archive_name(const char *path);

/* XML, plain or compressed. */
gboolean mosaic_may_be_svg(const guint8 head[MOSAIC_SNIFF_BYTES]);
