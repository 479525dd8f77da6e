/* Times importing against metapixel-prepare, finding heads, and opening large libraries. It makes its inputs from any
 * photos, in the temporary folder, and needs 3 GB there.
 *
 *   mosaic-bench-library PHOTOS [import|heads|open] */
#include "cost.h"
#include "made-photos.h"

#include <stdio.h>
#include <time.h>

enum { CAMERA_PHOTOS = 40 };

static void time_import(const char *source) {
  const char *folder = make_camera_photos(source, CAMERA_PHOTOS), *mil = test_path(test_folder(), "a.mil");
  const char *const build[] = {MOSAIC_PROGRAM, "library", "build", "-q", folder, "-o", mil, NULL};
  printf("%d JPEGs of 12 megapixels, to squares of 256 pixels, with at most %d open files\n", CAMERA_PHOTOS,
         OPEN_FILES);
  Cost ours = measure("mosaic library build", build);
  measure("again, from the cache", build);
  Cost theirs = measure("metapixel-prepare", (const char *[]){"metapixel-prepare", "--width=256", "--height=256",
                                                              folder, test_folder(), NULL});
  printf("  %.1f times as fast, and %.1f times by CPU\n", theirs.wall / ours.wall, theirs.cpu / ours.cpu);
}

static double processor_milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

/* Each photo is searched at the size at which a library stores a camera's. */
static void time_heads(const char *source) {
  enum { MOST_PHOTOS = 300, WIDTH = MOSAIC_DEFAULT_SIDE * 3 / 2 };
  if (!mosaic_can_find_heads())
    g_error("There is no face model. Run scripts/fetch-model.");
  g_autoptr(MosaicLibrary) library = test_open_library(source, (MosaicLibraryOptions){0}, NULL);
  int count = MIN(mosaic_library_count(library), MOST_PHOTOS);
  double total = 0;
  for (int photo = 0; photo < count; photo++) {
    g_autoptr(MosaicPicture) picture =
        mosaic_library_draw(library, photo, (MosaicArea){0, 0, 1, 1}, WIDTH, MOSAIC_DEFAULT_SIDE, NULL, NULL);
    double start = processor_milliseconds();
    g_array_unref(mosaic_find_heads(picture));
    total += processor_milliseconds() - start;
  }
  printf("Finding heads in %d photos\n  %.1f ms of one core a photo\n", count, total / count);
}

/* What matching needs of a library. */
static void read_previews(const char *path) {
  MosaicLibraryOptions options = {.side = MOSAIC_PREVIEW_SIDE, .keep_copies = TRUE};
  g_autoptr(MosaicLibrary) library = test_open_library(path, options, NULL);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    mosaic_picture_unref(mosaic_library_preview(library, photo, NULL));
}

static void time_opening(const char *source, int count) {
  const char *folder = make_small_photos(source, count), *mil = test_path(test_folder(), "a.mil");
  printf("%d small photos\n", count);
  measure("mosaic library build --size 32", (const char *[]){MOSAIC_PROGRAM, "library", "build", "-q", folder, "-o",
                                                             mil, "--size", "32", "--keep-copies", NULL});
  measure("open the .mil, read all previews", (const char *[]){"/proc/self/exe", mil, "previews", NULL});
  measure("the same from the cached folder", (const char *[]){"/proc/self/exe", folder, "previews", NULL});
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fprintf(stderr, "Usage: %s PHOTOS [import|heads|open]\n", argv[0]);
    return 2;
  }
  const char *part = argv[2];
  if (g_strcmp0(part, "previews") == 0) {
    read_previews(argv[1]);
    return 0;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  test_use_own_cache(NULL);
  if (!part || g_str_equal(part, "import"))
    time_import(argv[1]);
  if (!part || g_str_equal(part, "heads"))
    time_heads(argv[1]);
  for (int count = 25000; (!part || g_str_equal(part, "open")) && count <= 100000; count *= 4)
    time_opening(argv[1], count);
  return 0;
}
