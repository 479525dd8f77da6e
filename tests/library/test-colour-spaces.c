/* One colour, sRGB's 200,60,40, in each way that a file can hold it. */
#include "decoding.h"

#include "formats/binary.h"
#include "image/srgb.h"

#include <lcms2.h>
#include <tiffio.h>

static const int colour[3] = {200, 60, 40}, grey[3] = {128, 128, 128};

#define LINEAR 0.57758F, 0.04519F, 0.02122F
#define ADOBE_RGB_16 44455, 16029, 11604
#define LAB_8 119, 54, 43
#define LAB_16 30496, 13894, 11059

static void assert_tiff_is(TestTiff tiff, const int rgb[3]) {
  assert_reads_as(test_write_tiff(tiff), TEST_TIFF_SIDE, TEST_TIFF_SIDE, rgb, 3);
}

static void deep_and_floating_samples(void **state) {
  g_autoptr(GBytes) adobe = mosaic_adobe_rgb_profile();
  const TestTiff tiffs[] = {
      {"16.tif", PHOTOMETRIC_RGB, 16, 3, (guint16[]){ADOBE_RGB_16}, .profile = adobe},
      {"16-alpha.tif", PHOTOMETRIC_RGB, 16, 4, (guint16[]){ADOBE_RGB_16, 65535}, .alpha = EXTRASAMPLE_UNASSALPHA,
       .profile = adobe},
      {"32.tif", PHOTOMETRIC_RGB, 32, 3, (guint32[]){0xC8C8C8C8, 0x3C3C3C3C, 0x28282828}, .is_float = FALSE},
      {"float.tif", PHOTOMETRIC_RGB, 32, 3, (float[]){LINEAR}, .is_float = TRUE},
      {"float-profile.tif", PHOTOMETRIC_RGB, 32, 3, (float[]){0.6783F, 0.2446F, 0.1771F}, .is_float = TRUE,
       .profile = adobe},
      {"spot.tif", PHOTOMETRIC_RGB, 8, 5, (guint8[]){200, 60, 40, 255, 0}, .alpha = EXTRASAMPLE_UNASSALPHA},
      {"ycbcr.tif", PHOTOMETRIC_YCBCR, 8, 3, (guint8[]){100, 94, 200}, .is_float = FALSE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(tiffs); i++)
    assert_tiff_is(tiffs[i], colour);
  assert_tiff_is((TestTiff){"grey.tif", PHOTOMETRIC_MINISBLACK, 32, 1, (float[]){0.2159F}, .is_float = TRUE}, grey);
  assert_tiff_is((TestTiff){"grey-32.tif", PHOTOMETRIC_MINISBLACK, 32, 1, (guint32[]){0x80808080}, .is_float = FALSE},
                 grey);
}

static void lab_whatever_profile_is_left_beside_it(void **state) {
  g_autoptr(GBytes) adobe = mosaic_adobe_rgb_profile();
  for (int i = 0; i < 2; i++) {
    GBytes *profile = i ? adobe : NULL;
    assert_tiff_is((TestTiff){"8.tif", PHOTOMETRIC_CIELAB, 8, 3, (guint8[]){LAB_8}, .profile = profile}, colour);
    assert_tiff_is((TestTiff){"16.tif", PHOTOMETRIC_CIELAB, 16, 3, (guint16[]){LAB_16}, .profile = profile}, colour);
  }
}

static void alpha_keeps_its_meaning_at_every_depth(void **state) {
  enum { STRAIGHT = EXTRASAMPLE_UNASSALPHA, MULTIPLIED = EXTRASAMPLE_ASSOCALPHA };
  g_autoptr(GBytes) adobe = mosaic_adobe_rgb_profile();
  const TestTiff tiffs[] = {
      {"16.tif", PHOTOMETRIC_RGB, 16, 4, (guint16[]){ADOBE_RGB_16, 49151}, .alpha = STRAIGHT, .profile = adobe},
      {"float.tif", PHOTOMETRIC_RGB, 32, 4, (float[]){LINEAR, 0.75F}, .is_float = TRUE, .alpha = STRAIGHT},
      {"multiplied.tif", PHOTOMETRIC_RGB, 32, 4, (float[]){0.4332F, 0.0339F, 0.0159F, 0.75F}, .is_float = TRUE,
       .alpha = MULTIPLIED},
      {"lab-8.tif", PHOTOMETRIC_CIELAB, 8, 4, (guint8[]){LAB_8, 191}, .alpha = STRAIGHT},
      {"lab-16.tif", PHOTOMETRIC_CIELAB, 16, 4, (guint16[]){LAB_16, 49151}, .alpha = STRAIGHT},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(tiffs); i++) {
    g_autoptr(MosaicPicture) picture = test_load(test_write_tiff(tiffs[i]));
    if (picture->bands != 4)
      fail_msg("%s has no alpha", tiffs[i].name);
    for (int band = 0; band < 4; band++)
      if (abs(picture->pixels[band] - (band < 3 ? colour[band] : 191)) > 3)
        fail_msg("%s has %d in band %d", tiffs[i].name, picture->pixels[band], band);
  }
}

static void add_chunk(GByteArray *png, const char *type, const void *data, gsize length) {
  enum { AFTER_HEADER = 33 };
  g_autoptr(GByteArray) rest =
      g_byte_array_append(g_byte_array_new(), png->data + AFTER_HEADER, png->len - AFTER_HEADER);
  g_byte_array_set_size(png, AFTER_HEADER);
  mosaic_write_u32(png, length);
  g_byte_array_append(g_byte_array_append(png, (const guint8 *)type, 4), data, length);
  mosaic_write_u32(png, mosaic_checksum(png->data + AFTER_HEADER + 4, 4 + length));
  g_byte_array_append(png, rest->data, rest->len);
}

static void add_numbers(GByteArray *png, const char *type, const guint32 *numbers, int count) {
  g_autoptr(GByteArray) data = g_byte_array_new();
  for (int i = 0; i < count; i++)
    mosaic_write_u32(data, numbers[i]);
  add_chunk(png, type, data->data, data->len);
}

static GByteArray *flat_png(int red, int green, int blue) {
  return test_bytes_of(test_write_photo(test_folder(), "a.png", test_picture_flat(32, 32, red, green, blue)));
}

static void a_pngs_code_points(void **state) {
  const struct {
    guint8 codes[4];
    int samples[3];
  } cases[] = {
      {{1, 13, 0, 1}, {200, 60, 40}}, {{1, 13, 0, 0}, {188, 68, 50}}, {{12, 13, 0, 1}, {185, 71, 50}},
      {{1, 8, 0, 1}, {147, 12, 5}},   {{9, 16, 0, 1}, {123, 87, 68}}, {{9, 18, 0, 1}, {157, 76, 48}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GByteArray) png = flat_png(cases[i].samples[0], cases[i].samples[1], cases[i].samples[2]);
    add_chunk(png, "cICP", cases[i].codes, 4);
    assert_reads_as(test_write_bytes("a.png", png), 32, 32, colour, 3);
  }
}

static void hdr_highlights_are_compressed_and_not_cut(void **state) {
  /* 203, 400, 1000 and 10000 nits. */
  static const int signals[] = {148, 166, 192, 255};
  int before = 235;
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
    g_autoptr(GByteArray) png = flat_png(signals[i], signals[i], signals[i]);
    add_chunk(png, "cICP", (guint8[]){9, 16, 0, 1}, 4);
    g_autoptr(MosaicPicture) picture = test_load(test_write_bytes("a.png", png));
    assert_true(picture->pixels[1] > before);
    before = picture->pixels[1];
  }
}

