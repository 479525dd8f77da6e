/* A library and its originals: edited, offline, moved, and on another user's computer. */
#include "support/photos.h"

#include "library/pixels.h"
#include "library/variants.h"
#include "sources/state.h"

#include <glib/gstdio.h>

static const MosaicLibraryOptions options = {.side = 72};

static MosaicLibrary *open_path(const char *path) {
  return test_open_library(path, options, NULL);
}

static const char *build(const char *photos, const char *folder) {
  g_autoptr(MosaicLibrary) library = open_path(photos);
  return test_save_library(library, folder, "a.mil");
}

/* As on another user's computer. */
static void forget_state(void) {
  g_autofree char *state = mosaic_state_path(".", NULL), *folder = g_path_get_dirname(state);
  assert_int_equal(g_rename(folder, test_path(test_folder(), "forgotten")), 0);
}

static void move(const char *root, const char *from, const char *to) {
  assert_int_equal(g_rename(test_path(root, from), test_path(root, to)), 0);
}

static gboolean file_holds(const char *path, const char *text) {
  g_autoptr(GBytes) bytes = test_read_file(path);
  g_autoptr(GByteArray) wide = g_byte_array_new();
  for (const char *letter = text; *letter; letter++)
    g_byte_array_append(wide, (guint8[]){0, *letter}, 2);
  gsize length;
  const void *contents = g_bytes_get_data(bytes, &length);
  return test_search(contents, length, text, strlen(text)) || test_search(contents, length, wide->data, wide->len);
}

static void assert_photo(const char *mil, const char *name, const char *path) {
  g_autoptr(MosaicLibrary) library = open_path(mil);
  assert_string_equal(mosaic_library_photo(library, 0)->name, name);
  assert_string_equal(mosaic_library_photo(library, 0)->path ?: "none", path ?: "none");
}

static void a_library_names_no_folder_and_still_finds_its_originals(void **state) {
  const char *root = test_folder();
  const char *photo = test_write_photo(root, "alice/Pictures/Divorce/a.jpg", test_picture_scene(1, 90, 80));
  const char *outside = build(test_path(root, "alice/Pictures"), test_folder());
  const char *above = build(test_path(root, "alice/Pictures"), test_path(root, "alice"));
  const char *const secrets[] = {"alice", "Pictures", "Divorce", root, strrchr(root, '/') + 1};
  for (gsize i = 0; i < G_N_ELEMENTS(secrets); i++)
    assert_false(file_holds(outside, secrets[i]) || file_holds(above, secrets[i]));
  assert_true(file_holds(outside, "a.jpg"));
  assert_photo(outside, "Divorce/a.jpg", photo);
  assert_photo(above, "Divorce/a.jpg", photo);

  forget_state();
  move(root, "alice", "bob");
  assert_photo(outside, "a.jpg", NULL);
  assert_photo(test_path(root, "bob/a.mil"), "Divorce/a.jpg", test_path(root, "bob/Pictures/Divorce/a.jpg"));
}

static void libraries_of_the_same_content_keep_their_own_originals(void **state) {
  const char *one = test_folder_of_scenes(1, 90, 80), *other = test_folder_of_scenes(1, 90, 80);
  const char *first = build(one, test_folder()), *second = build(other, test_folder());
  assert_photo(first, "0.jpg", test_path(one, "0.jpg"));
  assert_photo(second, "0.jpg", test_path(other, "0.jpg"));
}

static void a_library_is_shown_where_its_originals_are(void **state) {
  const char *mil = build(test_folder_of_scenes(4, 90, 80), test_folder()), *elsewhere = test_folder();
  forget_state();
  const char *const paths[] = {test_write_photo(elsewhere, "b/0.jpg", test_picture_scene(0, 90, 80)),
                               test_write_photo(elsewhere, "renamed.jpg", test_picture_scene(1, 90, 80)),
                               test_path(elsewhere, "2.jpg"), "none"};
  test_write_photo(elsewhere, "a/0.jpg", test_picture_scene(10, 90, 80));
  test_write_photo(elsewhere, "saved-again.png", test_picture_scene(2, 90, 80));
  move(elsewhere, "saved-again.png", "2.jpg");
  test_write_photo(elsewhere, "3.jpg", test_picture_scene(13, 90, 80));
  g_autoptr(MosaicLibrary) library = open_path(mil);
  int found;
  g_autoptr(MosaicLibrary) located =
      mosaic_library_locate(library, (const char *[]){elsewhere, NULL}, &found, NULL, NULL);
  assert_int_equal(found, 3);
  g_autoptr(MosaicLibrary) saved = open_path(test_save_library(located, test_folder(), "a.mil"));
  for (int photo = 0; photo < 4; photo++)
    assert_string_equal(mosaic_library_photo(saved, photo)->path ?: "none", paths[photo]);
}

