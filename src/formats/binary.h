/* The big-endian values that `.mil` and `.mcs` files are made of. */
#pragma once

#include "base/picture.h"

/* A cursor over bytes. A read past the end, or of a malformed value, gives 0 or NULL and sets `failed`, as does every
 * read after it: check once, after the last. */
typedef struct {
  const guint8 *next;
  gsize left;
  gboolean failed;
} MosaicReader;

MosaicReader mosaic_reader_of(GBytes *bytes);

/* These two point into the reader's bytes. */
const guint8 *mosaic_read_bytes(MosaicReader *reader, gsize length);
const guint8 *mosaic_read_blob(MosaicReader *reader, gsize *length);

guint8 mosaic_read_u8(MosaicReader *reader);
guint32 mosaic_read_u32(MosaicReader *reader);
guint64 mosaic_read_u64(MosaicReader *reader);
double mosaic_read_double(MosaicReader *reader);

/* The length that stands for no string or blob at all. */
#define MOSAIC_NO_LENGTH 0xFFFFFFFFU

/* UTF-16 in the file, UTF-8 here. No string reads as an empty one; one past the limit for names is malformed. */
char *mosaic_read_string(MosaicReader *reader);

/* OpenCV's grey, BGR or BGRA pixels, as one, three or four bands. */
MosaicPicture *mosaic_read_raw_picture(MosaicReader *reader);

void mosaic_write_u8(GByteArray *bytes, guint8 value);
void mosaic_write_u32(GByteArray *bytes, guint32 value);
void mosaic_write_u64(GByteArray *bytes, guint64 value);
void mosaic_write_double(GByteArray *bytes, double value);
void mosaic_write_blob(GByteArray *bytes, const void *blob, gsize length);
/* Bytes that are not UTF-8 become U+FFFD. */
void mosaic_write_string(GByteArray *bytes, const char *text);

/* CRC-32. */
guint32 mosaic_checksum(const void *bytes, gsize length);
