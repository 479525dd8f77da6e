#include "render/canvas.h"

/* One width for all cells, and one that the smallest cells can spare. */
double mosaic_renderer_gap(const MosaicRenderer *renderer) {
  return renderer->scene.look.gap * mosaic_grid_least_side(renderer->scene.grid);
}

MosaicCanvas mosaic_canvas_new(MosaicRenderer *renderer, int width, int height, int pixels, MosaicTask *task) {
  const MosaicGrid *grid = renderer->scene.grid;
  return (MosaicCanvas){.renderer = renderer,
                        .grid = grid,
                        .task = task,
                        .width = width,
                        .height = height,
                        .scale_x = (double)width / mosaic_grid_extent(grid).width,
                        .scale_y = (double)height / mosaic_grid_extent(grid).height,
                        .colours = g_malloc0_n(pixels, 3),
                        .weights = g_malloc(pixels),
                        .visible = mosaic_grid_visible(grid) ? g_malloc(pixels) : NULL,
                        .picture = g_malloc_n(pixels, 3),
                        .tile = g_malloc_n(pixels, 3),
                        .mask = g_malloc_n(pixels, 3)};
}

void mosaic_canvas_clear(MosaicCanvas *canvas) {
  g_free(canvas->colours);
  g_free(canvas->weights);
  g_free(canvas->visible);
  g_free(canvas->picture);
  g_free(canvas->tile);
  g_free(canvas->mask);
}

void mosaic_canvas_begin(MosaicCanvas *canvas, MosaicRect block) {
  canvas->block = block;
  canvas->has_picture = FALSE;
  memset(canvas->weights, 0, (gsize)block.width * block.height);
  if (canvas->visible)
    mosaic_guide_visibility(canvas->renderer->guide, canvas->width, canvas->height, block, canvas->visible);
}

MosaicArea mosaic_canvas_area(const MosaicCanvas *canvas, double margin) {
  MosaicRect block = canvas->block;
  return (MosaicArea){(block.x - margin) / canvas->scale_x, (block.y - margin) / canvas->scale_y,
                      (block.width + 2 * margin) / canvas->scale_x, (block.height + 2 * margin) / canvas->scale_y};
}

const guint8 *mosaic_canvas_picture(MosaicCanvas *canvas) {
  if (!canvas->has_picture)
    mosaic_pyramid_stretch(canvas->renderer->pyramid, canvas->width, canvas->height, canvas->block, canvas->picture);
  canvas->has_picture = TRUE;
  return canvas->picture;
}

static void lay_over(guint8 *restrict colours, const guint8 *restrict picture, int count, double overlay) {
  guint16 share = (guint16)(overlay * 256 + 0.5), rest = 256 - share;
  for (int i = 0; i < count; i++)
    colours[i] = (guint16)(colours[i] * rest + picture[i] * share + 128) >> 8;
}

static void clip(guint8 *restrict weights, const guint8 *restrict visible, int count) {
  for (int i = 0; i < count; i++)
    weights[i] = (weights[i] * visible[i] + 127) / 255;
}

static gboolean all_full(const guint8 *weights, int count) {
  guint8 all = MOSAIC_FULL_WEIGHT;
  for (int i = 0; i < count; i++)
    all &= weights[i];
  return all;
}

static void put_on_opaque(const guint8 *colours, const guint8 *weights, int count, const guint8 *background,
                          guint8 *restrict pixels) {
  if (all_full(weights, count)) {
    memcpy(pixels, colours, (gsize)count * 3);
    return;
  }
  for (int i = 0; i < count; i++)
    for (int band = 0; band < 3; band++)
      pixels[3 * i + band] = (colours[3 * i + band] * weights[i] +
                              background[band] * (MOSAIC_FULL_WEIGHT - weights[i]) + MOSAIC_FULL_WEIGHT / 2) /
                             MOSAIC_FULL_WEIGHT;
}

/* The background tints an edge only as far as it is opaque, so a clear one leaves no fringe. */
static void put_on_transparent(const guint8 *colours, const guint8 *weights, int count, const guint8 *background,
                               guint8 *restrict pixels) {
  for (int i = 0; i < count; i++, colours += 3, pixels += 4) {
    int front = weights[i] * 255, back = (MOSAIC_FULL_WEIGHT - weights[i]) * background[3], both = front + back;
    if (front && back)
      for (int band = 0; band < 3; band++)
        pixels[band] = (colours[band] * front + background[band] * back + both / 2) / both;
    else
      memcpy(pixels, front ? colours : background, 3);
    pixels[3] = (both + MOSAIC_FULL_WEIGHT / 2) / MOSAIC_FULL_WEIGHT;
  }
}

void mosaic_canvas_finish(MosaicCanvas *canvas, MosaicPicture *output, MosaicRect region) {
  const MosaicLook *look = &canvas->renderer->scene.look;
  MosaicRect block = canvas->block;
  if (look->correction.overlay > 0)
    lay_over(canvas->colours, mosaic_canvas_picture(canvas), block.width * block.height * 3, look->correction.overlay);
  if (canvas->visible)
    clip(canvas->weights, canvas->visible, block.width * block.height);
  for (int y = 0; y < block.height; y++)
    (output->bands == 3 ? put_on_opaque : put_on_transparent)(
        canvas->colours + y * block.width * 3, canvas->weights + y * block.width, block.width, look->background,
        mosaic_picture_at(output, block.x - region.x, block.y - region.y + y));
}
