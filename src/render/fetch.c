/* A cell's pixels: its photo cropped, sized, mirrored and corrected. */
#include "colour/shift.h"
#include "image/focus.h"
#include "image/relight.h"
#include "library/pixels.h"
#include "library/variants.h"
#include "render/canvas.h"

/* A tile is kept at the size at which it shows, up to the first. Past that it is kept no larger than its original can
 * use, up to the second, and enlarged a block at a time. */
enum { ALWAYS_KEPT_SIDE = 1024, LARGEST_KEPT_SIDE = 4096 };

static MosaicTileKey key_of(const MosaicScene *scene, MosaicPlacement placement, MosaicRect frame) {
  MosaicTileKey key = {placement.crop, placement.photo, frame.width, frame.height, FALSE};
  int longer = MAX(frame.width, frame.height);
  if (longer > ALWAYS_KEPT_SIDE) {
    const MosaicPhoto *photo = mosaic_library_photo(scene->library, key.photo);
    double original = MAX(key.crop.width * photo->width, key.crop.height * photo->height);
    double kept = MIN(longer, CLAMP(1.5 * original, ALWAYS_KEPT_SIDE, LARGEST_KEPT_SIDE));
    key.width = MAX(1, (int)(frame.width * kept / longer + 0.5));
    key.height = MAX(1, (int)(frame.height * kept / longer + 0.5));
  }
  return key;
}

/* `count` pixels from `x` on of a row that is `width` long, read from the right if it is mirrored. */
static void copy_run(const guint8 *row, int width, gboolean mirrored, int x, int count, guint8 *restrict pixels) {
  int before = CLAMP(-x, 0, count), end = CLAMP(width - x, before, count);
  const guint8 *first = row + (mirrored ? 3 * (width - 1) : 0), *last = row + (mirrored ? 0 : 3 * (width - 1));
  for (int i = 0; i < before; i++)
    memcpy(pixels + 3 * i, first, 3);
  if (mirrored)
    for (int i = before; i < end; i++)
      memcpy(pixels + 3 * i, first - 3 * (x + i), 3);
  else if (end > before)
    memcpy(pixels + 3 * before, first + 3 * (x + before), (gsize)3 * (end - before));
  for (int i = end; i < count; i++)
    memcpy(pixels + 3 * i, last, 3);
}

/* From a picture that fills `frame` pixel for pixel. Returns the number of pixels. */
static int copy_runs(const guint8 *source, MosaicRect frame, gboolean mirrored, MosaicRect part, const MosaicRun *runs,
                     guint8 *pixels) {
  int count = 0;
  for (int y = 0; y < part.height; y++) {
    const guint8 *row = source + (gsize)CLAMP(part.y + y - frame.y, 0, frame.height - 1) * frame.width * 3;
    copy_run(row, frame.width, mirrored, runs[y].start - frame.x, runs[y].end - runs[y].start, pixels + 3 * count);
    count += runs[y].end - runs[y].start;
  }
  return count;
}

static int enlarge_runs(const MosaicPicture *tile, MosaicRect frame, gboolean mirrored, MosaicRect part,
                        const MosaicRun *runs, guint8 *pixels) {
  int left = CLAMP(part.x - frame.x, 0, frame.width - 1), top = CLAMP(part.y - frame.y, 0, frame.height - 1);
  int width = MIN(part.width, frame.width - left), height = MIN(part.height, frame.height - top);
  g_autofree guint8 *enlarged = g_malloc_n((gsize)width * height, 3);
  mosaic_stretch(tile, frame.width, frame.height,
                 (MosaicRect){mirrored ? frame.width - left - width : left, top, width, height}, enlarged);
  return copy_runs(enlarged, (MosaicRect){frame.x + left, frame.y + top, width, height}, mirrored, part, runs, pixels);
}

static int take_runs(const MosaicPicture *tile, MosaicRect frame, gboolean mirrored, MosaicRect part,
                     const MosaicRun *runs, guint8 *pixels) {
  if (tile->width == frame.width && tile->height == frame.height)
    return copy_runs(tile->pixels, frame, mirrored, part, runs, pixels);
  return enlarge_runs(tile, frame, mirrored, part, runs, pixels);
}

/* A cut-out is stored over white. On a white background, and with no correction, that is how it shows. */
static gboolean needs_mask(const MosaicScene *scene, int photo) {
  MosaicCorrection correction = scene->look.correction;
  gboolean is_corrected = correction.relight > 0 || correction.overlay > 0 || mosaic_shift_share(correction, 0) > 0;
  return mosaic_library_photo(scene->library, photo)->is_cut_out &&
         (is_corrected || memcmp(scene->look.background, (const guint8[]){255, 255, 255, 255}, 4) != 0);
}

/* Takes the white out of the fetched pixels, and gives them their alphas. */
static gboolean cut_out(MosaicCanvas *canvas, MosaicPlacement placement, MosaicRect frame, MosaicRect part,
                        const MosaicRun *runs, GError **error) {
  MosaicTileKey key = key_of(&canvas->renderer->scene, placement, frame);
  key.is_mask = TRUE;
  g_autoptr(MosaicPicture) mask = mosaic_tile_cache_get(canvas->renderer->tiles, key, canvas->task, error);
  if (!mask)
    return FALSE;
  int count = take_runs(mask, frame, mosaic_variant_is_mirrored(placement.variant), part, runs, canvas->mask);
  for (int i = 0; i < 3 * count; i++)
    canvas->tile[i] = mosaic_without_white(canvas->tile[i], canvas->mask[i]);
  canvas->has_mask = TRUE;
  return TRUE;
}

