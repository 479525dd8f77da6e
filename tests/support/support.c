#include "support/support.h"

#include "platform/files.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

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
  return mosaic_use_slashes(g_build_path("/", root, relative, NULL));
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

static void need(gboolean is_there, const char *what) {
  if (is_there)
    return;
  print_message("Skipped: this system has no %s.\n", what);
  skip();
}

void test_make_link(const char *target, const char *path) {
  g_autoptr(GFile) link = g_file_new_for_path(path);
  g_autoptr(GError) error = NULL;
  g_file_make_symbolic_link(link, target, NULL, &error);
  need(!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED), "symbolic links");
  assert_no_error(error);
}

void test_make_pipe(const char *path) {
  g_autoptr(GSubprocess) program = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "mkfifo", path, NULL);
  need(program != NULL, "pipes among its files");
  assert_true(g_subprocess_wait_check(program, NULL, NULL));
}

void test_need_any_names(void) {
  need(G_DIR_SEPARATOR == '/', "file names of any bytes");
}

void test_truncate(const char *path, gint64 length) {
  int descriptor = mosaic_open(path, O_RDWR, 0);
  assert_int_equal(ftruncate(descriptor, length), 0);
  close(descriptor);
}

guint8 *test_search(const void *bytes, gsize length, const void *part, gsize part_length) {
  for (gsize i = 0; i + part_length <= length; i++)
    if (memcmp((const guint8 *)bytes + i, part, part_length) == 0)
      return (guint8 *)bytes + i;
  return NULL;
}
