#include "formats/png-codec.h"

#include "formats/binary.h"

#include <png.h>

static void give_up(png_structp png, const char *message) {
  png_longjmp(png, 1);
}

static void keep_quiet(png_structp png, const char *message) {}

static void append(png_structp png, png_bytep bytes, size_t length) {
  g_byte_array_append(png_get_io_ptr(png), bytes, length);
}

GBytes *mosaic_png_encode(const MosaicPicture *picture) {
  static const int types[] = {[1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
  GByteArray *bytes = g_byte_array_new();
  /* Only a lack of memory can fail here, and that ends the program as it does in GLib. */
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, bytes, append, NULL);
  png_set_compression_level(png, 3);
  png_set_filter(png, 0, PNG_FILTER_SUB | PNG_FILTER_UP);
  png_set_IHDR(png, info, picture->width, picture->height, 8, types[picture->bands], PNG_INTERLACE_NONE, 0, 0);
  png_write_info(png, info);
  for (int y = 0; y < picture->height; y++)
    png_write_row(png, mosaic_picture_at(picture, 0, y));
  png_write_end(png, NULL);
  png_destroy_write_struct(&png, &info);
  return g_byte_array_free_to_bytes(bytes);
}

static void take(png_structp png, png_bytep target, size_t length) {
  const guint8 *bytes = mosaic_read_bytes(png_get_io_ptr(png), length);
  if (!bytes)
    png_longjmp(png, 1);
  memcpy(target, bytes, length);
}

static gboolean read_picture(png_structp png, png_infop info, MosaicPicture **picture) {
  if (setjmp(png_jmpbuf(png)))
    return FALSE;
  png_read_info(png, info);
  png_set_expand(png);
  png_set_scale_16(png);
  if (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS))
    png_set_gray_to_rgb(png);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  *picture = mosaic_picture_new((int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
                                png_get_channels(png, info));
  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < (*picture)->height; y++)
      png_read_row(png, mosaic_picture_at(*picture, 0, y), NULL);
  return TRUE;
}

MosaicPicture *mosaic_png_decode(const void *bytes, gsize length, int largest_side) {
  MosaicReader reader = {bytes, length, FALSE};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, keep_quiet);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &reader, take);
  png_set_user_limits(png, largest_side, largest_side);
  /* Skipping text and profiles also keeps libpng from allocating whatever length they claim. */
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  g_autoptr(MosaicPicture) picture = NULL;
  gboolean whole = read_picture(png, info, &picture);
  png_destroy_read_struct(&png, &info, NULL);
  return whole ? g_steal_pointer(&picture) : NULL;
}