/* The focus in the middle of each pixel of a cell's views. */
static void focus_over(const MosaicScene *scene, int index, float focus[MOSAIC_VIEWS_LENGTH]) {
  MosaicArea box = mosaic_grid_cell(scene->grid, index)->box;
  for (int view = 0; view < MOSAIC_VIEW_COUNT; view++)
    for (int y = 0, side = 1 << view; y < side; y++)
      for (int x = 0; x < side; x++)
        focus[mosaic_view_index(view, x, y)] =
            mosaic_focus_at(scene->focus, (box.x + box.width * (x + 0.5) / side) / scene->picture->width,
                            (box.y + box.height * (y + 0.5) / side) / scene->picture->height);
}

/* Stores the share of the gap between the mean colours that it has closed. */
static gboolean relight(MosaicCanvas *canvas, int index, double amount, MosaicRect frame, MosaicRect part,
                        const MosaicRun *runs, double *closed, GError **error) {
  const MosaicScene *scene = &canvas->renderer->scene;
  MosaicPlacement placement = scene->plan->placements[index];
  MosaicTileKey key = {placement.crop, placement.photo, MOSAIC_RELIGHT_SIDE, MOSAIC_RELIGHT_SIDE, FALSE};
  g_autoptr(MosaicPicture) tile = mosaic_tile_cache_get(canvas->renderer->tiles, key, canvas->task, error);
  if (!tile)
    return FALSE;

  MosaicViews cell;
  guint8 stencil[MOSAIC_VIEW_PIXELS];
  float focus[MOSAIC_VIEWS_LENGTH] = {0};
  mosaic_guide_views(canvas->renderer->guide, index, &cell, stencil);
  if (scene->focus)
    focus_over(scene, index, focus);

  MosaicRelighting relighting = {.relight = amount,
                                 .own_light = placement.own_light / 100.0,
                                 .cell = &cell,
                                 .stencil = stencil,
                                 .focus = focus,
                                 .tile = tile,
                                 .mirrored = mosaic_variant_is_mirrored(placement.variant)};
  MosaicLighting lighting;
  *closed = mosaic_lighting_solve(&relighting, &lighting);
  mosaic_lighting_apply(&lighting, frame, part, runs, canvas->tile);
  return TRUE;
}

static gboolean note_wanted(MosaicCanvas *canvas, MosaicPlacement placement, MosaicRect frame) {
  MosaicTileKey key = key_of(&canvas->renderer->scene, placement, frame);
  g_array_append_val(canvas->wanted, key);
  key.is_mask = needs_mask(&canvas->renderer->scene, placement.photo);
  if (key.is_mask)
    g_array_append_val(canvas->wanted, key);
  return TRUE;
}

gboolean mosaic_canvas_fetch(MosaicCanvas *canvas, int index, MosaicRect frame, MosaicRect part, const MosaicRun *runs,
                             GError **error) {
  const MosaicScene *scene = &canvas->renderer->scene;
  MosaicPlacement placement = scene->plan->placements[index];
  canvas->has_mask = FALSE;
  if (placement.photo == MOSAIC_NO_PHOTO) {
    copy_runs(mosaic_canvas_picture(canvas), canvas->block, FALSE, part, runs, canvas->tile);
    return TRUE;
  }
  /* A cell of one pixel is remembered by its painter, so it needs its true colour. */
  if (canvas->wanted && frame.width > 1)
    return note_wanted(canvas, placement, frame);
  if (!mosaic_task_continues(canvas->task, error))
    return FALSE;
  g_autoptr(MosaicPicture) tile =
      mosaic_tile_cache_get(canvas->renderer->tiles, key_of(scene, placement, frame), canvas->task, error);
  if (!tile)
    return FALSE;

  gboolean mirrored = mosaic_variant_is_mirrored(placement.variant);
  int count = take_runs(tile, frame, mirrored, part, runs, canvas->tile);
  if (needs_mask(scene, placement.photo) && !cut_out(canvas, placement, frame, part, runs, error))
    return FALSE;
  double relit = 0;
  MosaicCorrection correction = scene->look.correction;
  if (mosaic_grid_class_of(scene->grid, index)->is_featured)
    correction = mosaic_correction_of_featured(correction);
  if (correction.relight > 0 && !relight(canvas, index, correction.relight, frame, part, runs, &relit, error))
    return FALSE;
  float share = (float)mosaic_shift_share(correction, relit);
  if (share > 0) {
    MosaicColour way = mosaic_guide_difference(canvas->renderer->guide, index, tile, mirrored);
    mosaic_shift_colours(canvas->tile, count, (MosaicColour){share * way.l, share * way.a, share * way.b});
  }
  mosaic_tone_apply(scene->look.correction.tone, canvas->tile, count, 3);
  return TRUE;
}
