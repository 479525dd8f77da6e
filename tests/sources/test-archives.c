#include "sources/checks.h"

#include "sources/packing.h"

#include <glib/gstdio.h>

static const char *const names[] = {"z.jpg", "b/été.png", "notes.txt", "a.jpg", "a.xmp", "b/.hidden/c.jpg", NULL};

static const char *tidy_folder(void) {
  const char *folder = test_folder();
  write_scene(folder, "z.jpg", 1);
  write_scene(folder, "b/été.png", 2);
  write_scene(folder, "a.jpg", 3);
  write_scene(folder, "b/.hidden/c.jpg", 4);
  write_text(folder, "notes.txt", "Some words");
  write_text(folder, "a.xmp",
             "<rdf:RDF><rdf:Description xmlns:tiff='http://ns.adobe.com/tiff/1.0/' tiff:Orientation='6'/></rdf:RDF>");
  return folder;
}

static void every_kind_gives_the_tidy_folder(void **state) {
  static const char *const kinds[][2] = {
      {"a.zip", NULL},    {"b.zip", "compression=store"},
      {"c.zip", "zip64"}, {"a.tar", NULL},
      {"a.tgz", NULL},    {"a.tar.bz2", NULL},
      {"a.tar.xz", NULL},
  };
  const char *folder = tidy_folder();
  g_autoptr(MosaicLibrary) tidy = open_small(folder);
  assert_int_equal(mosaic_library_photo(tidy, 0)->width, 60);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const char *path = pack(test_path(test_folder(), kinds[i][0]), kinds[i][1], folder, names);
    g_autoptr(MosaicLibrary) library = open_small(path);
    assert_names(library, "a.jpg|b/été.png|z.jpg|");
    assert_same_tiles(library, tidy);
    assert_int_equal(mosaic_library_skipped(library)->len, 3);
    for (int photo = 0; photo < 3; photo++) {
      g_autoptr(MosaicPicture) large = draw_from_original(library, photo), due = draw_from_original(tidy, photo);
      assert_true(test_difference(large, due) == 0);
    }
    TestListener listener;
    g_autoptr(MosaicLibrary) again = test_open_library(path, mosaic_library_options(library), test_listen(&listener));
    assert_int_equal(listener.prepared, 0);
    assert_same_tiles(again, tidy);
  }
}

static void a_folder_opens_its_archives_but_not_its_documents(void **state) {
  const char *photos = tidy_folder(), *folder = test_folder();
  pack(test_path(folder, "live.livp"), NULL, photos, (const char *[]){"a.jpg", NULL});
  pack(test_path(folder, "letter.docx"), NULL, photos, (const char *[]){"z.jpg", NULL});
  write_scene(folder, "misnamed.zip", 9);
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_names(library, "live.livp/a.jpg|misnamed.zip|");
}

static void names_are_only_names(void **state) {
  static const char *const wild[] = {"../up.jpg", "/root.jpg", "./a//b.jpg", "same.jpg", "same.jpg", "a[Q=1].jpg"};
  for (int kind = 0; kind < 2; kind++) {
    const char *folder = test_folder(), *path = test_path(folder, kind ? "a.tar" : "a.zip");
    Packing *packing = start_packing(path, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(wild); i++)
      pack_file(packing, wild[i], write_scene(test_folder(), "a.jpg", i));
    finish_packing(packing);
    g_autoptr(MosaicLibrary) library = open_small(path);
    assert_names(library, "__/up.jpg|a/b.jpg|a[Q=1].jpg|root.jpg|same.jpg|same~4.jpg|");
    assert_int_equal(test_count_files(folder), 1);
  }
}

static void nesting_ends_at_its_limit(void **state) {
  const char *folder = test_folder(), *inner = NULL;
  for (int depth = 4; depth > 0; depth--) {
    g_autofree char *name = g_strdup_printf(depth % 2 ? "%d.zip" : "%d.tgz", depth);
    Packing *packing = start_packing(test_path(folder, name), NULL);
    pack_file(packing, "a.jpg", write_scene(folder, "a.jpg", depth));
    if (inner)
      pack_file(packing, inner, test_path(folder, inner));
    finish_packing(packing);
    inner = g_intern_string(name);
  }
  g_autoptr(MosaicLibrary) library = open_small(test_path(folder, "1.zip"));
  assert_names(library, "2.tgz/3.zip/a.jpg|2.tgz/a.jpg|a.jpg|");
  assert_int_equal(count_skips(library, MOSAIC_SKIP_ARCHIVE_LIMIT), 1);
  mosaic_picture_unref(draw_from_original(library, 0));
}

