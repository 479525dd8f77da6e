#include "render/scenes.h"

#include "formats/png-codec.h"
#include "layout/shape.h"

MosaicLibrary *library_of(MosaicPicture **pictures, int count, int side) {
  const char *folder = test_folder();
  for (int i = 0; i < count; i++) {
    g_autoptr(MosaicPicture) picture = pictures[i];
    g_autoptr(GBytes) png = mosaic_png_encode(picture);
    g_autofree char *path = g_strdup_printf("%s/%03d.png", folder, i);
    assert_true(g_file_set_contents(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), NULL));
  }
  g_autoptr(GError) error = NULL;
  MosaicLibrary *library = mosaic_library_open((const char *[]){folder, NULL},
                                               &(MosaicLibraryOptions){side, .keep_copies = TRUE}, NULL, &error);
  assert_no_error(error);
  return library;
}

MosaicScene scene_new(MosaicPicture *picture, MosaicLibrary *library, const char *shape, MosaicGridOptions options) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicShape) opened = options.shape = mosaic_shape_open(shape, &error);
  assert_no_error(error);
  MosaicGrid *grid = mosaic_grid_new(picture, &options, NULL, &error);
  assert_no_error(error);
  MosaicPlan *plan = mosaic_plan_new(mosaic_grid_cell_count(grid));
  for (int i = 0; i < plan->count; i++)
    plan->placements[i].photo = i % mosaic_library_count(library);
  return (MosaicScene){picture, library, grid, plan, .look = {.background = {0, 0, 0, 255}}};
}

void scene_clear(MosaicScene *scene) {
  mosaic_grid_unref(scene->grid);
  mosaic_plan_unref(scene->plan);
}

MosaicPicture *draw_region(MosaicRenderer *renderer, int width, int height, MosaicRect region) {
  g_autoptr(GError) error = NULL;
  MosaicPicture *picture = mosaic_render(renderer, width, height, region, NULL, &error);
  assert_no_error(error);
  return picture;
}

MosaicPicture *draw(const MosaicScene *scene, int width, int height) {
  g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(scene, NULL);
  return draw_region(renderer, width, height, (MosaicRect){0, 0, width, height});
}
