#include "support/photos.h"

#include "library/cache.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { PHOTOS = 6, SIDE = 72 };

static const MosaicLibraryOptions options = {.side = SIDE};

static const char *cache_of(const char *folder) {
  g_autofree char *absolute = mosaic_absolute_path(folder);
  g_autofree char *path = mosaic_cache_path(absolute, (MosaicStyle){.side = SIDE});
  return g_intern_string(path);
}

static gint64 size_of(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? status.st_size : 0;
}

static int count_decoded(const char *folder) {
  TestListener listener;
  mosaic_library_unref(test_open_library(folder, options, test_listen(&listener)));
  return listener.prepared;
}

static void a_second_run_decodes_only_what_changed(void **state) {
  const char *folder = test_folder_of_scenes(PHOTOS, 100, 80);
  assert_int_equal(count_decoded(folder), PHOTOS);
  assert_int_equal(count_decoded(folder), 0);
  test_write_photo(folder, "2.jpg", test_picture_scene(50, 90, 80));
  test_write_photo(folder, "new.jpg", test_picture_scene(51, 100, 80));
  unlink(test_path(folder, "0.jpg"));
  assert_int_equal(count_decoded(folder), 2);
  g_autoptr(MosaicLibrary) cached = test_open_library(folder, options, NULL);
  unlink(cache_of(folder));
  g_autoptr(MosaicLibrary) fresh = test_open_library(folder, options, NULL);
  assert_same_tiles(cached, fresh);
}

static void an_interrupted_import_resumes(void **state) {
  const char *folder = test_folder_of_scenes(PHOTOS, 100, 80);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  TestListener listener;
  MosaicTask *task = test_listen(&listener);
  task->threads = 1;
  task->cancellable = cancellable;
  listener.cancel_after = 2;
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_library_open((const char *[]){folder, NULL}, &options, task, &error));
  assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
  assert_int_equal(count_decoded(folder), PHOTOS - 2);
}

static void a_run_that_was_killed_loses_only_its_last_photo(void **state) {
  const char *folder = test_folder_of_scenes(PHOTOS, 100, 80);
  count_decoded(folder);
  test_truncate(cache_of(folder), size_of(cache_of(folder)) - 100);
  assert_int_equal(count_decoded(folder), 1);
  assert_int_equal(count_decoded(folder), 0);
}

static void damage_anywhere_in_a_cache_changes_nothing(void **state) {
  const char *folder = test_folder_of_scenes(2, 100, 80), *saves = test_folder();
  g_autoptr(MosaicLibrary) whole = test_open_library(folder, options, NULL);
  g_autoptr(GBytes) expected = test_read_file(test_save_library(whole, saves, "a.mil"));
  gint64 size = size_of(cache_of(folder));
  for (gint64 offset = 0; offset < size; offset += offset < 400 ? 41 : 1499) {
    count_decoded(folder);
    test_flip_byte(cache_of(folder), offset);
    g_autoptr(MosaicLibrary) library = test_open_library(folder, options, NULL);
    g_autoptr(GBytes) saved = test_read_file(test_save_library(library, saves, "a.mil"));
    assert_true(g_bytes_equal(saved, expected));
  }
}

static void a_cache_that_another_run_holds_is_only_read(void **state) {
  const char *folder = test_folder_of_scenes(PHOTOS, 100, 80);
  count_decoded(folder);
  gint64 size = size_of(cache_of(folder));
  test_write_photo(folder, "new.jpg", test_picture_scene(51, 100, 80));
  MosaicCache *other_run = mosaic_cache_open(cache_of(folder), NULL);
  TestListener listener;
  g_autoptr(MosaicLibrary) during = test_open_library(folder, options, test_listen(&listener));
  assert_int_equal(listener.prepared, 1);
  assert_int_equal(size_of(cache_of(folder)), size);
  mosaic_cache_free(other_run);
  g_autoptr(MosaicLibrary) after = test_open_library(folder, options, NULL);
  assert_same_tiles(during, after);
}

static void a_cache_that_cannot_be_written_is_done_without(void **state) {
  const char *folder = test_folder_of_scenes(PHOTOS, 100, 80);
  assert_int_equal(g_mkdir_with_parents(cache_of(folder), 0700), 0);
  assert_int_equal(count_decoded(folder), PHOTOS);
  assert_int_equal(count_decoded(folder), PHOTOS);
}

static void photos_that_are_gone_give_their_room_back(void **state) {
  const char *folder = test_folder_of_scenes(3, 100, 80);
  count_decoded(folder);
  gint64 size = size_of(cache_of(folder));
  unlink(test_path(folder, "0.jpg"));
  unlink(test_path(folder, "1.jpg"));
  assert_int_equal(count_decoded(folder), 0);
  assert_in_range(size_of(cache_of(folder)), 1, size / 2);
  assert_int_equal(count_decoded(folder), 0);
}

static void caches_stay_within_the_limit(void **state) {
  enum { MANY = 90, LIMIT = 1000000 };
  const char *old = test_folder_of_scenes(PHOTOS, 100, 80), *large = test_folder_of_scenes(MANY, 100, 80);
  g_setenv("MOSAIC_CACHE_LIMIT", "1", TRUE);
  count_decoded(old);
  assert_int_equal(count_decoded(large), MANY);
  assert_in_range(count_decoded(large), 1, MANY / 2);
  g_unsetenv("MOSAIC_CACHE_LIMIT");
  assert_in_range(size_of(cache_of(large)), LIMIT / 2, LIMIT);
  assert_int_equal(size_of(cache_of(old)), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_second_run_decodes_only_what_changed),
      cmocka_unit_test(an_interrupted_import_resumes),
      cmocka_unit_test(a_run_that_was_killed_loses_only_its_last_photo),
      cmocka_unit_test(damage_anywhere_in_a_cache_changes_nothing),
      cmocka_unit_test(a_cache_that_another_run_holds_is_only_read),
      cmocka_unit_test(a_cache_that_cannot_be_written_is_done_without),
      cmocka_unit_test(photos_that_are_gone_give_their_room_back),
      cmocka_unit_test(caches_stay_within_the_limit),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
