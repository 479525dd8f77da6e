/* Finds the tiles of a whole drawing before it is painted, so that each original is decoded once for all of them. */
#include "render/canvas.h"

/* Painting one row through the middle of a cell asks for its tile, exactly as the drawing will. */
static void ask_for_tile(MosaicCanvas *canvas, MosaicArea box) {
  double middle = box.x + box.width / 2;
  int width = (int)CLAMP(box.width, 1, MIN(MOSAIC_BLOCK_SIDE, canvas->width));
  int x = (int)CLAMP(middle - width / 2.0, 0, canvas->width - width);
  int y = (int)CLAMP(box.y + box.height / 2, 0, canvas->height - 1);
  mosaic_canvas_begin(canvas, (MosaicRect){x, y, width, 1});
  mosaic_canvas_paint(canvas, NULL);
}

gboolean mosaic_renderer_read_ahead(MosaicRenderer *renderer, int width, int height, MosaicTask *task, GError **error) {
  enum { ROUNDING = 4 };
  const MosaicScene *scene = &renderer->scene;
  g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(MosaicTileKey));
  g_auto(MosaicCanvas) canvas = mosaic_canvas_new(renderer, width, height, MOSAIC_BLOCK_SIDE, task);
  canvas.wanted = keys;
  for (int cell = 0; cell < scene->plan->count; cell++) {
    MosaicPlacement placement = scene->plan->placements[cell];
    MosaicArea box = mosaic_grid_cell(scene->grid, cell)->box;
    box = (MosaicArea){box.x * canvas.scale_x, box.y * canvas.scale_y, box.width * canvas.scale_x,
                       box.height * canvas.scale_y};
    MosaicDrawRequest about = {placement.crop, (int)box.width + ROUNDING, (int)box.height + ROUNDING, FALSE};
    if (placement.photo != MOSAIC_NO_PHOTO && MAX(about.width, about.height) > MOSAIC_PREVIEW_SIDE &&
        mosaic_library_needs_original(scene->library, placement.photo, about))
      ask_for_tile(&canvas, box);
  }
  return mosaic_tile_cache_read_ahead(renderer->tiles, keys, task, error);
}

void mosaic_renderer_forget_read_ahead(MosaicRenderer *renderer) {
  mosaic_tile_cache_forget_read_ahead(renderer->tiles);
}
