#include "sources/checks.h"

#include "formats/jpeg-codec.h"
#include "library/decode.h"

#include <tiffio.h>

enum { WIDTH = 600, HEIGHT = 400 };

static void write_pixels(TIFF *tiff, int width, int height, int bands, int bits, void *pixels, gboolean as_jpeg) {
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, bands);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, bands == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_CFA);
  g_autoptr(GBytes) strip = as_jpeg ? mosaic_jpeg_encode(&(MosaicPicture){width, height, bands, pixels}, 95)
                                    : g_bytes_new(pixels, (gsize)width * height * bands * bits / 8);
  if (as_jpeg)
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_JPEG);
  assert_true(TIFFWriteRawStrip(tiff, 0, (void *)g_bytes_get_data(strip, NULL), (tmsize_t)g_bytes_get_size(strip)) > 0);
  assert_true(TIFFWriteDirectory(tiff));
}

/* Held upright. The sensor saw grey, dark on its left; the preview is red, and a JPEG if the name says so. */
static const char *write_dng(const char *folder, const char *name, int preview_height) {
  TIFF *tiff = TIFFOpen(test_path(folder, name), "w");
  TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
  TIFFSetField(tiff, TIFFTAG_DNGVERSION, "\1\4\0\0");
  TIFFSetField(tiff, TIFFTAG_MAKE, "Mosaic");
  TIFFSetField(tiff, TIFFTAG_MODEL, "Test");
  TIFFSetField(tiff, TIFFTAG_DATETIME, "2021:06:07 23:59:00");
  TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP);
  TIFFSetField(tiff, TIFFTAG_ASSHOTNEUTRAL, 3, (float[]){1, 1, 1});
  TIFFSetField(tiff, TIFFTAG_SUBIFD, 1, (toff_t[]){0});
  g_autoptr(MosaicPicture) preview = test_picture_flat(preview_height * 3 / 2, preview_height, 200, 40, 40);
  write_pixels(tiff, preview->width, preview->height, 3, 8, preview->pixels, strstr(name, "jpeg") != NULL);
  g_autofree guint16 *sensor = g_new(guint16, WIDTH * HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    sensor[i] = i % WIDTH < WIDTH / 2 ? 2000 : 50000;
  TIFFSetField(tiff, TIFFTAG_CFAREPEATPATTERNDIM, (guint16[]){2, 2});
  TIFFSetField(tiff, TIFFTAG_CFAPATTERN, 4, "\0\1\1\2");
  write_pixels(tiff, WIDTH, HEIGHT, 1, 16, sensor, FALSE);
  TIFFClose(tiff);
  return test_path(folder, name);
}

static void assert_developed_and_upright(const MosaicPicture *picture) {
  const guint8 *top = mosaic_picture_at(picture, picture->width / 2, picture->height / 4);
  const guint8 *bottom = mosaic_picture_at(picture, picture->width / 2, picture->height * 3 / 4);
  assert_in_range(top[0], 10, 90);
  assert_in_range(bottom[0], 200, 255);
  assert_in_range(top[1], top[0] - 8, top[0] + 8);
}

static void the_preview_serves_only_while_it_is_large_enough(void **state) {
  const char *folder = test_folder();
  write_dng(folder, "large.dng", 260);
  write_dng(folder, "small.DNG", 100);
  write_dng(folder, "with-jpeg.dng", 260);
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_int_equal(mosaic_library_photo(library, 0)->width, HEIGHT);
  assert_int_equal(mosaic_library_photo(library, 0)->height, WIDTH);
  assert_int_equal(mosaic_library_photo(library, 0)->details.taken, 20210607);
  g_autoptr(MosaicPicture) by_preview = mosaic_library_stored(library, 0, NULL);
  assert_memory_equal(by_preview->pixels, ((guint8[]){200, 40, 40}), 3);
  g_autoptr(MosaicPicture) by_jpeg = mosaic_library_stored(library, 2, NULL);
  assert_true(test_difference(by_jpeg, by_preview) < 2);
  g_autoptr(MosaicPicture) developed = mosaic_library_stored(library, 1, NULL), large = draw_from_original(library, 0);
  g_autoptr(MosaicPicture) as_main = mosaic_picture_load(test_path(folder, "large.dng"), NULL, NULL);
  assert_developed_and_upright(developed);
  assert_developed_and_upright(large);
  assert_developed_and_upright(as_main);
  assert_int_equal(as_main->height, WIDTH);
}

static void a_raw_file_and_its_jpeg_are_one_photo(void **state) {
  const char *folder = test_folder();
  write_dng(folder, "a.DNG", 100);
  write_scene(folder, "a.jpg", 1);
  write_dng(folder, "b.dng", 102);
  write_text(folder, "b.JPG", "\xFF\xD8\xFF damaged");
  write_dng(folder, "c.dng", 104);
  write_scene(folder, "other/c.jpg", 2);
  test_truncate(write_dng(folder, "cut.dng", 100), 200000);
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_names(library, "a.jpg|b.dng|c.dng|other/c.jpg|");
  assert_int_equal(count_skips(library, MOSAIC_SKIP_RAW_TWIN), 1);
}

static void real_cameras_are_read(void **state) {
  g_autofree char *path = test_data_path("ordinary/raw");
  g_autoptr(MosaicLibrary) library = open_small(path);
  assert_int_equal(mosaic_library_count(library), 3);
  assert_in_range(mosaic_library_photo(library, 2)->width, 755, 780);
  mosaic_picture_unref(draw_from_original(library, 2));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_preview_serves_only_while_it_is_large_enough),
      cmocka_unit_test(a_raw_file_and_its_jpeg_are_one_photo),
      cmocka_unit_test(real_cameras_are_read),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
