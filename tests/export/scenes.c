#include "export/scenes.h"

#include "formats/png-codec.h"
#include "formats/vips-bridge.h"
#include "settings/paper.h"

enum { PHOTOS = 12, PHOTO_SIDE = 64 };

void write_png(const MosaicPicture *picture, const char *path) {
  g_autoptr(GBytes) png = mosaic_png_encode(picture);
  assert_true(g_file_set_contents(path, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png), NULL));
}

static MosaicLibrary *make_library(void) {
  const char *folder = test_folder();
  for (int i = 0; i < PHOTOS; i++) {
    g_autoptr(MosaicPicture) photo = test_picture_smooth(i + 1, PHOTO_SIDE, PHOTO_SIDE);
    g_autofree char *path = g_strdup_printf("%s/%02d.png", folder, i);
    write_png(photo, path);
  }
  g_autoptr(GError) error = NULL;
  MosaicLibrary *library =
      mosaic_library_open((const char *[]){folder, NULL}, &(MosaicLibraryOptions){.side = PHOTO_SIDE}, NULL, &error);
  assert_no_error(error);
  return library;
}

MosaicRenderer *scene_opaque(void) {
  static MosaicRenderer *renderer;
  if (renderer)
    return renderer;
  g_autoptr(MosaicLibrary) library = make_library();
  g_autoptr(MosaicPicture) picture = test_picture_smooth(0, SCENE_WIDTH, SCENE_HEIGHT);
  g_autoptr(MosaicGrid) grid =
      mosaic_grid_new(picture, &(MosaicGridOptions){.columns = SCENE_COLUMNS, .aspect = 1}, NULL, NULL);
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(mosaic_grid_cell_count(grid));
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int cell = 0; cell < plan->count; cell++)
    plan->placements[cell].photo = g_rand_int_range(random, 0, PHOTOS);
  renderer =
      mosaic_renderer_new(&(MosaicScene){picture, library, grid, plan, .look = {.background = {0, 0, 0, 255}}}, NULL);
  return renderer;
}

MosaicRenderer *scene_clear(void) {
  static MosaicRenderer *renderer;
  if (!renderer) {
    MosaicScene scene = *mosaic_renderer_scene(scene_opaque());
    scene.look = (MosaicLook){.gap = 0.2};
    renderer = mosaic_renderer_new(&scene, scene_opaque());
  }
  return renderer;
}

MosaicPicture *scene_draw(MosaicRenderer *renderer, int whole_width, MosaicRect region) {
  int whole_height = (whole_width * SCENE_HEIGHT + SCENE_WIDTH / 2) / SCENE_WIDTH;
  MosaicPicture *picture = mosaic_render(renderer, whole_width, whole_height, region, NULL, NULL);
  assert_non_null(picture);
  return picture;
}

char *scene_export(MosaicRenderer *renderer, const char *name, MosaicExportOptions options, int threads) {
  char *path = g_build_path("/", test_folder(), name, NULL);
  g_autoptr(GError) error = NULL;
  gboolean saved = mosaic_export(renderer, path, &options, &(MosaicTask){.threads = threads}, &error);
  assert_no_error(error);
  assert_true(saved);
  return path;
}

gboolean scene_summarise(MosaicRenderer *renderer, const char *path, MosaicExportOptions options,
                         MosaicExportSummary *summary, GError **error) {
  const MosaicScene *scene = mosaic_renderer_scene(renderer);
  return mosaic_export_summarise(path, &options, scene->picture, scene->grid, &scene->look, summary, error);
}

MosaicPaper paper(const char *text) {
  MosaicPaper read = {0};
  assert_true(mosaic_paper_parse(text, &read));
  return read;
}

MosaicPicture *read_picture(const char *path) {
  mosaic_vips_start();
  g_autoptr(MosaicVipsImage) image =
      vips_image_new_from_file(path, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_WARNING, NULL);
  MosaicPicture *picture = image ? mosaic_picture_from_vips(image, NULL) : NULL;
  if (!picture)
    fail_msg("cannot read %s: %s", path, vips_error_buffer());
  return picture;
}

double mean_difference(const MosaicPicture *a, const MosaicPicture *b) {
  assert_int_equal(a->width, b->width);
  assert_int_equal(a->height, b->height);
  assert_int_equal(a->bands, b->bands);
  gint64 sum = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(a); i++)
    sum += abs(a->pixels[i] - b->pixels[i]);
  return (double)sum / (double)mosaic_picture_bytes(a);
}

static int by_name(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *describe_entry(const char *path) {
  g_autofree char *contents = NULL;
  gsize length;
  return g_file_get_contents(path, &contents, &length, NULL)
             ? g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)contents, length)
             : describe_folder(path);
}

char *describe_folder(const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  assert_non_null(entries);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_path("/", folder, name, NULL), *description = describe_entry(path);
    g_ptr_array_add(lines, g_strdup_printf("%s (%s)", name, description));
  }
  g_ptr_array_sort(lines, by_name);
  g_ptr_array_add(lines, NULL);
  return g_strjoinv(" ", (char **)lines->pdata);
}
