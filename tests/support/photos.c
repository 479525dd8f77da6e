#include "support/photos.h"

#include "formats/jpeg-codec.h"
#include "formats/png-codec.h"
#include "library/pixels.h"
#include "platform/files.h"

#include <fcntl.h>
#include <unistd.h>

int test_use_own_cache(void **state) {
  return !g_setenv("XDG_CACHE_HOME", test_folder(), TRUE) || !g_setenv("XDG_STATE_HOME", test_folder(), TRUE);
}

void test_need_face_model(void) {
  if (mosaic_can_find_heads())
    return;
  print_message("Skipped: there is no face model. Run scripts/fetch-model.\n");
  skip();
}

const char *test_path(const char *folder, const char *name) {
  g_autofree char *path = g_build_path("/", folder, name, NULL);
  return g_intern_string(path);
}

const char *test_write_file(const char *folder, const char *name, const void *bytes, gsize length) {
  const char *path = test_path(folder, name);
  g_autofree char *parent = g_path_get_dirname(path);
  assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
  assert_true(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

const char *test_write_photo(const char *folder, const char *name, MosaicPicture *picture) {
  g_autoptr(GBytes) bytes =
      g_str_has_suffix(name, ".png") ? mosaic_png_encode(picture) : mosaic_jpeg_encode(picture, 92);
  mosaic_picture_unref(picture);
  return test_write_file(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

GBytes *test_read_file(const char *path) {
  char *bytes;
  gsize length;
  assert_true(g_file_get_contents(path, &bytes, &length, NULL));
  return g_bytes_new_take(bytes, length);
}

void test_flip_byte(const char *path, gint64 offset) {
  int descriptor = mosaic_open(path, O_RDWR, 0);
  guint8 byte = 0;
  assert_int_equal(mosaic_read_at(descriptor, &byte, 1, offset), 1);
  byte = ~byte;
  assert_int_equal(mosaic_write_at(descriptor, &byte, 1, offset), 1);
  close(descriptor);
}

int test_count_files(const char *folder) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  int count = 0;
  while (listing && g_dir_read_name(listing))
    count++;
  return count;
}

MosaicPicture *test_picture_scene(guint32 seed, int width, int height) {
  g_autoptr(MosaicPicture) blobs = test_picture_noise(seed, 9, 7);
  return mosaic_picture_resample(blobs, mosaic_picture_area(blobs, MOSAIC_WHOLE_AREA), width, height);
}

const char *test_folder_of_scenes(int count, int width, int height) {
  const char *folder = test_folder();
  for (int i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf("%d.jpg", i);
    test_write_photo(folder, name, test_picture_scene(i, width, height));
  }
  return folder;
}

double test_difference(const MosaicPicture *picture, const MosaicPicture *other) {
  assert_int_equal(picture->width, other->width);
  assert_int_equal(mosaic_picture_bytes(picture), mosaic_picture_bytes(other));
  double sum = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    sum += abs(picture->pixels[i] - other->pixels[i]);
  return sum / mosaic_picture_bytes(picture);
}

static void note_progress(const char *stage, gint64 done, gint64 total, gpointer data) {
  TestListener *listener = data;
  if (!g_str_equal(stage, "Preparing photos"))
    return;
  listener->prepared = (int)total;
  if (listener->cancel_after && done == listener->cancel_after)
    g_cancellable_cancel(listener->task.cancellable);
  else if (listener->cancel_after)
    g_usleep(G_USEC_PER_SEC / 25); /* so that the next step is reported too */
}

static void note_warning(MosaicNotice kind, const char *message, gpointer data) {
  TestListener *listener = data;
  if (kind != MOSAIC_NOTICE_WARNING)
    return;
  listener->warnings++;
  g_strlcpy(listener->warning, message, sizeof listener->warning);
}

MosaicTask *test_listen(TestListener *listener) {
  *listener = (TestListener){.task = {.progress = note_progress, .notice = note_warning, .data = listener}};
  return &listener->task;
}

MosaicLibrary *test_open_library(const char *path, MosaicLibraryOptions options, MosaicTask *task) {
  g_autoptr(GError) error = NULL;
  MosaicLibrary *library = mosaic_library_open((const char *[]){path, NULL}, &options, task, &error);
  assert_no_error(error);
  return library;
}

const char *test_save_library(MosaicLibrary *library, const char *folder, const char *name) {
  g_autoptr(GError) error = NULL;
  mosaic_library_save(library, test_path(folder, name), NULL, &error);
  assert_no_error(error);
  return test_path(folder, name);
}

void assert_same_tiles(MosaicLibrary *library, MosaicLibrary *other) {
  assert_int_equal(mosaic_library_count(library), mosaic_library_count(other));
  for (int i = 0; i < 2 * mosaic_library_count(library); i++) {
    MosaicPicture *(*read)(MosaicLibrary *, int, GError **) = i % 2 ? mosaic_library_stored : mosaic_library_preview;
    g_autoptr(MosaicPicture) picture = read(library, i / 2, NULL), same = read(other, i / 2, NULL);
    assert_true(picture && same && test_difference(picture, same) == 0);
  }
}