static void hdr_by_the_code_points_in_a_profile(void **state) {
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  assert_true(cmsWriteTag(profile, cmsSigcicpTag, &(cmsVideoSignalType){9, 16, 0, 1}));
  guint8 bytes[4096];
  cmsUInt32Number length = sizeof bytes;
  assert_true(cmsSaveProfileToMem(profile, bytes, &length));
  cmsCloseProfile(profile);
  g_autoptr(GBytes) icc = g_bytes_new(bytes, length);
  assert_tiff_is((TestTiff){"pq.tif", PHOTOMETRIC_RGB, 8, 3, (guint8[]){123, 87, 68}, .profile = icc}, colour);
}

static void a_pngs_gamma_and_chromaticities(void **state) {
  g_autoptr(GByteArray) linear = flat_png(147, 12, 5), adobe = flat_png(173, 62, 45);
  add_numbers(linear, "gAMA", (guint32[]){100000}, 1);
  assert_reads_as(test_write_bytes("linear.png", linear), 32, 32, colour, 3);
  add_numbers(adobe, "gAMA", (guint32[]){45471}, 1);
  add_numbers(adobe, "cHRM", (guint32[]){31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000}, 8);
  assert_reads_as(test_write_bytes("adobe.png", adobe), 32, 32, colour, 3);
}

static void chunks_that_mean_srgb_or_nothing_change_no_byte(void **state) {
  static const int dark[3] = {200, 20, 3};
  g_autoptr(GByteArray) usual = flat_png(200, 20, 3), overruled = flat_png(200, 20, 3), zero = flat_png(200, 20, 3);
  add_numbers(usual, "gAMA", (guint32[]){45455}, 1);
  add_numbers(usual, "cHRM", (guint32[]){31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000}, 8);
  add_numbers(overruled, "gAMA", (guint32[]){100000}, 1);
  add_chunk(overruled, "sRGB", "", 1);
  add_numbers(zero, "gAMA", (guint32[]){0}, 1);
  assert_reads_as(test_write_bytes("usual.png", usual), 32, 32, dark, 0);
  assert_reads_as(test_write_bytes("overruled.png", overruled), 32, 32, dark, 0);
  assert_reads_as(test_write_bytes("zero.png", zero), 32, 32, dark, 0);
}

static void a_remembered_profile_gives_the_bytes_of_libvips(void **state) {
  g_autoptr(GBytes) adobe = mosaic_adobe_rgb_profile();
  g_autoptr(MosaicPicture) noise = test_picture_noise(1, 200, 200);
  g_autoptr(MosaicVipsImage) image = mosaic_picture_to_vips(noise), converted = NULL;
  vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, g_bytes_get_data(adobe, NULL), g_bytes_get_size(adobe));
  assert_int_equal(
      vips_icc_transform(image, &converted, "srgb", "embedded", TRUE, "intent", VIPS_INTENT_PERCEPTUAL, NULL), 0);
  g_autoptr(MosaicPicture) due = mosaic_picture_from_vips(converted, NULL);
  for (int run = 0; run < 2; run++) {
    g_autoptr(MosaicPicture) ours = mosaic_srgb_from_jpeg(noise, adobe, NULL);
    assert_true(test_difference(ours, due) == 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(deep_and_floating_samples),
      cmocka_unit_test(lab_whatever_profile_is_left_beside_it),
      cmocka_unit_test(alpha_keeps_its_meaning_at_every_depth),
      cmocka_unit_test(a_remembered_profile_gives_the_bytes_of_libvips),
      cmocka_unit_test(a_pngs_code_points),
      cmocka_unit_test(hdr_highlights_are_compressed_and_not_cut),
      cmocka_unit_test(hdr_by_the_code_points_in_a_profile),
      cmocka_unit_test(a_pngs_gamma_and_chromaticities),
      cmocka_unit_test(chunks_that_mean_srgb_or_nothing_change_no_byte),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
