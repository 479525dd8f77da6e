#include "support/photos.h"

#include "library/decode.h"
#include "library/library.h"
#include "library/mil.h"
#include "library/pixels.h"
#include "library/variants.h"

#include <stdio.h>
#include <unistd.h>

static MosaicLibrary *open_mil(const char *path) {
  return test_open_library(path, (MosaicLibraryOptions){0}, NULL);
}

static const char *saved_scenes(int count) {
  g_autoptr(MosaicLibrary) library =
      test_open_library(test_folder_of_scenes(count, 120, 90), (MosaicLibraryOptions){.side = 72}, NULL);
  return test_save_library(library, test_folder(), "scenes.mil");
}

static void assert_refused(const char *path, MosaicError code, const char *cause) {
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_library_open((const char *[]){path, NULL}, NULL, NULL, &error));
  assert_error(error, code, cause);
}

static void assert_as_listed(MosaicLibrary *library, char **fields) {
  int photo = (int)g_ascii_strtoll(fields[1], NULL, 10);
  g_autoptr(MosaicPicture) square = mosaic_library_stored(library, photo, NULL);
  assert_string_equal(mosaic_library_photo(library, photo)->name, fields[2]);
  assert_int_equal(square->width, g_ascii_strtoll(fields[3], NULL, 10));
  double sums[3] = {0};
  for (gsize i = 0; i < mosaic_picture_bytes(square); i++)
    sums[i % 3] += square->pixels[i];
  for (int band = 0; band < 3; band++)
    assert_float_equal(sums[band] / square->width / square->height, g_ascii_strtod(fields[5 + band], NULL), 0.001);
}

