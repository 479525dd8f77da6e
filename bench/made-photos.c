#include "made-photos.h"

#include "base/parallel.h"
#include "formats/jpeg-codec.h"

#include <sys/wait.h>
#include <unistd.h>

enum { CAMERA_WIDTH = 4000, CAMERA_HEIGHT = 3000, PATCH = 200 };

typedef struct {
  MosaicLibrary *source;
  const char *folder;
} Inputs;

static MosaicPicture *random_crop(MosaicLibrary *source, GRand *random, int width, int height) {
  int photo = g_rand_int_range(random, 0, mosaic_library_count(source));
  double size = g_rand_double_range(random, 0.4, 1);
  MosaicArea area = {g_rand_double(random) * (1 - size), g_rand_double(random) * (1 - size), size, size};
  return mosaic_library_draw(source, photo, area, width, height, NULL, NULL);
}

static gboolean write_jpeg(const Inputs *inputs, gint64 index, const MosaicPicture *picture, GError **error) {
  g_autoptr(GBytes) jpeg = mosaic_jpeg_encode(picture, 89);
  g_autofree char *path = g_strdup_printf("%s/%06d.jpg", inputs->folder, (int)index);
  return g_file_set_contents_full(path, g_bytes_get_data(jpeg, NULL), (gssize)g_bytes_get_size(jpeg),
                                  G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* A patchwork with grain, so that it is as costly to decode as a camera's photo: about 4 MB. */
static gboolean write_camera_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Inputs *inputs = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(index);
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(CAMERA_WIDTH, CAMERA_HEIGHT, 3);
  g_autoptr(MosaicPicture) grain = test_picture_noise(index, PATCH, PATCH);
  for (int top = 0; top < CAMERA_HEIGHT; top += PATCH)
    for (int left = 0; left < CAMERA_WIDTH; left += PATCH) {
      g_autoptr(MosaicPicture) patch = random_crop(inputs->source, random, PATCH, PATCH);
      for (int y = 0; y < PATCH; y++)
        for (int i = 0; i < PATCH * 3; i++)
          mosaic_picture_at(picture, left, top + y)[i] =
              (7 * mosaic_picture_at(patch, 0, y)[i] + mosaic_picture_at(grain, 0, y)[i]) / 8;
    }
  return write_jpeg(inputs, index, picture, error);
}

static gboolean write_small_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Inputs *inputs = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(index);
  g_autoptr(MosaicPicture) picture = random_crop(inputs->source, random, 40, 32);
  return write_jpeg(inputs, index, picture, error);
}

/* In a process of its own: a child's peak memory starts at its parent's. */
static const char *make_photos(const char *source, int count, MosaicLoopBody write_photo) {
  const char *folder = test_folder();
  int status;
  if (fork() == 0) {
    Inputs inputs = {test_open_library(source, (MosaicLibraryOptions){0}, NULL), folder};
    _exit(!mosaic_parallel_for(NULL, count, write_photo, &inputs, NULL));
  }
  if (wait(&status) < 0 || status != 0)
    g_error("Cannot make photos from %s", source);
  return folder;
}

const char *make_camera_photos(const char *source, int count) {
  return make_photos(source, count, write_camera_photo);
}

const char *make_small_photos(const char *source, int count) {
  return make_photos(source, count, write_small_photo);
}
