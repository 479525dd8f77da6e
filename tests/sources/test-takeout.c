#include "sources/checks.h"

#include "sources/packing.h"

#define PHOTOS "Takeout/Google Fotos/"
#define TAKEN "{\"photoTakenTime\": {\"timestamp\": \"1675557000\"}"
#define LONG "a-name-that-is-longer-than-google-allows-in-sidecars"

typedef struct {
  const char *name;
  guint32 seed;
  const char *text; /* in place of a photo */
} Entry;

static const Entry export[] = {
    {PHOTOS "2023/a.jpg", 1, NULL},
    {PHOTOS "2023/a-bearbeitet.jpg", 2, NULL},
    {PHOTOS "2023/a.jpg.supplemental-metadata.json", 0, TAKEN ", \"favorited\": true}"},
    {PHOTOS "2023/a(1).jpg", 3, NULL},
    {PHOTOS "2023/a.jpg.supplemental-meta(1).json", 0, TAKEN ", \"trashed\": true}"},
    {PHOTOS "2023/b.png", 4, NULL},
    {PHOTOS "2023/b-edited.jpg", 5, NULL},
    {PHOTOS "2023/c.jpg", 6, NULL},
    {PHOTOS "2023/c-edited.jpg", 0, "\xFF\xD8\xFF damaged"},
    {PHOTOS "2023/" LONG ".jpg", 7, NULL},
    {PHOTOS "2023/a-name-that-is-longer-than-google-allows-in-si.json", 0, TAKEN ", \"trashed\": true}"},
    {PHOTOS "Album/a.jpg", 1, NULL},
    {PHOTOS "Album/c.jpg", 6, NULL},
    {PHOTOS "Papierkorb/d.jpg", 8, NULL},
    {PHOTOS "ゴミ箱/e.jpg", 9, NULL},
};

static const char *write_export(void) {
  const char *folder = test_folder();
  for (const Entry *entry = export; entry < export + G_N_ELEMENTS(export); entry++)
    if (entry->text)
      write_text(folder, entry->name, entry->text);
    else
      write_scene(folder, entry->name, entry->seed);
  return folder;
}

static void check(const MosaicLibrary *library) {
  assert_names(library, PHOTOS "2023/a-bearbeitet.jpg|" PHOTOS "2023/b-edited.jpg|" PHOTOS "2023/c.jpg|");
  assert_int_equal(count_skips(library, MOSAIC_SKIP_DELETED), 4);
  assert_int_equal(count_skips(library, MOSAIC_SKIP_EDITED), 3);
  assert_int_equal(count_skips(library, MOSAIC_SKIP_COPY), 1);
  assert_int_equal(mosaic_library_count(library) + mosaic_library_skipped(library)->len, G_N_ELEMENTS(export));
  assert_int_equal(mosaic_library_photo(library, 0)->details.taken, 20230205);
  assert_int_equal(mosaic_library_photo(library, 0)->details.rating, 5);
}

static void an_unpacked_export_gives_each_photo_once(void **state) {
  const char *folder = write_export();
  for (int run = 0; run < 2; run++) {
    g_autoptr(MosaicLibrary) library =
        test_open_library(folder, (MosaicLibraryOptions){.side = 16, .keep_copies = run}, NULL);
    check(library);
  }
  write_text(folder, PHOTOS "2023/a.jpg.supplemental-metadata.json", TAKEN ", \"trashed\": true}");
  g_autoptr(MosaicLibrary) changed = open_small(folder);
  assert_int_equal(mosaic_library_photo(changed, 0)->details.rating, 0);
}

static void parts_are_read_together_however_they_are_given(void **state) {
  const char *unpacked = write_export(), *folder = test_folder();
  const char *parts[] = {test_path(folder, "takeout-20240301T120000Z-002.tgz"),
                         test_path(folder, "takeout-20240301T120000Z-001.zip"), NULL};
  for (guint part = 0; part < 2; part++) {
    Packing *packing = start_packing(parts[part], NULL);
    for (guint i = part; i < G_N_ELEMENTS(export); i += 2)
      pack_file(packing, export[i].name, test_path(unpacked, export[i].name));
    finish_packing(packing);
  }
  g_autoptr(MosaicLibrary) by_folder = open_small(folder);
  g_autoptr(MosaicLibrary) by_name = mosaic_library_open(parts, NULL, NULL, NULL);
  check(by_folder);
  check(by_name);
}

static void other_folders_keep_their_trash_and_their_originals(void **state) {
  const char *folder = test_folder();
  write_scene(folder, "Trash/a.jpg", 1);
  write_scene(folder, "b.jpg", 2);
  write_scene(folder, "b-edited.jpg", 3);
  write_text(folder, "b.jpg.json", "[[[1]], 2");
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_names(library, "Trash/a.jpg|b-edited.jpg|b.jpg|");
}

static void an_album_that_was_moved_out_is_known_by_its_sidecars(void **state) {
  const char *folder = test_folder();
  write_scene(folder, "b.jpg", 2);
  write_scene(folder, "b-modifié.jpg", 3);
  write_text(folder, "b.jpg.json", TAKEN "}");
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_names(library, "b-modifié.jpg|");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_unpacked_export_gives_each_photo_once),
      cmocka_unit_test(parts_are_read_together_however_they_are_given),
      cmocka_unit_test(other_folders_keep_their_trash_and_their_originals),
      cmocka_unit_test(an_album_that_was_moved_out_is_known_by_its_sidecars),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
