#include "support/photos.h"

#include "library/pixels.h"

#include <sys/stat.h>
#include <unistd.h>

/* In bytewise order. */
static const char *const names[] = {
    "%s%n.jpg",      "<b>&\"x\".jpg", "=1+1.jpg",     "UPPER.JPEG",       "a[Q=1].jpg",    "it's here.jpg",
    "new\nline.jpg", "no-suffix",     "one/same.jpg", "one/two/same.jpg", "tab\there.jpg", "\xE9t\xE9.jpg",
};

static void link_to(const char *target, const char *folder, const char *name) {
  test_make_link(target, test_path(folder, name));
}

static const char *awkward_folder(void) {
  test_need_any_names();
  const char *above = test_folder(), *folder = test_path(above, "photos");
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    test_write_photo(folder, names[i], test_picture_scene(i, 40, 30));
  test_write_photo(above, "outside.jpg", test_picture_scene(99, 40, 30));
  test_write_photo(folder, "@eaDir/thumbnail.jpg", test_picture_scene(98, 40, 30));
  test_write_photo(folder, "z-copy.jpg", test_picture_scene(0, 40, 30));
  link_to("..", folder, "parent");
  link_to("..", folder, "one/back");
  link_to("nowhere", folder, "dangling.jpg");
  link_to("loop", folder, "loop");
  link_to("UPPER.JPEG", folder, "0-link.jpg");
  link_to("../UPPER.JPEG", folder, "one/link.jpg");
  test_make_pipe(test_path(folder, "pipe.jpg"));
  test_write_file(folder, ".DS_Store", "x", 1);
  test_write_file(folder, "._a.jpg", "\0\5\26\7", 4);
  test_write_file(folder, "Thumbs.db", "x", 1);
  test_write_file(folder, "clip.mov", "\0\0\0\24ftypqt  ", 12);
  test_write_file(folder, "a.xmp", "<x:xmpmeta/>", 12);
  test_write_file(folder, "empty.jpg", "", 0);
  test_truncate(test_write_photo(folder, "cut.jpg", test_picture_noise(1, 64, 64)), 3000);
  return folder;
}

static void an_awkward_folder_gives_its_photos_and_one_summary(void **state) {
  TestListener listener;
  g_autoptr(MosaicLibrary) library =
      test_open_library(awkward_folder(), (MosaicLibraryOptions){.side = 16}, test_listen(&listener));
  g_autoptr(MosaicLibrary) saved =
      test_open_library(test_save_library(library, test_folder(), "a.mil"), (MosaicLibraryOptions){0}, NULL);
  assert_int_equal(mosaic_library_count(library), G_N_ELEMENTS(names));
  for (int i = 0; i < (int)G_N_ELEMENTS(names); i++) {
    assert_string_equal(mosaic_library_photo(library, i)->name, names[i]);
    assert_string_equal(mosaic_library_photo(saved, i)->name, names[i]);
  }
  assert_int_equal(listener.warnings, 1);
  assert_string_equal(
      listener.warning,
      "Skipped 16 files (damaged or cut short: 1, empty: 1, broken link: 2, video: 1, not a picture: 1, "
      "not a regular file: 1, hidden or system file: 4, repeated link: 4, exact copy: 1).");
  assert_int_equal(mosaic_library_skipped(library)->len, 16);
}

static void two_links_to_a_photo_elsewhere_count_once(void **state) {
  const char *folder = test_folder(), *photo = test_write_photo(test_folder(), "a.jpg", test_picture_scene(1, 20, 20));
  link_to(photo, folder, "first.jpg");
  link_to(photo, folder, "second.jpg");
  g_autoptr(MosaicLibrary) library = test_open_library(folder, (MosaicLibraryOptions){.keep_copies = TRUE}, NULL);
  assert_int_equal(mosaic_library_count(library), 1);
}

