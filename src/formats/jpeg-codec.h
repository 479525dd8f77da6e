/* JPEG in memory, straight through libjpeg: no locks, no threads, and no start-up cost. */
#pragma once

#include "base/picture.h"
#include "base/task.h"

typedef struct {
  int width, height;       /* as stored */
  int bands;               /* 1: grey; 3: colour; 4: CMYK */
  int orientation;         /* EXIF's, 1–8 */
  gboolean progressive;    /* decoding then holds the whole picture's coefficients, at any scale */
  gboolean has_metadata;   /* EXIF, XMP or a profile */
  gboolean says_adobe_rgb; /* in its EXIF */
  GBytes *profile;         /* or NULL; the caller's to unref */
} MosaicJpegHeader;

gboolean mosaic_jpeg_read_header(GBytes *bytes, MosaicJpegHeader *header);

/* The EXIF and the XMP, each NULL if there is none. */
void mosaic_jpeg_read_metadata(GBytes *bytes, GBytes **exif, GBytes **xmp);

/* The picture as stored, with `bands` (the header's, or three for grey), divided by `shrink`: 1, 2, 4 or 8. In CMYK, 0
 * is no ink. NULL if any of it is missing or damaged, or if the task is cancelled. The end marker is not needed. */
MosaicPicture *mosaic_jpeg_decode(GBytes *bytes, int bands, int shrink, MosaicTask *task);

/* The small picture in its EXIF, as stored and in three bands; or NULL. The file's headers are enough. */
MosaicPicture *mosaic_jpeg_decode_thumbnail(GBytes *bytes);

/* After a failure: whether the file is of a kind that this libjpeg does not read, such as 12-bit, and not damaged. */
gboolean mosaic_jpeg_is_unsupported(GBytes *bytes);

/* 1–8, from EXIF data that starts with its TIFF header. */
int mosaic_exif_orientation(const guint8 *tiff, gsize length);

/* Of a three-band picture. From quality 90 up, colour is kept at full resolution. */
GBytes *mosaic_jpeg_encode(const MosaicPicture *picture, int quality);

/* The largest shrink that decoding offers, up to `spare`. */
static inline int mosaic_jpeg_shrink(double spare) {
  return spare >= 8 ? 8 : spare >= 4 ? 4 : spare >= 2 ? 2 : 1;
}
