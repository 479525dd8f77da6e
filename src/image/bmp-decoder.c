/* BMP, which libvips reads only through ImageMagick. */
#include "image/decoder.h"

#include "formats/binary.h"

/* Where the header's fields are, and its sizes. */
enum { PIXELS_OFFSET = 10, HEADER_SIZE = 14, WIDTH = 18, COMPRESSION = 30, COLOURS_USED = 46, FIRST_MASK = 54 };
enum { COLOUR_SPACE = 70, PROFILE_OFFSET = 126, PROFILE_SIZE = 130, PROFILE_IS_EMBEDDED = 0x4D424544 };
enum { OLDEST_HEADER = 12, PLAIN_HEADER = 40, HEADER_WITH_COLOUR_MASKS = 52, OS2_HEADER = 64, NEWEST_HEADER = 124 };
enum { UNCOMPRESSED, RUNS_OF_8, RUNS_OF_4, MASKS, EMBEDDED_JPEG, EMBEDDED_PNG, MASKS_WITH_ALPHA };
/* What follows a run of no pixels. A higher number counts pixels that are given one by one. */
enum { END_OF_ROW, END_OF_PICTURE, JUMP };
enum { ALPHA = 3, BANDS = 4 };

typedef struct {
  guint32 size, compression, bits;
  gint64 width, height;
  gboolean goes_downwards;
} Header;

typedef struct {
  Header header;
  const guint8 *data; /* from the first pixel to the end of the file */
  gsize length;
  guint8 palette[256][BANDS];
  guint32 masks[BANDS];
  guint8 *pixels;
} Bitmap;

/* 0 past the end. */
static guint32 number_at(GBytes *contents, gsize offset, gsize length) {
  guint32 value = 0;
  const void *bytes = g_bytes_get_region(contents, 1, offset, length);
  if (bytes)
    memcpy(&value, bytes, length);
  return GUINT32_FROM_LE(value);
}

/* The oldest header has 16 bits for each side. */
static Header header_of(GBytes *contents) {
  guint32 size = number_at(contents, HEADER_SIZE, 4);
  gsize side_bytes = size == OLDEST_HEADER ? 2 : 4;
  gint32 height = (gint32)number_at(contents, WIDTH + side_bytes, side_bytes);
  return (Header){.size = size,
                  .compression = size < PLAIN_HEADER ? UNCOMPRESSED : number_at(contents, COMPRESSION, 4),
                  .bits = number_at(contents, WIDTH + 2 * side_bytes + 2, 2),
                  .width = llabs((gint32)number_at(contents, WIDTH, side_bytes)),
                  .height = llabs(height),
                  .goes_downwards = height < 0};
}

static gboolean read_header(MosaicImageFile *file) {
  Header header = header_of(file->contents);
  file->width = (int)MIN(header.width, G_MAXINT);
  file->height = (int)MIN(header.height, G_MAXINT);
  file->bytes_held = 8;
  return file->width > 0 && file->height > 0;
}

static gboolean is_known(Header header) {
  gboolean has_words = header.bits == 16 || header.bits == 24 || header.bits == 32;
  if (header.size == OS2_HEADER && header.compression > RUNS_OF_4)
    return FALSE;
  switch (header.compression) {
  case UNCOMPRESSED:
    return has_words || header.bits == 1 || header.bits == 2 || header.bits == 4 || header.bits == 8;
  case RUNS_OF_8:
    return header.bits == 8;
  case RUNS_OF_4:
    return header.bits == 4;
  case MASKS:
  case MASKS_WITH_ALPHA:
    return has_words;
  default:
    return header.compression == EMBEDDED_JPEG || header.compression == EMBEDDED_PNG;
  }
}

/* Colours that the file leaves out are black. */
static void read_palette(GBytes *contents, Bitmap *bitmap) {
  Header header = bitmap->header;
  gsize entry_bytes = header.size == OLDEST_HEADER ? 3 : 4;
  guint32 used = header.size < PLAIN_HEADER ? 0 : number_at(contents, COLOURS_USED, 4);
  for (guint32 i = 0; i < 1U << header.bits && (used == 0 || i < used); i++) {
    guint32 colour = number_at(contents, HEADER_SIZE + header.size + i * entry_bytes, 3);
    memcpy(bitmap->palette[i], (guint8[BANDS]){colour >> 16, colour >> 8, colour}, BANDS);
  }
}

