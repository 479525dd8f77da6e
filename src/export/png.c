/* One PNG from strips that are deflated side by side, which libpng cannot do. Each ends on a byte boundary, so together
 * they are one stream. */
#include "export/writers.h"

#include "export/deflate.h"

#include <libdeflate.h>
#include <math.h>
#include <zlib.h>

enum { FILTER_SUB = 1, FILTER_PAETH = 4, COLOUR_RGB = 2, COLOUR_RGBA = 6, UNIT_METRE = 1 };

typedef struct {
  const MosaicExportJob *job;
  uLong *checksums; /* of each strip's filtered rows */
  uLong checksum;   /* of all that are written */
} Png;

/* Returns where the chunk starts. */
static guint begin_chunk(GByteArray *out, const char type[4]) {
  mosaic_append_number(out, 0);
  return g_byte_array_append(out, (const guint8 *)type, 4)->len - 8;
}

static void end_chunk(GByteArray *out, guint start) {
  guint32 length = GUINT32_TO_BE(out->len - start - 8);
  memcpy(out->data + start, &length, sizeof length);
  mosaic_append_number(out, libdeflate_crc32(0, out->data + start + 4, out->len - start - 4));
}

static void append_chunk(GByteArray *out, const char type[4], const void *contents, gsize length) {
  guint start = begin_chunk(out, type);
  g_byte_array_append(out, contents, length);
  end_chunk(out, start);
}

static void append_profile(GByteArray *out, GBytes *profile) {
  static const guint8 name_and_method[] = "sRGB\0";
  guint start = begin_chunk(out, "iCCP");
  g_byte_array_append(out, name_and_method, sizeof name_and_method);
  mosaic_deflate_zlib(g_bytes_get_data(profile, NULL), g_bytes_get_size(profile), out);
  end_chunk(out, start);
}

static GBytes *beginning(const MosaicExportJob *job) {
  const MosaicSheet *sheet = &job->drawing.sheet;
  struct {
    guint32 width, height;
    guint8 depth, colour, methods[3];
  } __attribute__((packed)) header = {
      GUINT32_TO_BE(sheet->width), GUINT32_TO_BE(sheet->height), 8, sheet->bands == 4 ? COLOUR_RGBA : COLOUR_RGB, {0}};
  guint32 pixels_a_metre = GUINT32_TO_BE((guint32)round(sheet->dpi / MOSAIC_INCH * 1000));
  struct {
    guint32 across, down;
    guint8 unit;
  } __attribute__((packed)) resolution = {pixels_a_metre, pixels_a_metre, UNIT_METRE};

  GByteArray *out = g_byte_array_new();
  g_byte_array_append(out, (const guint8 *)"\x89PNG\r\n\x1A\n", 8);
  append_chunk(out, "IHDR", &header, sizeof header);
  append_profile(out, mosaic_profile_bytes(job->profile));
  append_chunk(out, "pHYs", &resolution, sizeof resolution);
  append_chunk(out, "IDAT", MOSAIC_ZLIB_HEADER, strlen(MOSAIC_ZLIB_HEADER));
  return g_byte_array_free_to_bytes(out);
}

static GBytes *ending(uLong checksum) {
  GByteArray *out = g_byte_array_new();
  guint32 stored = GUINT32_TO_BE(checksum);
  append_chunk(out, "IDAT", &stored, sizeof stored);
  append_chunk(out, "IEND", "", 0);
  return g_byte_array_free_to_bytes(out);
}

static void subtract_paeth(const guint8 *restrict row, gsize length, int bands, guint8 *restrict out) {
  const guint8 *above = row - length;
  for (int i = 0; i < bands; i++)
    out[i] = row[i] - above[i];
  for (gsize i = bands; i < length; i++) {
    gint16 left = row[i - bands], up = above[i], corner = above[i - bands];
    gint16 across = up - corner, down = left - corner, both = across + down;
    gint16 from_left = ABS(across), from_up = ABS(down), from_corner = ABS(both);
    gint16 other = from_up <= from_corner ? up : corner;
    out[i] = row[i] - (from_left <= MIN(from_up, from_corner) ? left : other);
  }
}

static gsize filtered_length(const MosaicStrip *strip) {
  return ((gsize)strip->width * strip->bands + 1) * strip->rows;
}

static guint8 *filter(const MosaicStrip *strip) {
  gsize length = (gsize)strip->width * strip->bands;
  guint8 *filtered = g_malloc(filtered_length(strip));
  filtered[0] = FILTER_SUB;
  mosaic_subtract_left(strip->pixels, length, strip->bands, filtered + 1);
  for (int y = 1; y < strip->rows; y++) {
    guint8 *out = filtered + y * (length + 1);
    out[0] = FILTER_PAETH;
    subtract_paeth(strip->pixels + y * length, length, strip->bands, out + 1);
  }
  return filtered;
}

static GBytes *encode(const MosaicStrip *strip, gpointer data) {
  Png *png = data;
  g_autofree guint8 *filtered = filter(strip);
  png->checksums[strip->index] = libdeflate_adler32(1, filtered, filtered_length(strip));
  GByteArray *out = g_byte_array_new();
  guint start = begin_chunk(out, "IDAT");
  mosaic_deflate(filtered, filtered_length(strip), strip->last, out);
  end_chunk(out, start);
  return g_byte_array_free_to_bytes(out);
}

static gboolean write_strip(const MosaicStrip *strip, GBytes *encoded, gpointer data, GError **error) {
  Png *png = data;
  png->checksum = adler32_combine(png->checksum, png->checksums[strip->index], (z_off_t)filtered_length(strip));
  return mosaic_export_append(png->job, encoded, error);
}

gboolean mosaic_write_png(MosaicExportJob *job, GError **error) {
  MosaicRect all = mosaic_sheet_pixels(&job->drawing.sheet);
  g_autofree uLong *checksums = g_new(uLong, all.height / mosaic_strip_rows(all.width) + 1);
  Png png = {job, checksums, 1};
  g_autoptr(GBytes) head = beginning(job);
  if (!mosaic_export_append(job, head, error) ||
      !mosaic_export_stream(job, all, &(MosaicEncoder){encode, write_strip, &png}, error))
    return FALSE;
  g_autoptr(GBytes) tail = ending(png.checksum);
  return mosaic_export_append(job, tail, error);
}
