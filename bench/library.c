/* Times importing against metapixel-prepare, and opening large libraries. It makes its inputs from any photos, in the
 * temporary folder, and needs 3 GB there.
 *
 *   mosaic-bench-library PHOTOS [import|open] */
#include "support/photos.h"

#include "base/parallel.h"
#include "formats/jpeg-codec.h"
#include "library/pixels.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CAMERA_PHOTOS = 40, CAMERA_WIDTH = 4000, CAMERA_HEIGHT = 3000, PATCH = 200, OPEN_FILES = 64 };

typedef struct {
  MosaicLibrary *source;
  const char *folder;
} Inputs;

typedef struct {
  double wall, cpu, megabytes;
} Cost;

static void limit_files(gpointer data) {
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){OPEN_FILES, OPEN_FILES});
}

static Cost measure(const char *label, const char *const *words) {
  gint64 start = g_get_monotonic_time();
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL;
  GPid child;
  int status;
  struct rusage usage;
  if (!g_spawn_async(NULL, (char **)words, NULL, flags, limit_files, NULL, &child, NULL) ||
      wait4(child, &status, 0, &usage) < 0 || status != 0)
    g_error("%s failed", words[0]);
  Cost cost = {(g_get_monotonic_time() - start) / 1e6,
               usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
               usage.ru_maxrss / 1e3};
  printf("  %-36s %7.2f s  %7.2f s of CPU  %5.0f MB\n", label, cost.wall, cost.cpu, cost.megabytes);
  return cost;
}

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

static void time_import(const char *source) {
  const char *folder = make_photos(source, CAMERA_PHOTOS, write_camera_photo), *mil = test_path(test_folder(), "a.mil");
  const char *const build[] = {MOSAIC_PROGRAM, "library", "build", "-q", folder, "-o", mil, NULL};
  printf("%d JPEGs of 12 megapixels, to squares of 256 pixels, with at most %d open files\n", CAMERA_PHOTOS,
         OPEN_FILES);
  Cost ours = measure("mosaic library build", build);
  measure("again, from the cache", build);
  Cost theirs = measure("metapixel-prepare", (const char *[]){"metapixel-prepare", "--width=256", "--height=256",
                                                              folder, test_folder(), NULL});
  printf("  %.1f times as fast, and %.1f times by CPU\n", theirs.wall / ours.wall, theirs.cpu / ours.cpu);
}

/* What matching needs of a library. */
static void read_previews(const char *path) {
  MosaicLibraryOptions options = {.side = MOSAIC_PREVIEW_SIDE, .keep_copies = TRUE};
  g_autoptr(MosaicLibrary) library = test_open_library(path, options, NULL);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    mosaic_picture_unref(mosaic_library_preview(library, photo, NULL));
}

static void time_opening(const char *source, int count) {
  const char *folder = make_photos(source, count, write_small_photo), *mil = test_path(test_folder(), "a.mil");
  printf("%d small photos\n", count);
  measure("mosaic library build --size 32", (const char *[]){MOSAIC_PROGRAM, "library", "build", "-q", folder, "-o",
                                                             mil, "--size", "32", "--keep-copies", NULL});
  measure("open the .mil, read all previews", (const char *[]){"/proc/self/exe", mil, "previews", NULL});
  measure("the same from the cached folder", (const char *[]){"/proc/self/exe", folder, "previews", NULL});
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fprintf(stderr, "Usage: %s PHOTOS [import|open]\n", argv[0]);
    return 2;
  }
  const char *part = argv[2];
  if (g_strcmp0(part, "previews") == 0) {
    read_previews(argv[1]);
    return 0;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  test_use_own_cache(NULL);
  if (g_strcmp0(part, "open") != 0)
    time_import(argv[1]);
  for (int count = 25000; g_strcmp0(part, "import") != 0 && count <= 100000; count *= 4)
    time_opening(argv[1], count);
  return 0;
}
