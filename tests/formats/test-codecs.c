#include "support/photos.h"

#include "formats/binary.h"
#include "formats/jpeg-codec.h"
#include "formats/png-codec.h"
#include "mosaic/base.h"

static void values_are_big_endian_and_read_back(void **state) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  mosaic_write_u32(bytes, 0x01020304);
  mosaic_write_string(bytes, "é🌞");
  assert_memory_equal(bytes->data, "\1\2\3\4\0\0\0\6\0\xE9\xD8\x3C\xDF\x1E", 14);
  mosaic_write_double(bytes, 0.1);
  mosaic_write_string(bytes, "a\xFF");
  MosaicReader reader = {bytes->data, bytes->len, FALSE};
  assert_int_equal(mosaic_read_u32(&reader), 0x01020304);
  g_autofree char *text = mosaic_read_string(&reader);
  assert_string_equal(text, "é🌞");
  assert_true(mosaic_read_double(&reader) == 0.1);
  g_autofree char *repaired = mosaic_read_string(&reader);
  assert_string_equal(repaired, "a\uFFFD");
  assert_false(reader.failed);
  assert_int_equal(mosaic_read_u8(&reader), 0);
  assert_true(reader.failed);
}

static void odd_strings_are_read_or_refused(void **state) {
  static const struct {
    const char *bytes, *text;
    gsize length;
  } cases[] = {
      {"\xFF\xFF\xFF\xFF", "", 4},
      {"\0\0\0\4\xD8\0\0a", "\uFFFDa", 8},
      {"\0\0\0\3abc", NULL, 7},
      {"\xFF\xFF\xFF\xFE\0a", NULL, 6},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = mosaic_read_string(&(MosaicReader){(const guint8 *)cases[i].bytes, cases[i].length, FALSE});
    assert_int_equal(g_strcmp0(text, cases[i].text), 0);
  }
}

static void the_checksum_is_crc_32(void **state) {
  assert_int_equal(mosaic_checksum("123456789", 9), 0xCBF43926);
}

static void a_png_keeps_every_value(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_noise(1, 31, 17);
  g_autoptr(GBytes) png = mosaic_png_encode(picture);
  gsize length;
  const void *bytes = g_bytes_get_data(png, &length);
  g_autoptr(MosaicPicture) decoded = mosaic_png_decode(bytes, length, 31);
  assert_true(test_difference(picture, decoded) == 0);
  assert_null(mosaic_png_decode(bytes, length, 30));
  assert_null(mosaic_png_decode(bytes, length / 2, 31));
}

static void a_jpeg_decodes_only_if_all_of_its_pixels_are_there(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_noise(2, 64, 48);
  g_autoptr(GBytes) jpeg = mosaic_jpeg_encode(picture, 100);
  gsize length = g_bytes_get_size(jpeg);
  g_autoptr(GBytes) without_end_mark = g_bytes_new_from_bytes(jpeg, 0, length - 2);
  g_autoptr(MosaicPicture) decoded = mosaic_jpeg_decode(without_end_mark, 3, 1, NULL);
  assert_true(test_difference(picture, decoded) < 1);
  for (gsize kept = 0; kept < length - 8; kept += 97) {
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(jpeg, 0, kept);
    assert_null(mosaic_jpeg_decode(cut, 3, 1, NULL));
    assert_null(mosaic_jpeg_decode(cut, 3, 8, NULL));
  }
  guint8 *half = memcpy(g_malloc0(length), g_bytes_get_data(jpeg, NULL), length / 2);
  g_autoptr(GBytes) half_copied = g_bytes_new_take(half, length);
  assert_null(mosaic_jpeg_decode(half_copied, 3, 1, NULL));
}

static void any_name_is_one_field_of_text(void **state) {
  static const char *const cases[][2] = {
      {"a\tb\n.jpg", "a\\tb\\n.jpg"}, {"=1+1.jpg", "'=1+1.jpg"}, {"a\\t\xFF", "a\\\\t\\xFF"}, {"%s%n é", "%s%n é"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *field = mosaic_table_field(cases[i][0]);
    assert_string_equal(field, cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_are_big_endian_and_read_back),
      cmocka_unit_test(odd_strings_are_read_or_refused),
      cmocka_unit_test(the_checksum_is_crc_32),
      cmocka_unit_test(a_png_keeps_every_value),
      cmocka_unit_test(a_jpeg_decodes_only_if_all_of_its_pixels_are_there),
      cmocka_unit_test(any_name_is_one_field_of_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
