/* Files appear whole or not at all. */
#include "support/photos.h"

#include "base/output-file.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *due) {
  g_autofree char *text = NULL;
  assert_true(g_file_get_contents(path, &text, NULL, NULL));
  assert_string_equal(text, due);
}

static void the_old_file_stays_until_the_new_is_committed(void **state) {
  const char *folder = test_folder(), *path = test_write_file(folder, "out", "old", 3);
  for (int commits = 0; commits < 2; commits++) {
    MosaicOutputFile *file = mosaic_output_file_open(path, NULL);
    assert_true(mosaic_output_file_write(file, "newer", 5, NULL));
    assert_holds(path, "old");
    if (commits)
      assert_true(mosaic_output_file_commit(file, NULL));
    mosaic_output_file_free(file);
    assert_holds(path, commits ? "newer" : "old");
    assert_int_equal(test_count_files(folder), 1);
  }
}

static void links_and_permissions_are_kept(void **state) {
  const char *folder = test_folder(), *path = test_write_file(folder, "out", "old", 3);
  const char *link = test_path(folder, "link");
  assert_int_equal(chmod(path, 0640), 0);
  test_make_link("out", link);
  assert_true(mosaic_save_bytes(link, "new", 3, NULL));
  assert_holds(path, "new");
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  assert_int_equal(status.st_mode & 0777, 0640);
}

static void a_place_that_cannot_be_written_is_named(void **state) {
  const char *folder = test_folder();
  g_autoptr(GError) missing = NULL;
  assert_false(mosaic_check_writable(test_path(folder, "gone/out.jpg"), &missing));
  assert_error(missing, MOSAIC_ERROR_OUTPUT, "gone/out.jpg");
  g_autoptr(GError) is_folder = NULL;
  assert_false(mosaic_check_writable(folder, &is_folder));
  assert_error(is_folder, MOSAIC_ERROR_OUTPUT, folder);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_old_file_stays_until_the_new_is_committed),
      cmocka_unit_test(links_and_permissions_are_kept),
      cmocka_unit_test(a_place_that_cannot_be_written_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