static void a_folder_with_no_photos_is_an_error(void **state) {
  const char *folder = test_folder();
  test_write_file(folder, "notes.txt", "x", 1);
  g_autoptr(GError) error = NULL, missing = NULL;
  assert_null(mosaic_library_open((const char *[]){folder, NULL}, NULL, NULL, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "no photos in");
  assert_null(mosaic_library_open((const char *[]){test_path(folder, "typo"), NULL}, NULL, NULL, &missing));
  assert_error(missing, MOSAIC_ERROR_INPUT, "typo”: No such file");
}

static void threads_do_not_change_a_library(void **state) {
  const char *folder = test_folder_of_scenes(9, 120, 90), *saves = test_folder();
  GBytes *files[2];
  g_setenv("MOSAIC_CACHE_LIMIT", "0", TRUE);
  for (int i = 0; i < 2; i++) {
    MosaicLibraryOptions options = {.side = 80, .crop = MOSAIC_CROP_ATTENTION};
    g_autoptr(MosaicLibrary) library = test_open_library(folder, options, &(MosaicTask){.threads = 1 + 4 * i});
    files[i] = test_read_file(test_save_library(library, saves, "a.mil"));
  }
  g_unsetenv("MOSAIC_CACHE_LIMIT");
  assert_true(g_bytes_equal(files[0], files[1]));
  g_bytes_unref(files[0]);
  g_bytes_unref(files[1]);
}

static MosaicPicture *shot_of(guint32 seed, MosaicArea area, int brighter) {
  g_autoptr(MosaicPicture) scene = test_picture_scene(seed, 200, 150);
  for (gsize i = 0; i < mosaic_picture_bytes(scene); i++)
    scene->pixels[i] = MIN(scene->pixels[i] + brighter, 255);
  return mosaic_picture_resample(scene, mosaic_picture_area(scene, area), 120, 90);
}

static void bursts_and_resized_copies_are_grouped(void **state) {
  const char *folder = test_folder_of_scenes(30, 120, 90);
  test_write_photo(folder, "9b.jpg", shot_of(9, (MosaicArea){0.02, 0.01, 0.98, 0.98}, 0));
  test_write_photo(folder, "9c.jpg", shot_of(9, MOSAIC_WHOLE_AREA, 15));
  test_write_photo(folder, "small-0.png", test_picture_scene(0, 60, 45));
  test_write_photo(folder, "x-flat.png", test_picture_flat(30, 30, 100, 100, 100));
  test_write_photo(folder, "y-flat.png", test_picture_flat(30, 30, 102, 100, 100));
  g_autoptr(MosaicLibrary) library = test_open_library(folder, (MosaicLibraryOptions){.side = 32}, NULL);
  g_autoptr(GPtrArray) groups = mosaic_library_groups(library);
  assert_int_equal(groups->len, 2);
  const GArray *resized = groups->pdata[0], *burst = groups->pdata[1];
  assert_int_equal(resized->len, 2);
  assert_memory_equal(resized->data, ((int[]){0, 32}), 2 * sizeof(int));
  assert_int_equal(burst->len, 3);
  assert_memory_equal(burst->data, ((int[]){29, 30, 31}), 3 * sizeof(int));
}

static void copies_that_are_kept_form_a_group(void **state) {
  const char *folder = test_folder();
  test_write_photo(folder, "a.png", test_picture_flat(8, 8, 1, 2, 3));
  test_write_photo(folder, "b.png", test_picture_flat(8, 8, 1, 2, 3));
  g_autoptr(MosaicLibrary) library = test_open_library(folder, (MosaicLibraryOptions){.keep_copies = TRUE}, NULL);
  assert_int_equal(mosaic_library_count(library), 2);
  assert_int_equal(mosaic_library_photo(library, 1)->group, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_awkward_folder_gives_its_photos_and_one_summary),
      cmocka_unit_test(two_links_to_a_photo_elsewhere_count_once),
      cmocka_unit_test(a_folder_with_no_photos_is_an_error),
      cmocka_unit_test(threads_do_not_change_a_library),
      cmocka_unit_test(bursts_and_resized_copies_are_grouped),
      cmocka_unit_test(copies_that_are_kept_form_a_group),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
