/* Files that are whole are read, or refused for what they are; only the others are called damaged. */
#include "decoding.h"

#include "formats/jpeg-codec.h"

#include <libheif/heif.h>
#include <tiffio.h>

enum { PATH, PHOTOS, WIDTH, HEIGHT, RED, GREEN, BLUE, NOTE, COLUMNS };

static gboolean libheif_is_too_old_for(const char *name) {
  return heif_get_version_number() < 0x01120000 && (strstr(name, "gain-map/") || strstr(name, "limited-range-rgb"));
}

static void assert_row_holds(char **row) {
  int numbers[NOTE];
  for (int i = PHOTOS; i < NOTE; i++)
    numbers[i] = (int)g_ascii_strtoll(row[i], NULL, 10);
  const char *path = test_ordinary(row[PATH]);
  if (numbers[PHOTOS] == 0)
    assert_refused_as(path, MOSAIC_SKIP_DAMAGED);
  else if (libheif_is_too_old_for(path))
    assert_refused_as(path, MOSAIC_SKIP_NEEDS_DECODER);
  else
    assert_reads_as(path, numbers[WIDTH], numbers[HEIGHT], &numbers[RED], strstr(row[NOTE], "tolerance 20") ? 20 : 6);
}

static void real_files_of_each_kind(void **state) {
  g_autofree char *table = NULL;
  assert_true(g_file_get_contents(test_ordinary("expected.tsv"), &table, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
  int checked = 0;
  for (char **line = lines; *line; line++) {
    if (!g_regex_match_simple("^(bmp|colour-tags|deep|gain-map|jpeg-xl|no-end-marker|png-gamma|sidecar|tiff)/", *line,
                              0, 0))
      continue;
    g_auto(GStrv) row = g_strsplit(*line, "\t", COLUMNS);
    assert_row_holds(row);
    checked++;
  }
  assert_true(checked >= 46);
}

static void real_files_that_are_cut_short(void **state) {
  static const char *const names[] = {"gain-map/landscape.heic", "colour-tags/pq.avif", "jpeg-xl/panorama.jxl",
                                      "tiff/old-style-jpeg.tif", "tiff/subsampled.tif", "bmp/short-header.bmp"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(GByteArray) bytes = test_bytes_of(test_ordinary(names[i]));
    for (int round = 0; round < 4; round++)
      assert_refused_as(test_write_bytes(strchr(names[i], '/') + 1, g_byte_array_set_size(bytes, bytes->len / 2)),
                        MOSAIC_SKIP_DAMAGED);
  }
}

static void a_heif_of_an_unknown_kind_is_not_damaged(void **state) {
  g_autoptr(GByteArray) sequence = test_bytes_of(test_ordinary("colour-tags/animated.avif"));
  memcpy(test_find(sequence, "meta"), "free", 4);
  assert_refused_as(test_write_bytes("sequence.avif", sequence), MOSAIC_SKIP_NEEDS_DECODER);
  g_autoptr(GByteArray) coded = test_bytes_of(test_ordinary("colour-tags/pq.avif"));
  memcpy(test_find(coded, "av01"), "av02", 4);
  assert_refused_as(test_write_bytes("av2.avif", coded), MOSAIC_SKIP_NEEDS_DECODER);
}

static GBytes *jpeg_of_noise(gboolean is_progressive, int restart_interval) {
  g_autoptr(MosaicPicture) picture = test_picture_noise(1, 48, 40);
  g_autoptr(MosaicVipsImage) image = mosaic_picture_to_vips(picture);
  void *bytes;
  gsize length;
  assert_int_equal(vips_jpegsave_buffer(image, &bytes, &length, "interlace", is_progressive, "restart_interval",
                                        restart_interval, NULL),
                   0);
  return g_bytes_new_take(bytes, length);
}

static MosaicPicture *decode_start(GBytes *jpeg, gsize length, const void *trailer, gsize trailer_length) {
  GByteArray *bytes = g_byte_array_append(g_byte_array_new(), g_bytes_get_data(jpeg, NULL), length);
  g_autoptr(GBytes) joined = g_byte_array_free_to_bytes(g_byte_array_append(bytes, trailer, trailer_length));
  return mosaic_jpeg_decode(joined, 3, 1, NULL);
}

static void a_whole_jpeg_needs_no_end_marker(void **state) {
  static const guint8 zeros[4096];
  g_autoptr(MosaicPicture) noise = test_picture_noise(2, 32, 32);
  for (int kind = 0; kind < 4; kind++) {
    g_autoptr(GBytes) jpeg = jpeg_of_noise(kind % 2, kind / 2 * 3);
    gsize length = g_bytes_get_size(jpeg);
    g_autoptr(MosaicPicture) expected = mosaic_jpeg_decode(jpeg, 3, 1, NULL);
    const void *trailers[] = {zeros, zeros, noise->pixels, g_bytes_get_data(jpeg, NULL)};
    const gsize lengths[] = {0, sizeof zeros, mosaic_picture_bytes(noise), length};
    for (gsize i = 0; i < G_N_ELEMENTS(trailers); i++) {
      g_autoptr(MosaicPicture) picture = decode_start(jpeg, length - 2, trailers[i], lengths[i]);
      assert_non_null(picture);
      assert_memory_equal(picture->pixels, expected->pixels, mosaic_picture_bytes(expected));
    }
  }
}

static void a_jpeg_that_lacks_any_of_its_scans_is_refused(void **state) {
  enum { LAST_BLOCKS = 64 };
  static const guint8 zeros[1 << 15];
  for (int kind = 0; kind < 4; kind++) {
    g_autoptr(GBytes) jpeg = jpeg_of_noise(kind % 2, kind / 2 * 3);
    gsize whole = g_bytes_get_size(jpeg) - 2;
    for (gsize length = 1; length < whole; length++) {
      if (decode_start(jpeg, length, zeros, 0))
        fail_msg("kind %d is read from %zu of %zu bytes", kind, length, whole);
      if (length < whole - LAST_BLOCKS && length % 7 == 0 && decode_start(jpeg, length, zeros, sizeof zeros))
        fail_msg("kind %d is read from %zu of %zu bytes and zeros", kind, length, whole);
    }
  }
}

static void jpegs_that_libjpeg_lacks_the_code_for(void **state) {
  const char *path = test_write_photo(test_folder(), "a.jpg", test_picture_noise(1, 16, 16));
  g_autoptr(GByteArray) deep = test_bytes_of(path), hierarchical = test_bytes_of(path);
  guint8 *frame = test_find(deep, "\xFF\xC0");
  frame[1] = 0xC1;
  frame[4] = 12;
  assert_refused_as(test_write_bytes("12-bit.jpg", deep), MOSAIC_SKIP_NEEDS_DECODER);
  test_find(hierarchical, "\xFF\xC0")[1] = 0xC5;
  assert_refused_as(test_write_bytes("hierarchical.jpg", hierarchical), MOSAIC_SKIP_NEEDS_DECODER);
}

static void tiffs_that_libvips_lacks_the_code_for(void **state) {
  static const guint8 pixel[16];
  const TestTiff tiffs[] = {
      {"jpeg-xr.tif", PHOTOMETRIC_RGB, 8, 3, pixel, .compression = 34934},
      {"24-bit.tif", PHOTOMETRIC_RGB, 24, 3, pixel, .is_float = TRUE},
      {"itu-lab.tif", PHOTOMETRIC_ITULAB, 8, 3, pixel, .is_float = FALSE},
      {"multiplied-lab.tif", PHOTOMETRIC_CIELAB, 16, 4, pixel, .alpha = EXTRASAMPLE_ASSOCALPHA},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(tiffs); i++)
    assert_refused_as(test_write_tiff(tiffs[i]), MOSAIC_SKIP_NEEDS_DECODER);
  TestTiff damaged = {"damaged.tif", PHOTOMETRIC_RGB, 8, 3, pixel, .compression = COMPRESSION_ADOBE_DEFLATE};
  assert_refused_as(test_write_tiff(damaged), MOSAIC_SKIP_DAMAGED);
}

/* 16 × 16 pixels of 200,60,40 and a fourth byte. */
static const char *write_bmp(guint32 header_size, guint32 compression, guint8 fourth) {
  enum { FILE_HEADER = 14, START = FILE_HEADER + 124, PIXEL_BYTES = 16 * 16 * 4 };
  guint32 fields[] = {START + PIXEL_BYTES, 0, START, header_size, 16, 16,       1 | 32 << 16, compression,
                      PIXEL_BYTES,         0, 0,     0,           0,  0xFF0000, 0xFF00,       0xFF,
                      0xFF000000};
  guint8 bytes[START + PIXEL_BYTES] = "BM";
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    memcpy(bytes + 2 + 4 * i, &(guint32){GUINT32_TO_LE(fields[i])}, 4);
  for (gsize i = START; i < sizeof bytes; i += 4)
    memcpy(bytes + i, (guint8[]){40, 60, 200, fourth}, 4);
  g_autofree char *name = g_strdup_printf("%u-%u-%u.bmp", header_size, compression, fourth);
  return test_write_file(test_folder(), name, bytes, sizeof bytes);
}

static void a_bmp_has_alpha_only_if_it_declares_and_uses_it(void **state) {
  static const int colour[3] = {200, 60, 40};
  const char *opaque[] = {write_bmp(40, 0, 99), write_bmp(40, 3, 99), write_bmp(52, 3, 99),
                          write_bmp(56, 3, 0),  write_bmp(108, 3, 0), write_bmp(124, 3, 0)};
  for (gsize i = 0; i < G_N_ELEMENTS(opaque); i++) {
    assert_reads_as(opaque[i], 16, 16, colour, 0);
    g_autoptr(MosaicPicture) picture = test_load(opaque[i]);
    assert_int_equal(picture->bands, 3);
  }
  static const guint32 sizes[] = {56, 108, 124};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(MosaicPicture) picture = test_load(write_bmp(sizes[i], 3, 99));
    assert_int_equal(picture->bands, 4);
    assert_memory_equal(picture->pixels, ((guint8[]){200, 60, 40, 99}), 4);
  }
  assert_refused_as(write_bmp(40, 11, 0), MOSAIC_SKIP_NEEDS_DECODER);
}

static void a_bmp_of_16_bits_is_read(void **state) {
  enum { BITS = 28, START = 138 };
  g_autoptr(GByteArray) bytes = test_bytes_of(write_bmp(40, 0, 0));
  bytes->data[BITS] = 16;
  for (guint i = START; i < bytes->len; i += 2)
    memcpy(bytes->data + i, &(guint16){GUINT16_TO_LE(24 << 10 | 7 << 5 | 5)}, 2);
  assert_reads_as(test_write_bytes("555.bmp", bytes), 16, 16, (int[]){197, 58, 41}, 0);
}

/* 4 × 2 pixels, from a palette in which each colour's red is ten times its index. */
static const char *write_indexed_bmp(guint32 bits, guint32 compression, const char *data, guint length) {
  enum { START = 54 + 4 * 4 };
  guint32 fields[] = {0, 0, START, 40, 4, 2,        1 | bits << 16, compression, length,
                      0, 0, 4,     0,  0, 10 << 16, 20 << 16,       30 << 16};
  g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)"BM", 2);
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    g_byte_array_append(bytes, (const guint8 *)&(guint32){GUINT32_TO_LE(fields[i])}, 4);
  return test_write_bytes("indexed.bmp", g_byte_array_append(bytes, (const guint8 *)data, length));
}

