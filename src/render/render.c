#include "render/canvas.h"

#include "platform/memory.h"

/* Two rows of cells of the largest poster, so that an export in strips decodes each photo once. */
#define TILE_CACHE_BYTES ((gsize)512 << 20)

MosaicRenderer *mosaic_renderer_new(const MosaicScene *scene, MosaicRenderer *previous) {
  g_return_val_if_fail(scene->plan->count == mosaic_grid_cell_count(scene->grid), NULL);
  MosaicRenderer *renderer = g_atomic_rc_box_new0(MosaicRenderer);
  renderer->scene = (MosaicScene){mosaic_picture_ref(scene->picture),
                                  mosaic_library_ref(scene->library),
                                  mosaic_grid_ref(scene->grid),
                                  mosaic_plan_ref(scene->plan),
                                  scene->look,
                                  scene->focus ? mosaic_picture_ref(scene->focus) : NULL};
  MosaicScene before = previous ? previous->scene : (MosaicScene){0};
  renderer->tiles = previous && before.library == scene->library
                        ? mosaic_tile_cache_ref(previous->tiles)
                        : mosaic_tile_cache_new(scene->library, mosaic_memory_budget(TILE_CACHE_BYTES));
  gboolean same_picture = previous && before.picture == scene->picture;
  renderer->pyramid = same_picture ? mosaic_pyramid_ref(previous->pyramid) : mosaic_pyramid_new(scene->picture);
  renderer->guide = same_picture && before.grid == scene->grid ? mosaic_guide_ref(previous->guide)
                                                               : mosaic_guide_new(scene->picture, scene->grid);
  if (!mosaic_grid_silhouette(scene->grid)->is_plain)
    renderer->specks = g_malloc0_n(scene->plan->count, sizeof *renderer->specks);
  renderer->borders = g_new0(MosaicBorders, mosaic_grid_class_count(scene->grid));
  pthread_mutex_init(&renderer->lock, NULL);
  return renderer;
}

static void clear_renderer(gpointer data) {
  MosaicRenderer *renderer = data;
  for (int i = 0; i < mosaic_grid_class_count(renderer->scene.grid); i++) {
    g_clear_pointer(&renderer->borders[i].inner, mosaic_outline_free);
    g_clear_pointer(&renderer->borders[i].outer, mosaic_outline_free);
  }
  g_free(renderer->borders);
  pthread_mutex_destroy(&renderer->lock);
  g_free(renderer->specks);
  mosaic_guide_unref(renderer->guide);
  mosaic_pyramid_unref(renderer->pyramid);
  mosaic_tile_cache_unref(renderer->tiles);
  g_clear_pointer(&renderer->scene.focus, mosaic_picture_unref);
  mosaic_plan_unref(renderer->scene.plan);
  mosaic_grid_unref(renderer->scene.grid);
  mosaic_library_unref(renderer->scene.library);
  mosaic_picture_unref(renderer->scene.picture);
}

void mosaic_renderer_unref(MosaicRenderer *renderer) {
  g_atomic_rc_box_release_full(renderer, clear_renderer);
}

const MosaicScene *mosaic_renderer_scene(const MosaicRenderer *renderer) {
  return &renderer->scene;
}

gboolean mosaic_canvas_paint(MosaicCanvas *canvas, GError **error) {
  return mosaic_grid_silhouette(canvas->grid)->is_plain ? mosaic_paint_rectangles(canvas, error)
                                                        : mosaic_paint_shapes(canvas, error);
}

MosaicPicture *mosaic_render(MosaicRenderer *renderer, int width, int height, MosaicRect region, MosaicTask *task,
                             GError **error) {
  g_return_val_if_fail(region.x >= 0 && region.width > 0 && region.x + region.width <= width, NULL);
  g_return_val_if_fail(region.y >= 0 && region.height > 0 && region.y + region.height <= height, NULL);
  const int side = MOSAIC_BLOCK_SIDE;
  g_autoptr(MosaicPicture) output =
      mosaic_picture_new(region.width, region.height, renderer->scene.look.background[3] == 255 ? 3 : 4);
  g_auto(MosaicCanvas) canvas =
      mosaic_canvas_new(renderer, width, height, MIN(region.width, side) * MIN(region.height, side), task);
  for (int x = 0; x < region.width; x += side)
    for (int y = 0; y < region.height; y += side) {
      mosaic_canvas_begin(
          &canvas, (MosaicRect){region.x + x, region.y + y, MIN(side, region.width - x), MIN(side, region.height - y)});
      if (!mosaic_task_continues(task, error) || !mosaic_canvas_paint(&canvas, error))
        return NULL;
      mosaic_canvas_finish(&canvas, output, region);
    }
  return g_steal_pointer(&output);
}