/* A fourth byte is padding, unless the header has a mask for it. */
static void read_masks(GBytes *contents, Bitmap *bitmap) {
  static const guint32 of_5_bits[BANDS] = {0x7C00, 0x3E0, 0x1F}, of_8_bits[BANDS] = {0xFF0000, 0xFF00, 0xFF};
  Header header = bitmap->header;
  memcpy(bitmap->masks, header.bits == 16 ? of_5_bits : of_8_bits, sizeof bitmap->masks);
  for (gsize band = 0; band < ALPHA && header.compression != UNCOMPRESSED; band++)
    bitmap->masks[band] = number_at(contents, FIRST_MASK + 4 * band, 4);
  if ((header.size > HEADER_WITH_COLOUR_MASKS && header.size != OS2_HEADER) || header.compression == MASKS_WITH_ALPHA)
    bitmap->masks[ALPHA] = number_at(contents, FIRST_MASK + 4 * ALPHA, 4);
}

/* Rows count in the file's order. */
static guint8 *pixel_at(const Bitmap *bitmap, gint64 x, gint64 row) {
  gint64 y = bitmap->header.goes_downwards ? row : bitmap->header.height - 1 - row;
  return bitmap->pixels + (y * bitmap->header.width + x) * BANDS;
}

static void paint(Bitmap *bitmap, gint64 x, gint64 row, const guint8 *indices, gint64 place) {
  guint32 bits = bitmap->header.bits;
  guint32 index = indices[place * bits / 8] >> (8 - bits - place * bits % 8) & ((1U << bits) - 1);
  if (x < bitmap->header.width)
    memcpy(pixel_at(bitmap, x, row), bitmap->palette[index], BANDS);
}

static void unpack_band(Bitmap *bitmap, gint64 row, const guint8 *words, int band) {
  guint32 mask = bitmap->masks[band], word_bytes = bitmap->header.bits / 8;
  if (mask == 0)
    return;
  int shift = g_bit_nth_lsf(mask, -1);
  guint64 most = mask >> shift;
  guint8 *samples = pixel_at(bitmap, 0, row) + band;
  for (gint64 x = 0; x < bitmap->header.width; x++) {
    guint32 word = 0;
    for (guint32 i = 0; i < word_bytes; i++)
      word |= (guint32)*words++ << 8 * i;
    guint64 value = (word & mask) >> shift;
    samples[x * BANDS] = most == 255 ? value : (value * 255 + most / 2) / most;
  }
}

static gboolean read_rows(Bitmap *bitmap) {
  Header header = bitmap->header;
  guint64 row_bytes = ((guint64)header.width * header.bits + 31) / 32 * 4;
  if (row_bytes * header.height > bitmap->length)
    return FALSE;
  for (gint64 row = 0; row < header.height; row++) {
    const guint8 *bytes = bitmap->data + row * row_bytes;
    if (header.bits <= 8)
      for (gint64 x = 0; x < header.width; x++)
        paint(bitmap, x, row, bytes, x);
    else
      for (int band = 0; band < BANDS; band++)
        unpack_band(bitmap, row, bytes, band);
  }
  return TRUE;
}

/* Pixels that the runs pass over have the palette's first colour. */
static gboolean read_runs(Bitmap *bitmap) {
  Header header = bitmap->header;
  for (gint64 i = 0; i < header.width * header.height; i++)
    memcpy(bitmap->pixels + i * BANDS, bitmap->palette[0], BANDS);
  MosaicReader reader = {.next = bitmap->data, .left = bitmap->length};
  for (gint64 x = 0, row = 0; row < header.height;) {
    const guint8 *pair = mosaic_read_bytes(&reader, 2);
    if (!pair)
      return row == header.height - 1 && x >= header.width;
    guint32 count = pair[0], code = pair[1];
    if (count > 0) {
      for (guint32 i = 0; i < count; i++)
        paint(bitmap, x++, row, pair + 1, i % (8 / header.bits));
    } else if (code == END_OF_ROW) {
      x = 0;
      row++;
    } else if (code == END_OF_PICTURE) {
      break;
    } else {
      const guint8 *bytes = mosaic_read_bytes(&reader, code == JUMP ? 2 : (code * header.bits + 15) / 16 * 2);
      if (!bytes)
        return FALSE;
      if (code == JUMP) {
        x += bytes[0];
        row += bytes[1];
      } else {
        for (guint32 i = 0; i < code; i++)
          paint(bitmap, x++, row, bytes, i);
      }
    }
  }
  return TRUE;
}

