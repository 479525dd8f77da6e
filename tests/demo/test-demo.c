#include "support/support.h"

#include "demo/demo.h"
#include "library/decode.h"

#include <glib/gstdio.h>

static int paint_sample(void **state) {
  char *folder = g_build_path("/", test_folder(), "new", "a[Q=1]", NULL);
  *state = folder;
  return !mosaic_demo_write(folder, NULL, NULL);
}

static int free_folder_name(void **state) {
  g_free(*state);
  return 0;
}

static GBytes *read_file(const char *path) {
  char *bytes = NULL;
  gsize length = 0;
  assert_true(g_file_get_contents(path, &bytes, &length, NULL));
  return g_bytes_new_take(bytes, length);
}

/* Which third of each of red, green and blue the photo's mean colour lies in: 0 … 26. */
static int colour_class(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicPicture) photo = mosaic_picture_load(path, NULL, &error);
  g_autoptr(MosaicPicture) mean = mosaic_picture_new(1, 1, 3);
  assert_no_error(error);
  mosaic_picture_average(photo, (MosaicArea){0, 0, photo->width, photo->height}, mean);
  return mean->pixels[0] / 86 * 9 + mean->pixels[1] / 86 * 3 + mean->pixels[2] / 86;
}

static void photos_differ_and_cover_the_colours(void **state) {
  g_autofree char *photos = g_build_path("/", *state, MOSAIC_DEMO_PHOTOS, NULL);
  g_autoptr(GDir) listing = g_dir_open(photos, 0, NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  guint32 classes = 0;
  for (const char *name; (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_path("/", photos, name, NULL);
    g_hash_table_add(seen, read_file(path));
    classes |= 1U << colour_class(path);
  }
  assert_int_equal(g_hash_table_size(seen), MOSAIC_DEMO_PHOTO_COUNT);
  assert_in_range(__builtin_popcount(classes), 24, 27);
}

static void restores_what_is_missing_and_replaces_nothing(void **state) {
  g_autofree char *picture = g_build_path("/", *state, MOSAIC_DEMO_PICTURE, NULL);
  g_autofree char *photo = g_build_path("/", *state, MOSAIC_DEMO_PHOTOS, "001-flower.jpg", NULL);
  g_autoptr(GBytes) before = read_file(photo);
  assert_int_equal(g_remove(photo), 0);
  assert_true(g_file_set_contents(picture, "mine", -1, NULL));

  assert_true(mosaic_demo_write(*state, &(MosaicTask){.threads = 1}, NULL));
  g_autoptr(GBytes) after = read_file(photo), kept = read_file(picture);
  assert_true(g_bytes_equal(before, after));
  assert_int_equal(g_bytes_get_size(kept), strlen("mine"));
}

static void a_file_in_place_of_the_folder_is_named(void **state) {
  g_autofree char *picture = g_build_path("/", *state, MOSAIC_DEMO_PICTURE, NULL);
  g_autoptr(GError) error = NULL;
  assert_false(mosaic_demo_write(picture, NULL, &error));
  assert_error(error, MOSAIC_ERROR_OUTPUT, MOSAIC_DEMO_PICTURE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(photos_differ_and_cover_the_colours),
      cmocka_unit_test(restores_what_is_missing_and_replaces_nothing),
      cmocka_unit_test(a_file_in_place_of_the_folder_is_named),
  };
  return cmocka_run_group_tests(tests, paint_sample, free_folder_name);
}
