#include "export/drawing.h"

#include "base/parallel.h"
#include "base/stretch.h"
#include "library/pixels.h"

#include <math.h>

#define MOST_INK_PIXELS 16e6

static MosaicPicture *draw_ink(const MosaicSheet *sheet) {
  MosaicRect box = sheet->caption_box;
  if (box.width <= 0 || box.height <= 0)
    return NULL;
  double scale = MIN(1, sqrt(MOST_INK_PIXELS / box.width / box.height));
  int width = (int)ceil(box.width * scale), height = (int)ceil(box.height * scale);
  return mosaic_lettering_draw(sheet->caption, width, height, (MosaicArea){0, 0, width, height});
}

MosaicDrawing mosaic_drawing_new(MosaicRenderer *renderer, const MosaicSheet *sheet) {
  return (MosaicDrawing){renderer, *sheet, draw_ink(sheet)};
}

MosaicDrawing mosaic_drawing_scaled(const MosaicDrawing *drawing, double factor) {
  MosaicSheet sheet = mosaic_sheet_scaled(&drawing->sheet, factor);
  return mosaic_drawing_new(drawing->renderer, &sheet);
}

void mosaic_drawing_clear(MosaicDrawing *drawing) {
  g_clear_pointer(&drawing->ink, mosaic_picture_unref);
}

/* Of no size if they have nothing in common. */
static MosaicRect overlap(MosaicRect first, MosaicRect second) {
  int left = MAX(first.x, second.x), right = MIN(first.x + first.width, second.x + second.width);
  int top = MAX(first.y, second.y), bottom = MIN(first.y + first.height, second.y + second.height);
  return left < right && top < bottom ? (MosaicRect){left, top, right - left, bottom - top} : (MosaicRect){0};
}

static MosaicRect within(MosaicRect rect, MosaicRect frame) {
  return (MosaicRect){rect.x - frame.x, rect.y - frame.y, rect.width, rect.height};
}

static MosaicPicture *plain_picture(MosaicRect region, int bands, const guint8 *colour) {
  MosaicPicture *picture = mosaic_picture_new(region.width, region.height, bands);
  for (int x = 0; x < region.width; x++)
    memcpy(mosaic_picture_at(picture, x, 0), colour, bands);
  for (int y = 1; y < region.height; y++)
    memcpy(mosaic_picture_at(picture, 0, y), picture->pixels, (gsize)region.width * bands);
  return picture;
}

/* Lays `colour` over a pixel, which may have an alpha of its own. */
static void lay_over(guint8 *pixel, int bands, const guint8 *colour, int alpha) {
  int above = 255 * alpha, below = (bands == 4 ? pixel[3] : 255) * (255 - alpha), both = above + below;
  for (int band = 0; alpha > 0 && band < 3; band++)
    pixel[band] = (colour[band] * above + pixel[band] * below + both / 2) / both;
  if (bands == 4)
    pixel[3] = (both + 127) / 255;
}

const guint8 *mosaic_caption_colour(const guint8 background[4]) {
  static const guint8 dark[] = {32, 32, 32}, light[] = {240, 240, 240};
  return background[3] >= 128 && mosaic_luma(background) < 128 ? light : dark;
}

static void draw_caption(const MosaicDrawing *drawing, MosaicRect region, MosaicPicture *picture) {
  MosaicRect box = drawing->sheet.caption_box, part = overlap(box, region);
  if (part.width == 0)
    return;
  g_autoptr(MosaicPicture) ink = mosaic_picture_new(part.width, part.height, 1);
  mosaic_stretch(drawing->ink, box.width, box.height, within(part, box), ink->pixels);
  const guint8 *colour = mosaic_caption_colour(mosaic_renderer_scene(drawing->renderer)->look.background);
  part = within(part, region);
  for (int y = 0; y < part.height; y++)
    for (int x = 0; x < part.width; x++)
      lay_over(mosaic_picture_at(picture, part.x + x, part.y + y), picture->bands, colour,
               *mosaic_picture_at(ink, x, y));
}

MosaicPicture *mosaic_drawing_draw(const MosaicDrawing *drawing, MosaicRect region, MosaicTask *task, GError **error) {
  const MosaicSheet *sheet = &drawing->sheet;
  MosaicRect part = overlap(sheet->inside, region);
  g_autoptr(MosaicPicture) mosaic = NULL;
  if (part.width > 0) {
    mosaic = mosaic_render(drawing->renderer, sheet->whole.width, sheet->whole.height, within(part, sheet->whole), task,
                           error);
    if (!mosaic || (part.width == region.width && part.height == region.height))
      return g_steal_pointer(&mosaic);
  }
  MosaicPicture *picture =
      plain_picture(region, sheet->bands, mosaic_renderer_scene(drawing->renderer)->look.background);
  for (int y = 0; mosaic && y < part.height; y++)
    memcpy(mosaic_picture_at(picture, part.x - region.x, part.y - region.y + y), mosaic_picture_at(mosaic, 0, y),
           (gsize)part.width * sheet->bands);
  draw_caption(drawing, region, picture);
  return picture;
}

enum { BLOCK_SIDE = 512 };

typedef struct {
  const MosaicDrawing *drawing;
  MosaicRect region, on_sheet;
  int blocks_across;
  MosaicPicture *picture;
  MosaicTask *task;
} Flattening;

static gboolean flatten_block(gint64 index, int worker, gpointer data, GError **error) {
  const Flattening *work = data;
  MosaicRect block = {work->on_sheet.x + (int)(index % work->blocks_across) * BLOCK_SIDE,
                      work->on_sheet.y + (int)(index / work->blocks_across) * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE};
  block = overlap(block, work->on_sheet);
  g_autoptr(MosaicPicture) drawn = mosaic_drawing_draw(work->drawing, block, work->task, error);
  block = within(block, work->region);
  for (int y = 0; drawn && y < block.height; y++) {
    guint8 *row = mosaic_picture_at(work->picture, block.x, block.y + y);
    const guint8 *from = mosaic_picture_at(drawn, 0, y);
    if (drawn->bands == 3)
      memcpy(row, from, (gsize)block.width * 3);
    else
      for (int x = 0; x < block.width; x++)
        lay_over(row + 3 * x, 3, from + 4 * x, from[4 * x + 3]);
  }
  return drawn != NULL;
}

MosaicPicture *mosaic_drawing_flatten(const MosaicDrawing *drawing, MosaicRect region, const guint8 ground[3],
                                      MosaicTask *task, GError **error) {
  g_autoptr(MosaicPicture) picture = plain_picture(region, 3, ground);
  MosaicRect on_sheet = overlap(region, (MosaicRect){0, 0, drawing->sheet.width, drawing->sheet.height});
  Flattening work = {drawing, region, on_sheet, (on_sheet.width + BLOCK_SIDE - 1) / BLOCK_SIDE, picture, task};
  int blocks = work.blocks_across * ((on_sheet.height + BLOCK_SIDE - 1) / BLOCK_SIDE);
  return mosaic_parallel_for(task, blocks, flatten_block, &work, error) ? g_steal_pointer(&picture) : NULL;
}
