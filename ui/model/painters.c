#include "model/painters.h"

#include <math.h>

APP_PAINTER(app_paint_mosaic) {
  MosaicPicture *patch = mosaic_result_draw(subject->result, width, height, region, task, error);
  if (patch && subject->proof)
    mosaic_profile_proof(subject->proof, patch);
  return patch;
}

APP_PAINTER(app_paint_main_picture) {
  const MosaicPicture *picture = mosaic_result_picture(subject->result);
  double across = (double)picture->width / width, down = (double)picture->height / height;
  MosaicPicture *patch = mosaic_picture_new(region.width, region.height, picture->bands);
  mosaic_picture_average(
      picture, (MosaicArea){region.x * across, region.y * down, region.width * across, region.height * down}, patch);
  return patch;
}

APP_PAINTER(app_paint_grid) {
  g_autoptr(MosaicPicture) lines = mosaic_result_draw_outlines(subject->result, width, height, region);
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
  const MosaicPicture *picture = mosaic_result_picture(subject->result);
  double across = (double)width / picture->width, down = (double)height / picture->height;
  MosaicPicture *patch = mosaic_picture_new(region.width, region.height, 4);
  fill(patch, (MosaicArea){0, 0, region.width, region.height}, 0, veil);
  for (int cell = 0; cell < mosaic_result_cell_count(subject->result); cell++) {
    if (mosaic_result_placement(subject->result, cell).photo != subject->photo)
      continue;
    MosaicArea box = mosaic_result_cell_box(subject->result, cell);
    MosaicArea area = {box.x * across - region.x, box.y * down - region.y, box.width * across, box.height * down};
    fill(patch, area, 2, ring);
    fill(patch, area, 0, hole);
  }
  return patch;
}