/* Programs that know nothing of alpha leave it zero. */
static gboolean uses_alpha(const Bitmap *bitmap) {
  for (gint64 i = 0; bitmap->masks[ALPHA] && i < bitmap->header.width * bitmap->header.height; i++)
    if (bitmap->pixels[i * BANDS + ALPHA])
      return TRUE;
  return FALSE;
}

static void attach_profile(GBytes *contents, Header header, VipsImage *image) {
  if (header.size != NEWEST_HEADER || number_at(contents, COLOUR_SPACE, 4) != PROFILE_IS_EMBEDDED)
    return;
  gsize offset = (gsize)HEADER_SIZE + number_at(contents, PROFILE_OFFSET, 4);
  gsize length = number_at(contents, PROFILE_SIZE, 4);
  const void *profile = length ? g_bytes_get_region(contents, 1, offset, length) : NULL;
  if (profile)
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, profile, length);
}

/* The header's size is the one that memory was set aside for. */
static gboolean read_embedded(MosaicImageFile *file, const Bitmap *bitmap) {
  int (*load)(void *, size_t, VipsImage **, ...) =
      bitmap->header.compression == EMBEDDED_PNG ? vips_pngload_buffer : vips_jpegload_buffer;
  return load((void *)bitmap->data, bitmap->length, &file->image, "memory", TRUE, "fail_on", VIPS_FAIL_ON_TRUNCATED,
              NULL) == 0 &&
         file->image->Xsize == file->width && file->image->Ysize == file->height;
}

static gboolean read_pixels(MosaicImageFile *file) {
  Header header = header_of(file->contents);
  gsize start = number_at(file->contents, PIXELS_OFFSET, 4), size;
  const guint8 *bytes = g_bytes_get_data(file->contents, &size);
  if (start >= size)
    return FALSE;
  if (!is_known(header))
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
  Bitmap bitmap = {.header = header, .data = bytes + start, .length = size - start};
  if (header.compression == EMBEDDED_JPEG || header.compression == EMBEDDED_PNG)
    return read_embedded(file, &bitmap);
  if (header.bits <= 8)
    read_palette(file->contents, &bitmap);
  else
    read_masks(file->contents, &bitmap);

  gsize pixel_bytes = (gsize)header.width * header.height * BANDS;
  g_autofree guint8 *pixels = bitmap.pixels = g_try_malloc0(pixel_bytes);
  if (!pixels)
    return mosaic_image_file_fail(file, MOSAIC_FAULT_NO_MEMORY);
  gboolean has_runs = header.compression == RUNS_OF_8 || header.compression == RUNS_OF_4;
  if (!(has_runs ? read_runs(&bitmap) : read_rows(&bitmap)))
    return FALSE;
  g_autoptr(MosaicVipsImage) image =
      vips_image_new_from_memory(pixels, pixel_bytes, file->width, file->height, BANDS, VIPS_FORMAT_UCHAR);
  if (!image)
    return FALSE;
  mosaic_vips_keep(image, g_steal_pointer(&pixels), g_free);
  image->Type = VIPS_INTERPRETATION_sRGB;
  attach_profile(file->contents, header, image);
  return vips_extract_band(image, &file->image, 0, "n", uses_alpha(&bitmap) ? BANDS : ALPHA, NULL) == 0;
}

const MosaicDecoder mosaic_bmp_decoder = {
    .needs_contents = TRUE, .is_lossless = TRUE, .read_header = read_header, .read_pixels = read_pixels};
