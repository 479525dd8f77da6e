#include "support/photos.h"

#include "formats/binary.h"
#include "library/decode.h"
#include "library/pixels.h"

#include <math.h>

static MosaicPicture *load(const char *path) {
  g_autoptr(GError) error = NULL;
  MosaicPicture *picture = mosaic_picture_load(path, NULL, &error);
  assert_no_error(error);
  return picture;
}

static const char *sample(const char *name) {
  g_autofree char *folder = test_data_path("formats");
  return test_path(folder, name);
}

static MosaicPicture *thumbnail_of(MosaicPicture *picture) {
  g_autoptr(MosaicPicture) rgb = mosaic_picture_as_rgb(picture);
  return mosaic_picture_averaged(rgb, mosaic_picture_area(rgb, MOSAIC_WHOLE_AREA), 8, 8);
}

/* By libvips alone, which shares none of our turning, JPEG decoding and flattening. NULL if it lacks the module. */
static MosaicPicture *expected_thumbnail(const char *path, gboolean is_linear) {
  mosaic_vips_start();
  vips_operation_block_set("VipsForeignLoadJxl", FALSE);
  vips_operation_block_set("VipsForeignLoadMagickBuffer", FALSE);
  vips_operation_block_set("VipsForeignLoadMagick7Buffer", FALSE);
  g_autoptr(GBytes) bytes = test_read_file(path);
  if (!vips_foreign_find_load_buffer(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))) {
    vips_error_clear();
    return NULL;
  }
  g_autoptr(MosaicVipsImage) stored =
      vips_image_new_from_buffer(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "", NULL);
  g_autoptr(MosaicVipsImage) upright = NULL, colours = NULL;
  assert_int_equal(vips_autorot(stored, &upright, NULL), 0);
  /* Its conversion by a profile clips a deep alpha. */
  assert_int_equal(
      vips_image_get_typeof(upright, VIPS_META_ICC_NAME) && upright->Bands != 2
          ? vips_icc_transform(upright, &colours, "srgb", "intent", VIPS_INTENT_PERCEPTUAL, "depth", 8, NULL)
          : vips_colourspace(upright, &colours, VIPS_INTERPRETATION_sRGB, NULL),
      0);
  g_autoptr(MosaicPicture) picture = mosaic_picture_from_vips(colours, NULL);
  for (gsize i = 0; is_linear && i < mosaic_picture_bytes(picture); i++)
    if (i % picture->bands < 3)
      picture->pixels[i] = (guint8)lrint(255 * MAX(1.055 * pow(picture->pixels[i] / 255.0, 1 / 2.4) - 0.055, 0));
  return thumbnail_of(picture);
}

static const struct {
  const char *name;
  int width, height, bands;
} samples[] = {
    {"alpha.webp", 300, 300, 4},
    {"animated.gif", 80, 80, 4},
    {"cmyk-no-profile.jpg", 500, 333, 3},
    {"cmyk-with-profile.jpg", 500, 333, 3},
    {"dice.jxl", 800, 600, 4},
    {"grey-alpha-16bit.png", 109, 96, 4},
    {"grey-alpha.png", 400, 300, 4},
    {"grey.jpg", 400, 267, 3},
    {"interlaced-rgba.png", 162, 150, 4},
    {"lossy.webp", 480, 360, 3},
    {"multipage.tif", 10, 10, 3},
    {"orientation-6.jpg", 600, 450, 3},
    {"palette-transparent.png", 162, 150, 4},
    {"phone.heic", 3024, 4032, 3},
    {"progressive.jpg", 320, 240, 3},
    {"rgb-16bit-linear-rec2020.png", 64, 64, 3},
    {"rgb-16bit.png", 64, 64, 3},
    {"rgb-16bit.tif", 157, 151, 3},
    {"rgb.bmp", 128, 128, 3},
    {"rotated.avif", 3024, 4032, 3},
};

static void every_format_is_upright_and_true_as_picture_and_as_tile(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autoptr(GBytes) bytes = test_read_file(sample(samples[i].name));
    const char *path =
        test_write_file(test_folder(), "a[Q=1].TXT", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(MosaicPicture) picture = load(path);
    g_auto(MosaicDecoded) tile = {0};
    assert_int_equal(mosaic_decode_photo(path, (MosaicDecodeRequest){.short_side = 256}, NULL, &tile),
                     MOSAIC_SKIP_NONE);
    /* Their gAMA chunks say so, which libvips does not read. */
    gboolean is_linear =
        g_strv_contains((const char *[]){"interlaced-rgba.png", "palette-transparent.png", NULL}, samples[i].name);
    g_autoptr(MosaicPicture) expected = expected_thumbnail(path, is_linear);
    if (!expected) {
      print_message("Skipped: libvips has no module to compare %s with.\n", samples[i].name);
      continue;
    }
    g_autoptr(MosaicPicture) as_picture = thumbnail_of(picture), as_tile = thumbnail_of(tile.picture);
    double difference = MAX(test_difference(as_picture, expected), test_difference(as_tile, expected));
    if (difference > 2 || picture->width != samples[i].width || picture->height != samples[i].height ||
        picture->bands != samples[i].bands || tile.width != picture->width || tile.height != picture->height)
      fail_msg("%s is %d×%d×%d, and off by %.1f", samples[i].name, picture->width, picture->height, picture->bands,
               difference);
  }
}