static const MosaicArea right_half = {0.5, 0, 0.5, 1};

/* Its left half is red, but for a strip, and has been cropped away. */
static MosaicLibrary *cropped_by_hand(const char *folder) {
  MosaicPicture *picture = test_picture_flat(200, 100, 0, 90, 200);
  for (int y = 0; y < 100; y++)
    for (int x = 0; x < 95; x++)
      memcpy(mosaic_picture_at(picture, x, y), (guint8[]){255, 0, 0}, 3);
  g_autoptr(MosaicLibrary) library = open_path(test_write_photo(folder, "a.jpg", picture));
  return mosaic_library_crop(library, 0, &right_half, NULL, NULL);
}

static int most_red(MosaicPicture *picture) {
  int most = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i += 3)
    most = MAX(most, picture->pixels[i]);
  mosaic_picture_unref(picture);
  return most;
}

static gboolean shows_red(MosaicLibrary *library) {
  return most_red(mosaic_library_overview(library, 0, NULL)) > 40 ||
         most_red(mosaic_library_draw(library, 0, MOSAIC_WHOLE_AREA, 140, 70, NULL, NULL)) > 40;
}

static void what_was_cropped_away_stays_with_the_maker(void **state) {
  const char *photos = test_folder();
  g_autoptr(MosaicLibrary) made = cropped_by_hand(photos);
  const char *mil = test_save_library(made, test_folder(), "a.mil");
  move(photos, "a.jpg", "hidden.jpg");
  g_autoptr(MosaicLibrary) at_home = open_path(mil), undone = mosaic_library_crop(at_home, 0, NULL, NULL, NULL);
  g_autoptr(MosaicPicture) before = mosaic_library_draw(made, 0, MOSAIC_WHOLE_AREA, 140, 70, NULL, NULL);
  g_autoptr(MosaicPicture) after = mosaic_library_draw(at_home, 0, MOSAIC_WHOLE_AREA, 140, 70, NULL, NULL);
  assert_true(test_difference(before, after) == 0 && shows_red(undone));

  forget_state();
  g_autoptr(MosaicLibrary) given = open_path(mil);
  assert_false(shows_red(given));
  assert_same_tiles(given, made);
  MosaicArea wide = mosaic_variant_area(mosaic_library_photo(given, 0), 0, (MosaicFraming){2, FALSE});
  assert_true(wide.x == 0.5 && wide.width == 0.5 && wide.height == 0.5);

  g_autoptr(GError) error = NULL;
  assert_null(mosaic_library_crop(given, 0, NULL, NULL, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "library locate");
  g_autoptr(MosaicLibrary) closer = mosaic_library_crop(given, 0, &(MosaicArea){0.75, 0.5, 0.25, 0.5}, NULL, NULL);
  g_autoptr(MosaicLibrary) smaller = mosaic_library_restyle(closer, 40, MOSAIC_CROP_ENTROPY, NULL, NULL);
  g_autoptr(MosaicLibrary) saved = open_path(test_save_library(smaller, test_folder(), "b.mil"));
  g_autoptr(MosaicPicture) square = mosaic_library_stored(saved, 0, NULL), blue = test_picture_flat(40, 40, 0, 90, 200);
  assert_true(mosaic_library_photo(saved, 0)->crop.x == 0.75 && test_difference(square, blue) < 2);

  int found;
  g_autoptr(MosaicLibrary) located = mosaic_library_locate(saved, (const char *[]){photos, NULL}, &found, NULL, NULL);
  assert_true(shows_red(located));
}

static void the_only_copy_of_what_was_cropped_away_is_never_lost(void **state) {
  const char *photos = test_folder(), *folder = test_folder();
  g_autoptr(MosaicLibrary) made = cropped_by_hand(photos);
  test_save_library(made, folder, "a.mil");
  forget_state();
  test_write_file(g_get_user_state_dir(), "mosaic", "in the way", 10);
  TestListener listener;
  assert_true(mosaic_library_save(made, test_path(folder, "b.mil"), test_listen(&listener), NULL));
  assert_non_null(strstr(listener.warning, "XDG_STATE_HOME"));
  move(photos, "a.jpg", "hidden.jpg");
  assert_false(mosaic_library_save(made, test_path(folder, "c.mil"), NULL, NULL));
  assert_int_equal(test_count_files(folder), 2);
  forget_state();
}

static void photos_enlarged_while_offline_are_restored(void **state) {
  const char *root = test_folder(), *photos = test_path(root, "photos");
  test_write_photo(photos, "wide.jpg", test_picture_noise(1, 400, 300));
  test_write_photo(photos, "square.jpg", test_picture_noise(2, 300, 300));
  g_autoptr(MosaicLibrary) small = open_path(build(photos, test_folder()));
  g_autoptr(MosaicLibrary) due = test_open_library(photos, (MosaicLibraryOptions){.side = 300}, NULL);
  move(root, "photos", "offline");
  g_autoptr(MosaicLibrary) enlarged = mosaic_library_restyle(small, 300, MOSAIC_CROP_CENTRE, NULL, NULL);
  g_autoptr(MosaicLibrary) saved = open_path(test_save_library(enlarged, test_folder(), "a.mil"));
  g_autoptr(MosaicLibrary) still_offline = mosaic_library_restyle(saved, 300, MOSAIC_CROP_CENTRE, NULL, NULL);
  assert_same_tiles(still_offline, saved);
  move(root, "offline", "photos");
  for (int photo = 0; photo < 2; photo++) {
    MosaicArea crop = mosaic_library_photo(due, photo)->crop;
    g_autoptr(MosaicPicture) drawn = mosaic_library_draw(saved, photo, crop, 300, 300, NULL, NULL);
    g_autoptr(MosaicPicture) sharp = mosaic_library_draw(due, photo, crop, 300, 300, NULL, NULL);
    assert_true(test_difference(drawn, sharp) < 10);
  }
  g_autoptr(MosaicLibrary) restored = mosaic_library_restyle(still_offline, 300, MOSAIC_CROP_CENTRE, NULL, NULL);
  assert_same_tiles(restored, due);
}

static MosaicPicture *brightened_scene(guint32 seed) {
  MosaicPicture *picture = test_picture_scene(seed, 200, 100);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = 30 + picture->pixels[i] * 7 / 8;
  return picture;
}

static void an_edited_photo_takes_the_place_of_its_earlier_self(void **state) {
  const char *photos = test_folder_of_scenes(3, 200, 100);
  g_autoptr(MosaicLibrary) first = open_path(photos), cropped = mosaic_library_crop(first, 1, &right_half, NULL, NULL);
  const char *mil = test_save_library(cropped, test_folder(), "a.mil");
  test_write_photo(photos, "1.jpg", brightened_scene(1));
  test_write_photo(photos, "2.jpg", test_picture_scene(20, 200, 100));
  g_autoptr(MosaicLibrary) now = open_path(photos);
  g_autoptr(MosaicLibrary) added = mosaic_library_add(cropped, (const char *[]){photos, NULL}, NULL, NULL);
  g_autoptr(MosaicLibrary) merged = mosaic_library_open((const char *[]){photos, mil, NULL}, &options, NULL, NULL);
  MosaicLibrary *const results[] = {added, merged};
  for (gsize i = 0; i < G_N_ELEMENTS(results); i++) {
    const MosaicPhoto *edited = mosaic_library_photo(results[i], 1);
    assert_int_equal(mosaic_library_count(results[i]), 4);
    assert_true(edited->id == mosaic_library_photo(now, 1)->id && edited->cropped_by_hand && edited->crop.x == 0.5);
    /* The picture that was overwritten by another stays, without an original. */
    for (int photo = 2; photo < 4; photo++) {
      const MosaicPhoto *other = mosaic_library_photo(results[i], photo);
      assert_int_equal(other->path != NULL, other->id == mosaic_library_photo(now, 2)->id);
    }
  }
}

static void crops_by_hand_follow_their_photos_into_a_new_library(void **state) {
  g_autoptr(MosaicLibrary) earlier = open_path(test_folder_of_scenes(3, 200, 100));
  for (int photo = 0; photo < 3; photo++) {
    g_autoptr(MosaicLibrary) before = earlier;
    earlier = mosaic_library_crop(before, photo, &right_half, NULL, NULL);
  }
  const char *photos = test_folder();
  test_write_photo(photos, "0 renamed.jpg", test_picture_scene(0, 200, 100));
  test_write_photo(photos, "1.jpg", brightened_scene(1));
  test_write_photo(photos, "2.jpg", test_picture_scene(20, 200, 100));
  g_autoptr(MosaicLibrary) built = open_path(photos),
                           cropped = mosaic_library_with_crops_of(built, earlier, NULL, NULL);
  for (int photo = 0; photo < 3; photo++)
    assert_int_equal(mosaic_library_photo(cropped, photo)->crop.x == 0.5, photo < 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_library_names_no_folder_and_still_finds_its_originals),
      cmocka_unit_test(libraries_of_the_same_content_keep_their_own_originals),
      cmocka_unit_test(a_library_is_shown_where_its_originals_are),
      cmocka_unit_test(what_was_cropped_away_stays_with_the_maker),
      cmocka_unit_test(the_only_copy_of_what_was_cropped_away_is_never_lost),
      cmocka_unit_test(photos_enlarged_while_offline_are_restored),
      cmocka_unit_test(an_edited_photo_takes_the_place_of_its_earlier_self),
      cmocka_unit_test(crops_by_hand_follow_their_photos_into_a_new_library),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
