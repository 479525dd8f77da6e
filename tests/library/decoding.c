#include "decoding.h"

#include <tiffio.h>

MosaicPicture *test_load(const char *path) {
  g_autoptr(GError) error = NULL;
  MosaicPicture *picture = mosaic_picture_load(path, NULL, &error);
  assert_no_error(error);
  return picture;
}

static void assert_centre_is(const char *path, const MosaicPicture *picture, const int rgb[3], int tolerance) {
  int side = MIN(picture->width, picture->height);
  g_autoptr(MosaicPicture) mean = mosaic_picture_new(1, 1, 3);
  mosaic_picture_average(picture,
                         (MosaicArea){(picture->width - side) / 2.0, (picture->height - side) / 2.0, side, side}, mean);
  const guint8 *seen = mean->pixels;
  if (abs(seen[0] - rgb[0]) > tolerance || abs(seen[1] - rgb[1]) > tolerance || abs(seen[2] - rgb[2]) > tolerance)
    fail_msg("%s at %d px is %d,%d,%d, not %d,%d,%d", path, side, seen[0], seen[1], seen[2], rgb[0], rgb[1], rgb[2]);
}

void assert_reads_as(const char *path, int width, int height, const int rgb[3], int tolerance) {
  g_autoptr(MosaicPicture) picture = test_load(path);
  int measured[2];
  assert_true(mosaic_picture_measure(path, &measured[0], &measured[1], NULL));
  g_auto(MosaicDecoded) photo = {0};
  MosaicDecodeRequest request = {.short_side = MIN(width, height) / 4};
  assert_int_equal(mosaic_decode_photo(path, request, NULL, &photo), MOSAIC_SKIP_NONE);
  const int sizes[] = {picture->width, picture->height, measured[0], measured[1], photo.width, photo.height};
  for (int i = 0; i < 6; i += 2)
    if (sizes[i] != width || sizes[i + 1] != height)
      fail_msg("%s is %d × %d, not %d × %d", path, sizes[i], sizes[i + 1], width, height);
  assert_centre_is(path, picture, rgb, tolerance);
  assert_centre_is(path, photo.picture, rgb, tolerance);
}

void assert_refused_as(const char *path, MosaicSkipCause cause) {
  g_auto(MosaicDecoded) photo = {0};
  MosaicSkipCause given = mosaic_decode_photo(path, (MosaicDecodeRequest){.short_side = 16}, NULL, &photo);
  if (given != cause)
    fail_msg("%s is %s, not %s", path, given ? mosaic_skip_cause_text(given) : "read", mosaic_skip_cause_text(cause));
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_picture_load(path, NULL, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, cause == MOSAIC_SKIP_DAMAGED ? "damaged" : "unsupported");
}

const char *test_ordinary(const char *name) {
  g_autofree char *folder = test_data_path("ordinary");
  return test_path(folder, name);
}

GByteArray *test_bytes_of(const char *path) {
  return g_bytes_unref_to_array(test_read_file(path));
}

const char *test_write_bytes(const char *name, const GByteArray *bytes) {
  return test_write_file(test_folder(), name, bytes->data, bytes->len);
}

guint8 *test_find(const GByteArray *bytes, const char *text) {
  guint8 *place = test_search(bytes->data, bytes->len, text, strlen(text));
  assert_non_null(place);
  return place;
}

const char *test_write_tiff(TestTiff tiff) {
  const char *path = test_path(test_folder(), tiff.name);
  TIFF *file = TIFFOpen(path, "w");
  TIFFSetField(file, TIFFTAG_IMAGEWIDTH, TEST_TIFF_SIDE);
  TIFFSetField(file, TIFFTAG_IMAGELENGTH, TEST_TIFF_SIDE);
  TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(file, TIFFTAG_PHOTOMETRIC, tiff.photometric);
  TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, tiff.bits);
  TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, tiff.samples);
  TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, tiff.is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField(file, TIFFTAG_COMPRESSION, tiff.compression ? tiff.compression : COMPRESSION_NONE);
  if (tiff.photometric == PHOTOMETRIC_YCBCR)
    TIFFSetField(file, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
  int colours = tiff.photometric == PHOTOMETRIC_MINISBLACK ? 1 : tiff.photometric == PHOTOMETRIC_SEPARATED ? 4 : 3;
  if (tiff.alpha)
    TIFFSetField(file, TIFFTAG_EXTRASAMPLES, tiff.samples - colours, (guint16[]){tiff.alpha, EXTRASAMPLE_UNSPECIFIED});
  if (tiff.profile)
    TIFFSetField(file, TIFFTAG_ICCPROFILE, (guint32)g_bytes_get_size(tiff.profile),
                 g_bytes_get_data(tiff.profile, NULL));
  g_autoptr(GByteArray) pixels = g_byte_array_new();
  for (int i = 0; i < TEST_TIFF_SIDE * TEST_TIFF_SIDE; i++)
    g_byte_array_append(pixels, tiff.pixel, tiff.samples * tiff.bits / 8);
  assert_int_equal(TIFFWriteRawStrip(file, 0, pixels->data, pixels->len), pixels->len);
  TIFFClose(file);
  return path;
}
