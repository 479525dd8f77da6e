#include "pipeline/workshop.h"

#include "formats/png-codec.h"

#include <unistd.h>

static void write_bytes(const char *path, const void *bytes, gsize length) {
  g_autofree char *folder = g_path_get_dirname(path);
  assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
  /* GLib 2.74 leaves the end of a longer file. */
  unlink(path);
  assert_true(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

void write_picture(const char *path, MosaicPicture *picture) {
  g_autoptr(GBytes) bytes = mosaic_png_encode(picture);
  write_bytes(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  mosaic_picture_unref(picture);
}

void write_photos(const char *folder, int count) {
  for (int photo = 0; photo < count; photo++) {
    g_autofree char *path = g_strdup_printf("%s/%02d.png", folder, photo);
    write_picture(path, test_picture_smooth(100 + photo, 32, 24));
  }
}

void write_text(const char *path, const char *text) {
  write_bytes(path, text, strlen(text));
}

int enter_workshop(void **state) {
  assert_int_equal(chdir(test_folder()), 0);
  write_picture("main.png", test_picture_smooth(7, MAIN_WIDTH, MAIN_HEIGHT));
  write_photos("photos", PHOTO_COUNT);
  return 0;
}

static GBytes *read_bytes(const char *path) {
  char *contents = NULL;
  gsize length = 0;
  if (!g_file_get_contents(path, &contents, &length, NULL))
    fail_msg("cannot read %s", path);
  return g_bytes_new_take(contents, length);
}

char *read_text(const char *path) {
  g_autoptr(GBytes) bytes = read_bytes(path);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void edit_file(const char *path, const char *old, const char *new) {
  g_autofree char *before = read_text(path);
  g_autoptr(GString) text = g_string_new(before);
  if (g_string_replace(text, old, new, 0) == 0)
    fail_msg("%s does not hold %s", path, old);
  write_text(path, text->str);
}

gboolean same_contents(const char *path, const char *other) {
  g_autoptr(GBytes) bytes = read_bytes(path), other_bytes = read_bytes(other);
  return g_bytes_equal(bytes, other_bytes);
}
