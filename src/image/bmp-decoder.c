/* libvips reads BMP through ImageMagick, which takes any fourth byte for alpha. */
#include "image/decoder.h"

/* Where the header's fields are, and its sizes. */
enum { PIXELS_OFFSET = 10, HEADER_SIZE = 14, WIDTH = 18, COMPRESSION = 30, IMAGE_SIZE = 34 };
enum { GREEN_MASK = 58, ALPHA_MASK = 66 };
enum { OLDEST_HEADER = 12, PLAIN_HEADER = 40, HEADER_WITH_COLOUR_MASKS = 52, OS2_HEADER = 64 };
enum { UNCOMPRESSED, RUNS_OF_8, RUNS_OF_4, MASKS, EMBEDDED_JPEG, EMBEDDED_PNG, MASKS_WITH_ALPHA };

typedef struct {
  guint32 size, compression, bits;
  gint64 width, height;
} Header;

/* 0 past the end. */
static guint32 number_at(GBytes *contents, gsize offset, gsize length) {
  guint32 value = 0;
  const void *bytes = g_bytes_get_region(contents, 1, offset, length);
  if (bytes)
    memcpy(&value, bytes, length);
  return GUINT32_FROM_LE(value);
}

/* The oldest header has 16 bits for each side. A negative height means that the rows go downwards. */
static Header header_of(GBytes *contents) {
  guint32 size = number_at(contents, HEADER_SIZE, 4);
  gsize side_bytes = size == OLDEST_HEADER ? 2 : 4;
  return (Header){.size = size,
                  .compression = size < PLAIN_HEADER ? UNCOMPRESSED : number_at(contents, COMPRESSION, 4),
                  .bits = number_at(contents, WIDTH + 2 * side_bytes + 2, 2),
                  .width = llabs((gint32)number_at(contents, WIDTH, side_bytes)),
                  .height = llabs((gint32)number_at(contents, WIDTH + side_bytes, side_bytes))};
}

static gboolean is_cut_short(GBytes *contents, Header header) {
  gboolean has_plain_rows = header.compression == UNCOMPRESSED || header.compression == MASKS_WITH_ALPHA ||
                            (header.compression == MASKS && header.size != OS2_HEADER);
  guint64 row = ((guint64)header.width * header.bits + 31) / 32 * 4;
  guint64 pixels = has_plain_rows ? row * header.height : number_at(contents, IMAGE_SIZE, 4);
  return number_at(contents, PIXELS_OFFSET, 4) + pixels > g_bytes_get_size(contents);
}

static gboolean declares_alpha(GBytes *contents, Header header) {
  if (header.size == OS2_HEADER)
    return FALSE;
  gboolean has_mask = header.size > HEADER_WITH_COLOUR_MASKS || header.compression == MASKS_WITH_ALPHA;
  return header.compression == EMBEDDED_PNG || (has_mask && number_at(contents, ALPHA_MASK, 4) != 0);
}

/* ImageMagick decodes all of a picture to tell its size, so that is read here. */
static gboolean read_header(MosaicImageFile *file) {
  Header header = header_of(file->contents);
  file->width = (int)MIN(header.width, G_MAXINT);
  file->height = (int)MIN(header.height, G_MAXINT);
  file->bytes_held = 15;
  return file->width > 0 && file->height > 0;
}

/* ImageMagick 6 misreads the header that ends after the colour masks. The plain one is followed by the same masks. */
static GBytes *with_known_header(GBytes *contents, Header header) {
  if (header.size != HEADER_WITH_COLOUR_MASKS || header.bits <= 8)
    return g_bytes_ref(contents);
  gsize length = g_bytes_get_size(contents);
  guint8 *copy = g_memdup2(g_bytes_get_data(contents, NULL), length);
  copy[HEADER_SIZE] = PLAIN_HEADER;
  return g_bytes_new_take(copy, length);
}

/* Programs that know nothing of alpha leave it zero. */
static gboolean shows_anything(VipsImage *image) {
  g_autoptr(MosaicVipsImage) alpha = NULL;
  double most = 0;
  return vips_extract_band(image, &alpha, image->Bands - 1, NULL) == 0 && vips_max(alpha, &most, NULL) == 0 && most > 0;
}

/* From ImageMagick 7, libvips takes the low byte of each sample, which is right only if it was a byte in the file. */
static gboolean can_be_read_rightly(GBytes *contents, Header header) {
  if (!g_type_from_name("VipsForeignLoadMagick7Buffer"))
    return vips_type_find("VipsOperation", "magickload_buffer") != 0;
  guint32 green = number_at(contents, GREEN_MASK, 4);
  gboolean has_masks = header.compression == MASKS || header.compression == MASKS_WITH_ALPHA;
  return has_masks ? green == 0xFF00 || green == 0xFF0000 : header.bits != 16;
}

static gboolean read_pixels(MosaicImageFile *file) {
  Header header = header_of(file->contents);
  if (is_cut_short(file->contents, header))
    return FALSE;
  /* Of a file that is all there, only runs can be damaged. */
  if (header.compression != RUNS_OF_8 && header.compression != RUNS_OF_4)
    file->fault = MOSAIC_FAULT_UNSUPPORTED;
  if (!can_be_read_rightly(file->contents, header))
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);

  g_autoptr(GBytes) bytes = with_known_header(file->contents, header);
  g_autoptr(MosaicVipsImage) image = NULL;
  if (vips_magickload_buffer((void *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &image, "memory", TRUE,
                             NULL))
    return FALSE;
  mosaic_vips_keep(image, g_bytes_ref(bytes), (GDestroyNotify)g_bytes_unref);
  gboolean is_padded = vips_image_hasalpha(image) && !(declares_alpha(bytes, header) && shows_anything(image));
  return vips_extract_band(image, &file->image, 0, "n", image->Bands - (is_padded ? 1 : 0), NULL) == 0;
}

const MosaicDecoder mosaic_bmp_decoder = {
    .needs_contents = TRUE, .is_lossless = TRUE, .read_header = read_header, .read_pixels = read_pixels};
