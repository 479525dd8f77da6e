/* libvips reads a PNG's pixels and profile, but not its other ways to give colours. */
#include "image/decoder.h"

#include "formats/binary.h"

enum { SIGNATURE_BYTES = 8, HEAD_BYTES = 8, CHECKSUM_BYTES = 4, LONGEST_TAG = 32, MOST_CHUNKS = 10000 };

typedef struct {
  gboolean has_code_points, says_srgb, is_apples;
  MosaicColourTags by_code_points, by_gamma;
} Chunks;

static double read_fraction(MosaicReader *reader) {
  return mosaic_read_u32(reader) / 100000.0;
}

static void read_chunk(const char *type, MosaicReader *reader, Chunks *chunks) {
  if (g_str_equal(type, "cICP") && reader->left == 4) {
    const guint8 *codes = mosaic_read_bytes(reader, 4);
    chunks->by_code_points = mosaic_colour_tags_from_code_points(codes[0], codes[1]);
    chunks->by_code_points.is_limited_range = codes[3] == 0;
    chunks->has_code_points = TRUE;
  } else if (g_str_equal(type, "gAMA")) {
    double gamma = read_fraction(reader);
    chunks->by_gamma.curve = gamma > 0 ? MOSAIC_CURVE_POWER : MOSAIC_CURVE_SRGB;
    chunks->by_gamma.power = gamma > 0 ? 1 / gamma : 0;
  } else if (g_str_equal(type, "cHRM") && reader->left == LONGEST_TAG) {
    for (int i = 0; i < MOSAIC_CHROMATICITIES; i++)
      chunks->by_gamma.chromaticities[i] = read_fraction(reader);
  }
  chunks->says_srgb |= g_str_equal(type, "sRGB");
  chunks->is_apples |= g_str_equal(type, "CgBI");
}

static Chunks read_chunks_before_pixels(const MosaicImageFile *file) {
  Chunks chunks = {0};
  gint64 offset = SIGNATURE_BYTES;
  guint8 head[HEAD_BYTES + 1] = {0}, data[LONGEST_TAG];
  const char *type = (const char *)head + 4;
  for (int i = 0; i < MOST_CHUNKS && mosaic_image_file_read(file, offset, HEAD_BYTES, head); i++) {
    guint32 length = mosaic_read_u32(&(MosaicReader){.next = head, .left = HEAD_BYTES});
    if (g_str_equal(type, "IDAT"))
      break;
    if (length <= sizeof data && mosaic_image_file_read(file, offset + HEAD_BYTES, length, data))
      read_chunk(type, &(MosaicReader){.next = data, .left = length}, &chunks);
    offset += (gint64)length + HEAD_BYTES + CHECKSUM_BYTES;
  }
  return chunks;
}

static gboolean read_header(MosaicImageFile *file) {
  Chunks chunks = read_chunks_before_pixels(file);
  if (chunks.is_apples)
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
  /* As in browsers, chromaticities count only with a gamma. */
  if (chunks.has_code_points)
    file->tags = chunks.by_code_points;
  else if (!chunks.says_srgb && chunks.by_gamma.curve == MOSAIC_CURVE_POWER)
    file->tags = chunks.by_gamma;
  if (!mosaic_image_file_load(file, "pngload_source", NULL))
    return FALSE;
  file->bytes_held = vips_image_get_typeof(file->image, "interlaced") ? 8 : 4;
  return TRUE;
}

const MosaicDecoder mosaic_png_decoder = {.is_lossless = TRUE, .read_header = read_header};
