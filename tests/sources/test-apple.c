#include "sources/checks.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

/* It has a photo that shows, a deleted, a hidden and an absent one, and one that is hidden only in the log. */
static const char *write_library(const char *folder, const char *table) {
  const char *library = test_path(folder, "My%41 #Photos.photoslibrary");
  const char *const files[] = {"originals/A/1.jpeg", "originals/A/2.jpeg", "originals/B/3.jpeg", "originals/B/5.jpeg",
                               "resources/derivatives/A/1_1_105_c.jpeg"};
  for (guint i = 0; i < G_N_ELEMENTS(files); i++)
    write_scene(library, files[i], i);
  g_autofree char *script = g_strdup_printf(
      "CREATE TABLE %s (ZDIRECTORY, ZFILENAME, ZTRASHEDSTATE, ZHIDDEN, ZDATECREATED);"
      "INSERT INTO %s VALUES ('A', '1.jpeg', 0, 0, 700000000.5), ('A', '2.jpeg', 1, 0, 0), ('B', '3.jpeg', 0, 1, 0),"
      "('B', '4.jpeg', 0, 0, 0), ('B', '5.jpeg', 0, 0, 0), (NULL, NULL, 0, 0, 0);"
      "PRAGMA journal_mode = WAL; UPDATE %s SET ZHIDDEN = 1 WHERE ZFILENAME = '5.jpeg';",
      table, table, table);
  sqlite3 *database;
  assert_int_equal(sqlite3_open(write_text(library, "database/Photos.sqlite", ""), &database), SQLITE_OK);
  sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  assert_int_equal(sqlite3_exec(database, script, NULL, NULL, NULL), SQLITE_OK);
  sqlite3_close(database);
  assert_int_equal(g_unlink(test_path(library, "database/Photos.sqlite-shm")), 0);
  return library;
}

static void note_icloud(MosaicNotice kind, const char *message, gpointer count) {
  *(int *)count += g_str_has_prefix(message, "1 original of “My%41 #Photos.photoslibrary” is only in iCloud");
}

static void only_originals_that_show_count(void **state) {
  for (int old = FALSE; old <= TRUE; old++) {
    const char *path = write_library(test_folder(), old ? "ZGENERICASSET" : "ZASSET");
    g_autoptr(GBytes) before = test_read_file(test_path(path, "database/Photos.sqlite"));
    int told = 0;
    MosaicTask task = {.notice = note_icloud, .data = &told};
    g_autoptr(MosaicLibrary) library = test_open_library(path, (MosaicLibraryOptions){.side = 16}, &task);
    assert_names(library, "originals/A/1.jpeg|");
    assert_int_equal(mosaic_library_photo(library, 0)->details.taken, 20230308);
    assert_int_equal(count_skips(library, MOSAIC_SKIP_DELETED), 1);
    assert_int_equal(count_skips(library, MOSAIC_SKIP_HIDDEN_PHOTO), 2);
    assert_int_equal(count_skips(library, MOSAIC_SKIP_NOT_AN_ORIGINAL), 3);
    assert_int_equal(told, 1);
    g_autoptr(GBytes) after = test_read_file(test_path(path, "database/Photos.sqlite"));
    assert_true(g_bytes_equal(before, after));
    assert_int_equal(test_count_files(test_path(path, "database")), 2);
  }
}

static void the_rules_hold_from_above_from_within_and_under_another_name(void **state) {
  const char *folder = test_folder(), *path = write_library(folder, "ZASSET");
  assert_int_equal(g_unlink(test_path(path, "database/Photos.sqlite-wal")), 0);
  g_autoptr(MosaicLibrary) above = open_small(folder), within = open_small(test_path(path, "originals"));
  assert_int_equal(mosaic_library_count(above), 2);
  assert_names(within, "A/1.jpeg|B/5.jpeg|");
  assert_int_equal(test_count_files(test_path(path, "database")), 1);
  assert_int_equal(g_rename(path, test_path(folder, "backup")), 0);
  g_autoptr(MosaicLibrary) renamed = open_small(folder);
  assert_int_equal(mosaic_library_count(renamed), 2);
}

static void nothing_shows_without_the_database(void **state) {
  const char *folder = test_folder(), *path = write_library(folder, "ZOTHER");
  assert_refused(path, MOSAIC_ERROR_INPUT, "no such table: ZASSET");
  assert_int_equal(g_unlink(test_path(path, "database/Photos.sqlite-wal")), 0);
  const char *database = write_text(path, "database/Photos.sqlite", "This is not a database at all.");
  assert_refused(path, MOSAIC_ERROR_INPUT, "hidden and deleted photos would show");
  assert_int_equal(g_unlink(database), 0);
  assert_refused(test_path(path, "originals"), MOSAIC_ERROR_INPUT, "Cannot read the database");
  write_scene(folder, "beside.jpg", 9);
  g_autoptr(MosaicLibrary) above = open_small(folder);
  assert_names(above, "beside.jpg|");
  assert_int_equal(count_skips(above, MOSAIC_SKIP_NO_DATABASE), 5);
}

static void bins_and_snapshots_of_nas_boxes_are_skipped(void **state) {
  const char *const others[] = {"@Recycle/a.jpg",    "@Recently-Snapshot/GMT+01/a.jpg",
                                ".@__thumb/a.jpg",   "@__thumb/a.jpg",
                                "#recycle/a.jpg",    "#snapshot/a.jpg",
                                "$Recycle.Bin/a.jpg"};
  const char *folder = test_folder();
  for (guint i = 0; i < G_N_ELEMENTS(others); i++)
    write_scene(folder, others[i], i + 1);
  write_scene(folder, "@home/a.jpg", 0);
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_names(library, "@home/a.jpg|");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_originals_that_show_count),
      cmocka_unit_test(the_rules_hold_from_above_from_within_and_under_another_name),
      cmocka_unit_test(nothing_shows_without_the_database),
      cmocka_unit_test(bins_and_snapshots_of_nas_boxes_are_skipped),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