static void a_bmp_with_a_palette_is_read_from_the_bottom_up(void **state) {
  static const struct {
    guint32 bits, compression;
    const char *data;
    guint length;
    const char *indices;
  } cases[] = {
      {1, 0, "\xA0\0\0\0\x30\0\0\0", 8, "00111010"},
      {4, 0, "\x01\x23\0\0\x32\x1F\0\0", 8, "32100123"},
      {8, 1, "\xFF\2\0\0\0\3\1\2\3\0\1\1\0\1", 14, "12312222"},
      {4, 2, "\3\x12\0\2\0\1\1\x30\0\1", 10, "00031210"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MosaicPicture) picture =
        test_load(write_indexed_bmp(cases[i].bits, cases[i].compression, cases[i].data, cases[i].length));
    for (int place = 0; place < 8; place++)
      assert_int_equal(*mosaic_picture_at(picture, place % 4, place / 4), 10 * (cases[i].indices[place] - '0'));
    for (guint length = 0; length < cases[i].length - 2; length++)
      assert_refused_as(write_indexed_bmp(cases[i].bits, cases[i].compression, cases[i].data, length),
                        MOSAIC_SKIP_DAMAGED);
  }
}

static void no_later_message_quotes_a_files_error(void **state) {
  mosaic_vips_start();
  vips_error_clear();
  g_autoptr(GByteArray) png = test_bytes_of(test_write_photo(test_folder(), "a.png", test_picture_noise(1, 64, 64)));
  assert_refused_as(test_write_bytes("half.png", g_byte_array_set_size(png, png->len / 2)), MOSAIC_SKIP_DAMAGED);
  g_autoptr(GError) error = NULL, with_reason = NULL;
  mosaic_vips_fail(&error, MOSAIC_ERROR_OUTPUT, "Cannot write");
  assert_string_equal(error->message, "Cannot write");
  vips_error("disk", "full");
  mosaic_vips_fail(&with_reason, MOSAIC_ERROR_OUTPUT, "Cannot write");
  assert_string_equal(with_reason->message, "Cannot write (disk: full)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_files_of_each_kind),
      cmocka_unit_test(real_files_that_are_cut_short),
      cmocka_unit_test(a_heif_of_an_unknown_kind_is_not_damaged),
      cmocka_unit_test(a_whole_jpeg_needs_no_end_marker),
      cmocka_unit_test(a_jpeg_that_lacks_any_of_its_scans_is_refused),
      cmocka_unit_test(jpegs_that_libjpeg_lacks_the_code_for),
      cmocka_unit_test(tiffs_that_libvips_lacks_the_code_for),
      cmocka_unit_test(a_bmp_has_alpha_only_if_it_declares_and_uses_it),
      cmocka_unit_test(a_bmp_of_16_bits_is_read),
      cmocka_unit_test(a_bmp_with_a_palette_is_read_from_the_bottom_up),
      cmocka_unit_test(no_later_message_quotes_a_files_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
