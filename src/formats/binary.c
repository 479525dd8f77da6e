#include "formats/binary.h"

#include "base/limits.h"

#include <libdeflate.h>

enum { OPENCV_GREY = 0, OPENCV_BGR = 16, OPENCV_BGRA = 24, REPLACEMENT_CHARACTER = 0xFFFD };

MosaicReader mosaic_reader_of(GBytes *bytes) {
  return (MosaicReader){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), FALSE};
}

const guint8 *mosaic_read_bytes(MosaicReader *reader, gsize length) {
  reader->failed |= length > reader->left;
  if (reader->failed)
    return NULL;
  const guint8 *bytes = reader->next;
  if (length > 0)
    reader->next += length;
  reader->left -= length;
  return bytes;
}

const guint8 *mosaic_read_blob(MosaicReader *reader, gsize *length) {
  guint32 claimed = mosaic_read_u32(reader);
  const guint8 *bytes = mosaic_read_bytes(reader, claimed == MOSAIC_NO_LENGTH ? 0 : claimed);
  *length = bytes && claimed != MOSAIC_NO_LENGTH ? claimed : 0;
  return bytes;
}

guint8 mosaic_read_u8(MosaicReader *reader) {
  const guint8 *byte = mosaic_read_bytes(reader, 1);
  return byte ? *byte : 0;
}

guint32 mosaic_read_u32(MosaicReader *reader) {
  const guint8 *bytes = mosaic_read_bytes(reader, 4);
  return bytes ? (guint32)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3] : 0;
}

guint64 mosaic_read_u64(MosaicReader *reader) {
  guint64 high = mosaic_read_u32(reader);
  return high << 32 | mosaic_read_u32(reader);
}

double mosaic_read_double(MosaicReader *reader) {
  guint64 bits = mosaic_read_u64(reader);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

char *mosaic_read_string(MosaicReader *reader) {
  gsize length;
  const guint8 *bytes = mosaic_read_blob(reader, &length);
  reader->failed |= length % 2 != 0 || length > 2 * MOSAIC_MAX_NAME_BYTES;
  if (reader->failed)
    return NULL;
  /* GLib's converter refuses a lone surrogate, which Windows allows in a name. */
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < length; i += 2) {
    gunichar character = bytes[i] << 8 | bytes[i + 1];
    if (character >> 10 == 0xD800 >> 10 && i + 2 < length && bytes[i + 2] >> 2 == 0xDC >> 2) {
      i += 2;
      character = 0x10000 + ((character & 0x3FF) << 10 | (bytes[i] & 3) << 8 | bytes[i + 1]);
    }
    g_string_append_unichar(text, character && g_unichar_validate(character) ? character : REPLACEMENT_CHARACTER);
  }
  return g_string_free(text, FALSE);
}

MosaicPicture *mosaic_read_raw_picture(MosaicReader *reader) {
  guint32 type = mosaic_read_u32(reader);
  guint64 rows = mosaic_read_u32(reader), columns = mosaic_read_u32(reader);
  int bands = type == OPENCV_GREY ? 1 : type == OPENCV_BGR ? 3 : type == OPENCV_BGRA ? 4 : 0;
  gsize length;
  const guint8 *pixels = mosaic_read_blob(reader, &length);
  reader->failed |= length == 0 || rows * columns > MOSAIC_MAX_PICTURE_PIXELS || length != rows * columns * bands;
  if (reader->failed)
    return NULL;
  MosaicPicture *picture = mosaic_picture_new((int)columns, (int)rows, bands);
  memcpy(picture->pixels, pixels, length);
  for (gsize i = 0; bands > 1 && i < length; i += bands) {
    picture->pixels[i] = pixels[i + 2];
    picture->pixels[i + 2] = pixels[i];
  }
  return picture;
}

void mosaic_write_u8(GByteArray *bytes, guint8 value) {
  g_byte_array_append(bytes, &value, 1);
}

void mosaic_write_u32(GByteArray *bytes, guint32 value) {
  value = GUINT32_TO_BE(value);
  g_byte_array_append(bytes, (const guint8 *)&value, sizeof value);
}

void mosaic_write_u64(GByteArray *bytes, guint64 value) {
  mosaic_write_u32(bytes, value >> 32);
  mosaic_write_u32(bytes, (guint32)value);
}

void mosaic_write_double(GByteArray *bytes, double value) {
  guint64 bits;
  memcpy(&bits, &value, sizeof bits);
  mosaic_write_u64(bytes, bits);
}

void mosaic_write_blob(GByteArray *bytes, const void *blob, gsize length) {
  mosaic_write_u32(bytes, length);
  g_byte_array_append(bytes, blob, length);
}

void mosaic_write_string(GByteArray *bytes, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  glong count = 0;
  g_autofree gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, &count, NULL);
  for (glong i = 0; i < count; i++)
    units[i] = GUINT16_TO_BE(units[i]);
  mosaic_write_blob(bytes, units, count * sizeof *units);
}

guint32 mosaic_checksum(const void *bytes, gsize length) {
  return libdeflate_crc32(0, bytes, length);
}