static void magnifiques_libraries_read_as_it_reads_them(void **state) {
  g_autofree char *folder = test_data_path("magnifique"), *table = NULL;
  assert_true(g_file_get_contents(test_path(folder, "libraries.tsv"), &table, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", -1);
  assert_int_equal(g_strv_length(lines), 1 + 3 * 12);
  for (char **line = lines + 1; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
    g_autoptr(MosaicLibrary) theirs = open_mil(test_path(folder, fields[0]));
    g_autoptr(MosaicLibrary) ours = open_mil(test_save_library(theirs, test_folder(), "ours.mil"));
    assert_int_equal(mosaic_library_count(ours), 12);
    assert_as_listed(theirs, fields);
    assert_as_listed(ours, fields);
  }
}

/* Reads as Mosaic Magnifique does, and returns how many bytes that took. */
static gsize read_as_magnifique(const char *path, int count) {
  g_autoptr(GBytes) bytes = test_read_file(path);
  MosaicReader reader = mosaic_reader_of(bytes);
  assert_int_equal(mosaic_read_u32(&reader), 0xADBE2480);
  assert_int_equal(mosaic_read_u32(&reader), 6);
  int side = (int)mosaic_read_u32(&reader);
  assert_int_equal(mosaic_read_u32(&reader), count);
  mosaic_vips_start();
  for (int photo = 0; photo < count; photo++) {
    gsize length;
    const guint8 *payload = mosaic_read_blob(&reader, &length);
    g_autoptr(MosaicVipsImage) image = vips_image_new_from_buffer(payload, length, "", NULL);
    assert_true(image && image->Xsize == side && image->Ysize == side && image->Bands == 3);
    g_free(mosaic_read_string(&reader));
  }
  assert_false(reader.failed);
  return g_bytes_get_size(bytes) - reader.left;
}

static void a_folder_its_library_and_the_bare_library_give_the_same_tiles(void **state) {
  const char *folder = test_folder_of_scenes(2, 400, 300);
  test_write_photo(folder, "grey.png", mosaic_picture_new(30, 50, 1));
  test_write_photo(folder, "clear.png", mosaic_picture_new(700, 300, 4));
  test_write_photo(folder, "dot.png", test_picture_flat(1, 1, 9, 8, 7));
  test_write_photo(folder, "panorama.jpg", test_picture_scene(5, 2000, 70));
  g_autoptr(MosaicLibrary) library = open_mil(folder);
  const char *path = test_save_library(library, test_folder(), "a.mil");
  g_autoptr(GBytes) bytes = test_read_file(path);
  g_autoptr(MosaicLibrary) saved = open_mil(path);
  g_autoptr(MosaicLibrary) bare =
      open_mil(test_write_file(test_folder(), "no suffix", g_bytes_get_data(bytes, NULL), read_as_magnifique(path, 6)));
  assert_int_equal(mosaic_library_options(bare).side, 256);
  assert_same_tiles(library, saved);
  assert_same_tiles(library, bare);
}

static void small_lossless_photos_keep_their_values(void **state) {
  g_autoptr(MosaicPicture) noise = test_picture_noise(1, 32, 32);
  g_autoptr(MosaicLibrary) library = open_mil(test_write_photo(test_folder(), "a.png", mosaic_picture_ref(noise)));
  g_autoptr(MosaicPicture) preview = mosaic_library_preview(library, 0, NULL);
  g_autoptr(MosaicPicture) drawn = mosaic_library_draw(library, 0, MOSAIC_WHOLE_AREA, 32, 32, NULL, NULL);
  assert_true(test_difference(preview, noise) == 0 && test_difference(drawn, noise) == 0);
}

static void the_kept_library_opens(void **state) {
  g_autoptr(MosaicLibrary) library = open_mil(test_path(g_getenv("G_TEST_SRCDIR"), "library/files/version-6.mil"));
  assert_int_equal(mosaic_library_count(library), 3);
  assert_int_equal(mosaic_library_options(library).side, 72);
  assert_int_equal(mosaic_library_options(library).crop, MOSAIC_CROP_ENTROPY);
  assert_string_equal(mosaic_library_photo(library, 1)->name, "tall é.png");
  const MosaicPhoto *wide = mosaic_library_photo(library, 2);
  assert_true(wide->cropped_by_hand && wide->width == 160 && wide->crop.x == 90.0 / 160);
  assert_true(g_str_has_suffix(wide->path, "/photos/wide.jpg"));
  g_autoptr(MosaicPicture) preview = mosaic_library_preview(library, 1, NULL);
  assert_memory_equal(preview->pixels, ((guint8[]){10, 220, 10}), 3);
  g_autoptr(MosaicPicture) left = mosaic_library_draw(library, 2, (MosaicArea){0, 0, 0.25, 0.5}, 40, 40, NULL, NULL);
  g_autoptr(MosaicPicture) square = mosaic_library_stored(library, 2, NULL);
  g_autoptr(MosaicPicture) red = test_picture_flat(40, 40, 200, 30, 30), blue = test_picture_flat(72, 72, 30, 30, 200);
  assert_true(test_difference(left, red) < 2 && test_difference(square, blue) < 2);
}

/* Of every crop of every photo, in three shapes. */
static void assert_draws_as_when_released(MosaicLibrary *library, const char *digest) {
  static const double aspects[] = {1, 1.5, 0.5};
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    for (gsize i = 0; i < G_N_ELEMENTS(aspects); i++)
      for (int variant = 0, height = 8; variant < MOSAIC_VARIANT_COUNT; variant += 2, height += 6) {
        MosaicArea area =
            mosaic_variant_area(mosaic_library_photo(library, photo), variant, (MosaicFraming){aspects[i], FALSE});
        g_autoptr(MosaicPicture) drawn =
            mosaic_library_draw(library, photo, area, (int)(height * aspects[i]), height, NULL, NULL);
        g_checksum_update(checksum, (const guchar *)&area, sizeof area);
        g_checksum_update(checksum, drawn->pixels, (gssize)mosaic_picture_bytes(drawn));
      }
  assert_string_equal(g_checksum_get_string(checksum), digest);
}

static void additions_1_draw_the_same_pixels_with_heads_and_once_saved_again(void **state) {
  const char *digest = "8f65715414d34a1fbd973807c10a9ad8";
  g_autoptr(MosaicLibrary) library = open_mil(test_path(g_getenv("G_TEST_SRCDIR"), "library/files/version-6.mil"));
  g_autoptr(MosaicLibrary) with_heads = mosaic_library_with_heads(library, NULL, NULL);
  g_autoptr(MosaicLibrary) saved = open_mil(test_save_library(with_heads, test_folder(), "a.mil"));
  assert_draws_as_when_released(library, digest);
  assert_draws_as_when_released(saved, digest);
  assert_string_equal(mosaic_library_photo(saved, 2)->path, mosaic_library_photo(library, 2)->path);
}

static void additions_2_open_whole(void **state) {
  const char *folder = test_folder(), *face = test_write_file(folder, "photos/people/face.jpg", "", 0);
  g_autoptr(GBytes) bytes = test_read_file(test_path(g_getenv("G_TEST_SRCDIR"), "library/files/additions-2.mil"));
  g_autoptr(MosaicLibrary) library =
      open_mil(test_write_file(folder, "a.mil", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
  const MosaicPhoto *person = mosaic_library_photo(library, 1), *wide = mosaic_library_photo(library, 2);
  assert_string_equal(person->name, "people/face.jpg");
  assert_string_equal(person->path, face);
  assert_true(person->head_count > 0 && person->heads[0].certainty == 1 && person->heads[0].area.x < 0.1);
  assert_true(wide->cropped_by_hand && wide->has_only_its_crop && wide->crop.x == 90.0 / 160);
  g_autoptr(MosaicPicture) mask = mosaic_library_draw_mask(library, 0, MOSAIC_WHOLE_AREA, 8, 1, NULL, NULL);
  assert_true(mosaic_library_photo(library, 0)->is_cut_out && mask->pixels[0] == 255 && mask->pixels[21] == 0);
  assert_draws_as_when_released(library, "fd0ab84a84b6ba16ad65d1778d713211");
}

static void originals_are_found_after_a_move(void **state) {
  const char *root = test_folder();
  test_write_photo(root, "old/photos/a.jpg", test_picture_scene(1, 40, 30));
  test_write_file(root, "old/libraries/a.mil", "", 0);
  g_autoptr(MosaicLibrary) library = open_mil(test_path(root, "old/photos"));
  test_save_library(library, root, "old/libraries/a.mil");
  g_autoptr(GBytes) saved = test_read_file(test_path(root, "old/libraries/a.mil"));
  test_write_file(root, "alone.mil", g_bytes_get_data(saved, NULL), g_bytes_get_size(saved));
  g_autoptr(MosaicLibrary) alone = open_mil(test_path(root, "alone.mil"));
  assert_true(g_str_has_suffix(mosaic_library_photo(alone, 0)->path, "/old/photos/a.jpg"));
  assert_int_equal(rename(test_path(root, "old"), test_path(root, "new")), 0);
  g_autoptr(MosaicLibrary) together = open_mil(test_path(root, "new/libraries/a.mil"));
  assert_true(g_str_has_suffix(mosaic_library_photo(together, 0)->path, "/new/photos/a.jpg"));
}

static void a_library_cut_anywhere_is_refused_as_truncated(void **state) {
  const char *path = saved_scenes(2);
  g_autoptr(GBytes) bytes = test_read_file(path);
  gssize photos_end = (gssize)read_as_magnifique(path, 2), size = (gssize)g_bytes_get_size(bytes);
  for (gssize kept = size - 1; kept >= 4;
       kept -= kept > size - 40 || kept < 600 || llabs(kept - photos_end) < 400 ? 1 : 331) {
    test_truncate(path, kept);
    if (kept != photos_end)
      assert_refused(path, MOSAIC_ERROR_INPUT, "truncated");
  }
}

static GByteArray *header(guint32 version, guint32 side, guint32 count) {
  GByteArray *bytes = g_byte_array_new();
  const guint32 values[] = {MOSAIC_MIL_MAGIC, version, side, count};
  for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
    mosaic_write_u32(bytes, values[i]);
  return bytes;
}

static GByteArray *with_pixel(GByteArray *bytes) {
  static const guint8 raw[] = {0, 0, 0, 16, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 3, 1, 2, 3};
  return g_byte_array_append(bytes, raw, sizeof raw);
}

static const char *as_file(GByteArray *bytes) {
  const char *path = test_write_file(test_folder(), "made.mil", bytes->data, bytes->len);
  g_byte_array_unref(bytes);
  return path;
}

static void foreign_files_and_wild_claims_are_refused_with_their_cause(void **state) {
  assert_refused(test_write_file(test_folder(), "a.mil", "PK\3\4 a zip file", 15), MOSAIC_ERROR_INPUT, "not a .mil");
  assert_refused(as_file(header(7, 32, 1)), MOSAIC_ERROR_INPUT, "version 7");
  assert_refused(as_file(header(6, 32, 4000000000)), MOSAIC_ERROR_LIMIT, "limit of 2000000 photos");
  assert_refused(as_file(header(6, 32, 2000000)), MOSAIC_ERROR_INPUT, "truncated");
  assert_refused(as_file(header(6, 100000, 1)), MOSAIC_ERROR_LIMIT, "100000 pixels");
  assert_refused(as_file(header(6, 32, 0)), MOSAIC_ERROR_INPUT, "no photos");
  GByteArray *long_name = with_pixel(header(5, 1, 1));
  mosaic_write_u32(long_name, 0xFFFFFFFE);
  assert_refused(as_file(long_name), MOSAIC_ERROR_INPUT, "damaged");
}

static void damage_is_noticed_and_never_drawn(void **state) {
  const char *path = saved_scenes(2);
  test_flip_byte(path, 1000);
  g_autoptr(MosaicLibrary) library = open_mil(path);
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_library_stored(library, 0, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "damaged where it holds “0.jpg”");
  g_autoptr(GBytes) bytes = test_read_file(path);
  test_flip_byte(path, (gint64)g_bytes_get_size(bytes) - 100);
  assert_refused(path, MOSAIC_ERROR_INPUT, "damaged");
}

static void assert_extracts(const char *path, const char *folder, int count, const char *warning) {
  TestListener listener;
  int saved;
  assert_true(mosaic_library_extract(path, folder, &saved, test_listen(&listener), NULL));
  assert_int_equal(saved, count);
  assert_int_equal(listener.warnings, warning != NULL);
  assert_true(!warning || strstr(listener.warning, warning));
}

static void extract_saves_what_is_whole(void **state) {
  const char *path = saved_scenes(3), *folder = test_path(test_folder(), "new/folder");
  assert_extracts(path, folder, 3, NULL);
  g_autoptr(MosaicLibrary) library = open_mil(path);
  g_autoptr(MosaicPicture) stored = mosaic_library_stored(library, 1, NULL);
  g_autoptr(MosaicPicture) extracted = mosaic_picture_load(test_path(folder, "1.jpg"), NULL, NULL);
  assert_true(test_difference(stored, extracted) == 0);

  off_t photos_end = (off_t)read_as_magnifique(path, 3);
  test_flip_byte(path, MOSAIC_MIL_HEADER_BYTES);
  test_flip_byte(path, 1000);
  assert_extracts(path, test_folder(), 2, "1 photo is lost");
  test_flip_byte(path, MOSAIC_MIL_HEADER_BYTES);
  test_flip_byte(path, 1000);
  test_truncate(path, photos_end - 100);
  assert_extracts(path, test_folder(), 2, "1 photo is lost");
}

static void extract_stays_in_its_folder_and_replaces_nothing(void **state) {
  const char *root = test_folder(), *folder = test_path(root, "out");
  const char *mine = test_write_file(folder, "mine.png", "mine", 4);
  test_make_link("../through-link.png", test_path(folder, "link.png"));
  test_make_link("..", test_path(folder, "up"));
  g_autofree char *long_name = g_strnfill(4000, 'x');
  const char *const names[] = {"../above.png",
                               test_path(root, "absolute.png"),
                               "..\\windows.png",
                               "up/linked.png",
                               "..",
                               ".",
                               "",
                               "/",
                               "a/",
                               "mine.png",
                               "mine.png",
                               "mine-2.png",
                               "link.png",
                               "%s%n\t\n.png",
                               long_name};
  GByteArray *bytes = header(5, 1, G_N_ELEMENTS(names));
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    mosaic_write_string(with_pixel(bytes), names[i]);
  assert_extracts(as_file(bytes), folder, G_N_ELEMENTS(names), NULL);
  assert_int_equal(test_count_files(root), 1);
  assert_int_equal(test_count_files(folder), 3 + G_N_ELEMENTS(names));
  g_autoptr(GBytes) kept = test_read_file(mine);
  assert_int_equal(g_bytes_get_size(kept), 4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(magnifiques_libraries_read_as_it_reads_them),
      cmocka_unit_test(a_folder_its_library_and_the_bare_library_give_the_same_tiles),
      cmocka_unit_test(small_lossless_photos_keep_their_values),
      cmocka_unit_test(the_kept_library_opens),
      cmocka_unit_test(additions_1_draw_the_same_pixels_with_heads_and_once_saved_again),
      cmocka_unit_test(additions_2_open_whole),
      cmocka_unit_test(originals_are_found_after_a_move),
      cmocka_unit_test(a_library_cut_anywhere_is_refused_as_truncated),
      cmocka_unit_test(foreign_files_and_wild_claims_are_refused_with_their_cause),
      cmocka_unit_test(damage_is_noticed_and_never_drawn),
      cmocka_unit_test(extract_saves_what_is_whole),
      cmocka_unit_test(extract_stays_in_its_folder_and_replaces_nothing),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