static void all_eight_orientations_show_the_same(void **state) {
  g_autoptr(MosaicPicture) first = load(sample("orientation-1.jpg")), expected = thumbnail_of(first);
  for (int orientation = 2; orientation <= 8; orientation++) {
    g_autofree char *name = g_strdup_printf("orientation-%d.jpg", orientation);
    g_autoptr(MosaicPicture) picture = load(sample(name)), thumbnail = thumbnail_of(picture);
    assert_int_equal(picture->width, 600);
    assert_true(test_difference(thumbnail, expected) < 2);
  }
}

static void wide_gamuts_match_the_srgb_original(void **state) {
  g_autoptr(MosaicPicture) original = load(sample("profile-none-srgb.jpg")), expected = thumbnail_of(original);
  for (int i = 0; i < 2; i++) {
    g_autoptr(MosaicPicture) picture = load(sample(i ? "profile-adobe-rgb.jpg" : "profile-display-p3.jpg"));
    g_autoptr(MosaicPicture) thumbnail = thumbnail_of(picture);
    assert_true(test_difference(thumbnail, expected) < 1.5);
  }
}

static void a_cameras_adobe_rgb_needs_no_profile(void **state) {
  static const char start[] = "\xFF\xD8\xFF\xE1\0\x52"
                              "Exif\0\0MM\0*\0\0\0\x08"
                              "\0\1\x87\x69\0\4\0\0\0\1\0\0\0\x1A\0\0\0\0" /* where the EXIF tags are */
                              "\0\2\xA0\1\0\3\0\0\0\1\xFF\xFF\0\0"         /* uncalibrated */
                              "\xA0\5\0\4\0\0\0\1\0\0\0\x38\0\0\0\0"       /* where the kind is */
                              "\0\1\0\1\0\2\0\0\0\4R03\0\0\0\0\0";
  g_autoptr(GBytes) plain =
      test_read_file(test_write_photo(test_folder(), "a.jpg", test_picture_flat(8, 8, 100, 160, 60)));
  g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)start, sizeof start - 1);
  g_byte_array_append(bytes, (const guint8 *)g_bytes_get_data(plain, NULL) + 2, g_bytes_get_size(plain) - 2);
  g_autoptr(MosaicPicture) picture = load(test_write_file(test_folder(), "_DSC0001.JPG", bytes->data, bytes->len));
  g_autoptr(MosaicPicture) expected = test_picture_flat(8, 8, 53, 161, 47);
  assert_true(test_difference(picture, expected) < 2);
}

static void half_of_any_file_is_no_photo(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autoptr(GBytes) bytes = test_read_file(sample(samples[i].name));
    /* Of several pictures in one file, only the first is needed. */
    gboolean has_several = g_str_has_prefix(samples[i].name, "animated") || g_str_has_prefix(samples[i].name, "multi");
    gsize kept = g_bytes_get_size(bytes) / (has_several ? 50 : 2);
    const char *path = test_write_file(test_folder(), "half", g_bytes_get_data(bytes, NULL), kept);
    g_auto(MosaicDecoded) tile = {0};
    MosaicSkipCause cause = mosaic_decode_photo(path, (MosaicDecodeRequest){.short_side = 16}, NULL, &tile);
    if (cause != MOSAIC_SKIP_DAMAGED)
      fail_msg("half of %s gives cause %d", samples[i].name, cause);
  }
}

static void a_tiny_png_that_claims_ten_gigapixels_is_refused(void **state) {
  enum { CHUNK = 12, WIDTH = 16, HEIGHT = 20, CHECKSUM = 29 };
  g_autoptr(GBytes) png = test_read_file(test_write_photo(test_folder(), "a.png", test_picture_flat(4, 4, 0, 0, 0)));
  g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  guint32 side = GUINT32_TO_BE(100000);
  memcpy(bytes + WIDTH, &side, sizeof side);
  memcpy(bytes + HEIGHT, &side, sizeof side);
  guint32 checksum = GUINT32_TO_BE(mosaic_checksum(bytes + CHUNK, CHECKSUM - CHUNK));
  memcpy(bytes + CHECKSUM, &checksum, sizeof checksum);
  g_autoptr(GError) error = NULL;
  assert_null(
      mosaic_picture_load(test_write_file(test_folder(), "huge.png", bytes, g_bytes_get_size(png)), NULL, &error));
  assert_error(error, MOSAIC_ERROR_LIMIT, "huge.png” is too large");
}

static void a_tiny_bmp_that_claims_as_much_never_reaches_its_decoder(void **state) {
  static const char bmp[54] = "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\xA0\x86\1\0\x60\x79\xFE\xFF\1\0\x18";
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_picture_load(test_write_file(test_folder(), "huge.bmp", bmp, sizeof bmp), NULL, &error));
  assert_error(error, MOSAIC_ERROR_LIMIT, "huge.bmp” is too large");
}

static void loaders_that_no_format_needs_are_blocked(void **state) {
  static const char svg[] = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_picture_load(test_write_file(test_folder(), "a.jpg", svg, strlen(svg)), NULL, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "not a picture");
  mosaic_vips_start();
  VipsImage *image = NULL;
  assert_int_not_equal(vips_svgload_buffer((void *)svg, strlen(svg), &image, NULL), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_format_is_upright_and_true_as_picture_and_as_tile),
      cmocka_unit_test(all_eight_orientations_show_the_same),
      cmocka_unit_test(wide_gamuts_match_the_srgb_original),
      cmocka_unit_test(a_cameras_adobe_rgb_needs_no_profile),
      cmocka_unit_test(half_of_any_file_is_no_photo),
      cmocka_unit_test(a_tiny_png_that_claims_ten_gigapixels_is_refused),
      cmocka_unit_test(a_tiny_bmp_that_claims_as_much_never_reaches_its_decoder),
      cmocka_unit_test(loaders_that_no_format_needs_are_blocked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
