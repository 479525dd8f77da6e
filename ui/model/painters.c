#include "model/painters.h"

#include <math.h>

APP_PAINTER(app_paint_mosaic) {
  return mosaic_render(subject->renderer, width, height, region, task, error);
}

APP_PAINTER(app_paint_main_picture) {
  const MosaicPicture *picture = mosaic_renderer_scene(subject->renderer)->picture;
  double across = (double)picture->width / width, down = (double)picture->height / height;
  MosaicPicture *patch = mosaic_picture_new(region.width, region.height, picture->bands);
  mosaic_picture_average(
      picture, (MosaicArea){region.x * across, region.y * down, region.width * across, region.height * down}, patch);
  return patch;
}

APP_PAINTER(app_paint_grid) {
  const MosaicGrid *grid = mosaic_renderer_scene(subject->renderer)->grid;
  g_autoptr(MosaicPicture) lines = mosaic_render_grid_lines(grid, width, height, region);
  MosaicPicture *patch = mosaic_picture_new(region.width, region.height, 4);
  for (gsize i = 0; i < mosaic_picture_bytes(lines); i++)
    memcpy(patch->pixels + 4 * i, (guint8[]){255, 255, 255, lines->pixels[i] * 3 / 4}, 4);
  return patch;
}

static void fill(MosaicPicture *patch, MosaicArea area, double margin, const guint8 colour[4]) {
  int right = MIN(lround(area.x + area.width + margin), patch->width);
  int bottom = MIN(lround(area.y + area.height + margin), patch->height);
  for (int y = MAX(lround(area.y - margin), 0); y < bottom; y++)
    for (int x = MAX(lround(area.x - margin), 0); x < right; x++)
      memcpy(mosaic_picture_at(patch, x, y), colour, 4);
}

APP_PAINTER(app_paint_uses) {
  static const guint8 veil[] = {0, 0, 0, 160}, ring[] = {248, 228, 92, 255}, hole[] = {0, 0, 0, 0};
  const MosaicScene *scene = mosaic_renderer_scene(subject->renderer);
  double across = (double)width / scene->picture->width, down = (double)height / scene->picture->height;
  MosaicPicture *patch = mosaic_picture_new(region.width, region.height, 4);
  fill(patch, (MosaicArea){0, 0, region.width, region.height}, 0, veil);
  for (int cell = 0; cell < scene->plan->count; cell++) {
    if (scene->plan->placements[cell].photo != subject->photo)
      continue;
    MosaicArea box = mosaic_grid_box(scene->grid, mosaic_grid_cells(scene->grid)[cell]);
    MosaicArea area = {box.x * across - region.x, box.y * down - region.y, box.width * across, box.height * down};
    fill(patch, area, 2, ring);
    fill(patch, area, 0, hole);
  }
  return patch;
}
