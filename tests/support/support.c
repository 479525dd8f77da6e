#include "support/support.h"

#include "platform/files.h"

#include <math.h>
#include <stdio.h>

/* MOSAIC_TEST_CASES is a pattern, such as *thread*, for the cases to run. */
__attribute__((constructor)) static void choose_cases(void) {
  cmocka_set_test_filter(g_getenv("MOSAIC_TEST_CASES"));
}

char *test_data_path(const char *relative) {
  const char *root = g_getenv("MOSAIC_TEST_DATA");
  if (!root || !g_file_test(root, G_FILE_TEST_IS_DIR)) {
    print_message("Skipped: MOSAIC_TEST_DATA does not name the folder of test data.\n");
    skip();
  }
  return mosaic_use_slashes(g_build_filename(root, relative, NULL));
}

static GPtrArray *folders;

static void remove_folders(void) {
  for (guint i = 0; i < folders->len; i++)
    mosaic_remove_tree(folders->pdata[i]);
}

const char *test_folder(void) {
  if (!folders) {
    folders = g_ptr_array_new();
    atexit(remove_folders);
  }
  char *folder = g_dir_make_tmp("mosaic-test-XXXXXX", NULL);
  assert_non_null(folder);
  g_ptr_array_add(folders, mosaic_use_slashes(folder));
  return folder;
}

MosaicPicture *test_picture_smooth(guint32 seed, int width, int height) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  MosaicPicture *picture = mosaic_picture_new(width, height, 3);
  for (int band = 0; band < 3; band++) {
    double base = g_rand_double_range(random, 20, 235), swing = g_rand_double_range(random, 0, 70);
    double across = g_rand_double_range(random, -7, 7) / width, down = g_rand_double_range(random, -7, 7) / height;
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++) {
        double value = base + swing * sin(x * across + y * down + seed) + g_rand_int_range(random, -4, 5);
        mosaic_picture_at(picture, x, y)[band] = (guint8)CLAMP(value, 0, 255);
      }
  }
  return picture;
}

MosaicPicture *test_picture_noise(guint32 seed, int width, int height) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  MosaicPicture *picture = mosaic_picture_new(width, height, 3);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = (guint8)g_rand_int(random);
  return picture;
}

MosaicPicture *test_picture_flat(int width, int height, guint8 red, guint8 green, guint8 blue) {
  const guint8 colour[3] = {red, green, blue};
  MosaicPicture *picture = mosaic_picture_new(width, height, 3);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = colour[i % 3];
  return picture;
}

void assert_no_error(const GError *error) {
  if (error)
    fail_msg("unexpected error: %s", error->message);
}

void assert_error(const GError *error, MosaicError code, const char *part_of_message) {
  if (!error)
    fail_msg("no error, where one about \"%s\" was due", part_of_message);
  else if (!g_error_matches(error, MOSAIC_ERROR, (int)code) || !strstr(error->message, part_of_message))
    fail_msg("got error %d \"%s\", not %d with \"%s\"", error->code, error->message, code, part_of_message);
}
