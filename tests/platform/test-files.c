/* What each system's file has to give alike. */
#include "support/photos.h"

#include "platform/files.h"
#include "platform/process.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>

static void assert_reads(int descriptor, const char *due) {
  char text[16] = {0};
  assert_int_equal(mosaic_read_at(descriptor, text, sizeof text - 1, 0), strlen(due));
  assert_string_equal(text, due);
}

static void assert_lists(const char *folder, const char *due) {
  g_auto(GStrv) names = mosaic_list_folder(folder);
  assert_non_null(names);
  g_autofree char *list = g_strjoinv(" ", names);
  assert_string_equal(list, due);
}

static void a_file_that_is_open_can_be_saved_over(void **state) {
  const char *folder = test_folder(), *path = test_write_file(folder, "a", "old\n", 4);
  int before = mosaic_open(path, O_RDONLY, 0);
  assert_true(mosaic_save_bytes(path, "new\r\n\x1A!", 7, NULL));
  int after = mosaic_open(path, O_RDONLY, 0);
  assert_reads(before, "old\n");
  assert_reads(after, "new\r\n\x1A!");
  MosaicStatus old, new, named;
  assert_true(mosaic_status_of_descriptor(before, &old) && mosaic_status_of_descriptor(after, &new));
  assert_true(mosaic_status_of(path, &named) && named.stamp.size == 7);
  assert_true(mosaic_status_is_same(&new, &named) && !mosaic_status_is_same(&old, &named));
  close(before);
  close(after);
  assert_lists(folder, "a");
}

static void long_paths_in_any_script_hold_photos(void **state) {
  const char *top = test_folder(), *folder = top;
  for (int i = 0; i < 8; i++) {
    folder = test_path(folder, "Hochzeit Свадьба 婚礼 زفاف 🎉 with a long name");
    assert_int_equal(g_mkdir(folder, 0700), 0);
  }
  g_autoptr(GBytes) photo = test_read_file(test_write_photo(test_folder(), "a.png", test_picture_scene(1, 20, 20)));
  assert_true(
      mosaic_save_bytes(test_path(folder, "写真.png"), g_bytes_get_data(photo, NULL), g_bytes_get_size(photo), NULL));
  assert_lists(folder, "写真.png");
  g_autoptr(MosaicLibrary) library = test_open_library(top, (MosaicLibraryOptions){0}, NULL);
  g_autoptr(MosaicLibrary) saved =
      test_open_library(test_save_library(library, folder, "ü.mil"), (MosaicLibraryOptions){0}, NULL);
  assert_true(mosaic_same_file(mosaic_library_photo(saved, 0)->path, test_path(folder, "写真.png")));
  assert_true(g_str_has_suffix(mosaic_library_photo(saved, 0)->name, "long name/写真.png"));
}

static void a_lock_keeps_out_locks_but_not_readers(void **state) {
  const char *path = test_write_file(test_folder(), "a", "text", 4);
  int first = mosaic_open(path, O_RDWR, 0), second = mosaic_open(path, O_RDWR, 0);
  assert_true(mosaic_lock_descriptor(first));
  assert_true(!mosaic_lock_descriptor(second) && errno == EBUSY);
  assert_reads(second, "text");
  mosaic_unlock_descriptor(first);
  assert_true(mosaic_lock_descriptor(second));
  close(second);
  assert_true(mosaic_lock_descriptor(first));
  close(first);
}

static void a_locked_folder_is_ones_own_until_it_is_removed(void **state) {
  const char *top = test_folder(), *folder = test_path(top, "work");
  test_write_file(folder, "deep/er/a", "a", 1);
  int lock = mosaic_lock_folder(folder);
  assert_true(lock >= 0);
  assert_true(mosaic_lock_folder(folder) < 0 && errno == EBUSY);
  mosaic_remove_locked_folder(folder, lock);
  assert_lists(top, "");
}

static void removing_a_tree_follows_no_link(void **state) {
  const char *kept = test_folder(), *folder = test_folder();
  test_write_file(kept, "a", "a", 1);
  test_make_link(kept, test_path(folder, "link"));
  assert_true(mosaic_remove_tree(folder));
  assert_lists(kept, "a");
}

static void reading_at_a_place_keeps_the_position(void **state) {
  int descriptor = mosaic_open_scratch();
  char byte = 0;
  assert_int_equal(mosaic_write_at(descriptor, "ab", 2, 0), 2);
  assert_int_equal(mosaic_read_at(descriptor, &byte, 1, (guint64)1 << 32), 0);
  assert_true(read(descriptor, &byte, 1) == 1 && byte == 'a');
  close(descriptor);
}

G_GNUC_PRINTF(2, 3) static void append(GString *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mosaic_append_unlocalised(text, format, arguments);
  va_end(arguments);
}

static void numbers_are_written_alike(void **state) {
  g_autoptr(GString) text = g_string_new("a ");
  append(text, "%.2f %010lld %zu", 1.5, 5000000000LL, (gsize)7);
  assert_string_equal(text->str, "a 1.50 5000000000 7");
  setlocale(LC_NUMERIC, "C");
  g_string_printf(text, "%2$s %1$'d", 1234, "photos:");
  assert_string_equal(text->str, "photos: 1234");
}

int main(void) {
  mosaic_process_prepare();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_that_is_open_can_be_saved_over),
      cmocka_unit_test(long_paths_in_any_script_hold_photos),
      cmocka_unit_test(a_lock_keeps_out_locks_but_not_readers),
      cmocka_unit_test(a_locked_folder_is_ones_own_until_it_is_removed),
      cmocka_unit_test(removing_a_tree_follows_no_link),
      cmocka_unit_test(reading_at_a_place_keeps_the_position),
      cmocka_unit_test(numbers_are_written_alike),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
