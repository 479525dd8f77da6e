#include "support/photos.h"

#include "library/library.h"
#include "library/pixels.h"

#include <unistd.h>

static const MosaicLibraryOptions options = {.side = 72};

static void adding_and_removing_leave_the_first_library_as_it_was(void **state) {
  g_autoptr(MosaicLibrary) first = test_open_library(test_folder_of_scenes(2, 100, 80), options, NULL);
  g_autoptr(MosaicLibrary) other =
      test_open_library(test_folder_of_scenes(4, 100, 80), (MosaicLibraryOptions){.side = 20}, NULL);
  const char *const more[] = {test_folder_of_scenes(3, 100, 80), test_save_library(other, test_folder(), "a.mil"),
                              NULL};
  g_autoptr(MosaicLibrary) larger = mosaic_library_add(first, more, NULL, NULL);
  assert_int_equal(mosaic_library_count(larger), 4);
  assert_int_equal(mosaic_library_skipped(larger)->len, 5);
  g_autoptr(MosaicLibrary) saved = test_open_library(test_save_library(larger, test_folder(), "b.mil"), options, NULL);
  g_autoptr(MosaicLibrary) direct = test_open_library(test_folder_of_scenes(4, 100, 80), options, NULL);
  assert_same_tiles(saved, direct);
  g_autoptr(MosaicLibrary) smaller = mosaic_library_remove(larger, (int[]){3, 2, 3}, 3, NULL);
  assert_same_tiles(smaller, first);
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_library_remove(first, (int[]){0, 1}, 2, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "no photos");
}

static void photos_are_found_by_number_name_or_path(void **state) {
  const char *folder = test_folder();
  test_write_photo(folder, "a/only.jpg", test_picture_scene(0, 20, 20));
  test_write_photo(folder, "a/same.jpg", test_picture_scene(1, 20, 20));
  const char *last = test_write_photo(folder, "b/same.jpg", test_picture_scene(2, 20, 20));
  g_autoptr(MosaicLibrary) library = test_open_library(folder, options, NULL);
  assert_int_equal(mosaic_library_find(library, "only.jpg", NULL), 0);
  assert_int_equal(mosaic_library_find(library, "a/same.jpg", NULL), 1);
  assert_int_equal(mosaic_library_find(library, last, NULL), 2);
  assert_int_equal(mosaic_library_find(library, "2", NULL), 2);
  assert_int_equal(mosaic_library_find(library, "3", NULL), -1);
  g_autoptr(GError) error = NULL;
  assert_int_equal(mosaic_library_find(library, "same.jpg", &error), -1);
  assert_error(error, MOSAIC_ERROR_INPUT, "More than one");
}

static void restyling_gives_what_building_would(void **state) {
  const char *folder = test_folder_of_scenes(3, 200, 100);
  g_autoptr(MosaicLibrary) first = test_open_library(folder, options, NULL);
  g_autoptr(MosaicLibrary) restyled = mosaic_library_restyle(first, 90, MOSAIC_CROP_ENTROPY, NULL, NULL);
  g_autoptr(MosaicLibrary) built =
      test_open_library(folder, (MosaicLibraryOptions){.side = 90, .crop = MOSAIC_CROP_ENTROPY}, NULL);
  assert_same_tiles(restyled, built);
}

static void a_crop_by_hand_lasts_until_it_is_undone(void **state) {
  const MosaicArea corner = {0, 0, 0.3, 0.6};
  g_autoptr(MosaicPicture) photo = test_picture_scene(1, 200, 100);
  g_autoptr(MosaicPicture) expected = mosaic_picture_averaged(photo, mosaic_picture_area(photo, corner), 80, 80);
  const char *path = test_write_photo(test_folder(), "a.jpg", mosaic_picture_ref(photo));
  g_autoptr(MosaicLibrary) first = test_open_library(path, options, NULL);
  g_autoptr(MosaicLibrary) cropped = mosaic_library_crop(first, 0, &corner, NULL, NULL);
  g_autoptr(MosaicLibrary) undone = mosaic_library_crop(cropped, 0, NULL, NULL, NULL);
  assert_same_tiles(undone, first);

  g_autoptr(MosaicLibrary) saved = test_open_library(test_save_library(cropped, test_folder(), "a.mil"), options, NULL);
  unlink(path);
  TestListener listener;
  g_autoptr(MosaicLibrary) restyled =
      mosaic_library_restyle(saved, 80, MOSAIC_CROP_ATTENTION, test_listen(&listener), NULL);
  g_autoptr(MosaicPicture) square = mosaic_library_stored(restyled, 0, NULL);
  assert_true(mosaic_library_photo(restyled, 0)->cropped_by_hand);
  assert_true(test_difference(square, expected) < 4);
  assert_int_equal(listener.warnings, 1);
}

static void missing_colours_come_most_needed_first(void **state) {
  static const guint8 stripes[10][3] = {{0, 160, 0},   {0, 160, 0},   {0, 160, 0},   {0, 160, 0},   {0, 160, 0},
                                        {220, 20, 20}, {220, 20, 20}, {20, 40, 220}, {20, 40, 220}, {20, 40, 220}};
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(640, 640, 3);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = stripes[i * 10 / mosaic_picture_bytes(picture)][i % 3];
  const char *path = test_write_photo(test_folder(), "green.png", test_picture_flat(8, 8, 0, 158, 4));
  g_autoptr(MosaicLibrary) library = test_open_library(path, options, NULL);
  g_autoptr(GArray) colours = mosaic_library_missing_colours(library, picture, NULL, NULL);
  const MosaicMissingColour *missing = (MosaicMissingColour *)colours->data;
  assert_true(colours->len >= 2);
  assert_string_equal(missing[0].name, "blue");
  assert_float_equal(missing[0].share, 0.3, 0.02);
  assert_string_equal(missing[1].name, "red");
  g_autoptr(MosaicPicture) green = test_picture_flat(50, 50, 0, 160, 0);
  g_autoptr(GArray) none = mosaic_library_missing_colours(library, green, NULL, NULL);
  assert_int_equal(none->len, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(adding_and_removing_leave_the_first_library_as_it_was),
      cmocka_unit_test(photos_are_found_by_number_name_or_path),
      cmocka_unit_test(restyling_gives_what_building_would),
      cmocka_unit_test(a_crop_by_hand_lasts_until_it_is_undone),
      cmocka_unit_test(missing_colours_come_most_needed_first),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