/* A tar's header that promises 8 GB. */
static void an_archive_that_unpacks_too_far_is_refused(void **state) {
  enum { SIZE = 124, CHECKSUM = 148, BLOCK = 512 };
  const char *folder = tidy_folder();
  g_autoptr(GByteArray) tar =
      g_bytes_unref_to_array(test_read_file(pack(test_path(folder, "a.tar"), NULL, folder, names)));
  g_strlcpy((char *)tar->data + SIZE, "77777777777", 12);
  memset(tar->data + CHECKSUM, ' ', 8);
  int sum = 0;
  for (int i = 0; i < BLOCK; i++)
    sum += tar->data[i];
  g_snprintf((char *)tar->data + CHECKSUM, 8, "%06o", sum);
  assert_refused(test_write_file(folder, "a.tar", tar->data, tar->len), MOSAIC_ERROR_LIMIT, "past the limits");
  g_autoptr(MosaicLibrary) beside = open_small(folder);
  assert_int_equal(mosaic_library_count(beside), 3);
  assert_int_equal(count_skips(beside, MOSAIC_SKIP_ARCHIVE_LIMIT), 1);
}

static void damage_costs_only_its_own_photos(void **state) {
  const char *photos = test_folder(), *const three[] = {"0.jpg", "1.jpg", "2.jpg", NULL};
  for (int i = 0; i < 3; i++)
    test_write_photo(photos, three[i], test_picture_noise(i, 400, 400));
  for (int kind = 0; kind < 4; kind++) {
    const char *folder = test_folder();
    const char *path = pack(test_path(folder, kind < 2 ? "a.zip" : kind == 2 ? "a.tar" : "a.tgz"), NULL, photos, three);
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    if (kind == 0)
      test_flip_byte(path, status.st_size / 2);
    else
      test_truncate(path, status.st_size * 9 / 10);
    write_text(folder, "b.zip", "PK not really");
    g_autoptr(MosaicLibrary) library = open_small(folder);
    assert_int_equal(mosaic_library_count(library), 2);
    assert_int_equal(count_skips(library, MOSAIC_SKIP_DAMAGED), kind == 0 ? 2 : 3);
  }
}

static void a_password_is_named_as_the_cause(void **state) {
  const char *folder = tidy_folder();
  pack(test_path(folder, "a.zip"), "encryption=traditional", folder, (const char *[]){"a.jpg", NULL});
  g_autoptr(MosaicLibrary) library = open_small(folder);
  assert_int_equal(count_skips(library, MOSAIC_SKIP_ENCRYPTED), 1);
}

static void a_saved_library_finds_its_originals_in_an_archive(void **state) {
  const char *root = test_folder(), *old = test_path(root, "old"), *elsewhere = test_folder();
  assert_int_equal(g_mkdir(old, 0700), 0);
  g_autoptr(MosaicLibrary) library = open_small(pack(test_path(old, "a.zip"), NULL, tidy_folder(), names));
  test_save_library(library, old, "a.mil");
  assert_int_equal(g_rename(old, test_path(root, "new")), 0);
  g_autoptr(MosaicLibrary) moved = open_small(test_path(root, "new/a.mil"));
  mosaic_picture_unref(draw_from_original(moved, 1));

  assert_int_equal(g_rename(test_path(root, "new/a.zip"), test_path(elsewhere, "b.zip")), 0);
  int found = 0;
  g_autoptr(MosaicLibrary) located =
      mosaic_library_locate(moved, (const char *[]){elsewhere, NULL}, &found, NULL, NULL);
  assert_int_equal(found, 3);
  mosaic_picture_unref(draw_from_original(located, 1));
}

static void a_changed_archive_is_read_again(void **state) {
  const char *folder = tidy_folder(), *path = test_path(test_folder(), "a.zip");
  mosaic_library_unref(open_small(pack(path, NULL, folder, names)));
  g_autoptr(MosaicLibrary) library = open_small(pack(path, NULL, folder, (const char *[]){"z.jpg", NULL}));
  assert_names(library, "z.jpg|");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_kind_gives_the_tidy_folder),
      cmocka_unit_test(a_folder_opens_its_archives_but_not_its_documents),
      cmocka_unit_test(names_are_only_names),
      cmocka_unit_test(nesting_ends_at_its_limit),
      cmocka_unit_test(an_archive_that_unpacks_too_far_is_refused),
      cmocka_unit_test(damage_costs_only_its_own_photos),
      cmocka_unit_test(a_password_is_named_as_the_cause),
      cmocka_unit_test(a_saved_library_finds_its_originals_in_an_archive),
      cmocka_unit_test(a_changed_archive_is_read_again),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
