/* Cells of any shape. From the uppermost down, each takes those of a pixel's samples that are in it and still free, and
 * the pixel becomes the mean of its samples' owners. So cells that meet leave neither background nor a seam. */
#include "render/canvas.h"
#include "render/raster.h"

#include <math.h>
#include <stdatomic.h>

/* Cells of fewer pixels than this across show as their mean colour. */
static const double speck_size = 3;
/* Once a pixel of the mask is this large, its steps would show, and the smoothed outline is drawn instead. */
static const double coarse_unit = 0.75;

/* The crossings of the last cell's row, for the others in it. */
typedef struct {
  gboolean known;
  MosaicPlace place;
  MosaicCrossings inner, outer;
} Stamp;

typedef struct {
  MosaicCanvas *canvas;
  double scale_x, scale_y;
  guint64 *taken;  /* the samples of each pixel that have an owner, or are grout */
  guint8 *shares;  /* how many the current cell took, in packed runs */
  Stamp stamps[2]; /* for even columns, and for odd ones if they differ */
} Painter;

static void clear_painter(Painter *painter) {
  g_free(painter->taken);
  g_free(painter->shares);
  for (int i = 0; i < 2; i++) {
    mosaic_crossings_clear(&painter->stamps[i].inner);
    mosaic_crossings_clear(&painter->stamps[i].outer);
  }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Painter, clear_painter)

/* How one step is painted. Without outlines, the mask itself is. */
typedef struct {
  int step;
  MosaicRaster raster;
  MosaicBorders borders;
  double margin; /* how far the outlines may reach outside a box, in pixels */
} Pass;

static gboolean has_cells_from(const MosaicGrid *grid, int step) {
  return step < grid->step_count && grid->levels[step].first < mosaic_grid_cell_count(grid);
}

static MosaicBorders borders_of(MosaicRenderer *renderer, int step) {
  const MosaicField *field = mosaic_guide_field(renderer->guide);
  double inset = mosaic_renderer_gap(renderer) / 2 / renderer->scene.grid->levels[step].unit_x;
  /* The grout round a cell needs painting only where another cell may lie under it. */
  gboolean covers_others =
      has_cells_from(renderer->scene.grid, step + 1) || mosaic_guide_packing(renderer->guide).overlaps;
  MosaicBorders *borders = &renderer->borders[step];
  pthread_mutex_lock(&renderer->lock);
  if (!borders->inner)
    *borders = (MosaicBorders){mosaic_outline_new(field, inset),
                               inset > 0 && covers_others ? mosaic_outline_new(field, -inset) : NULL};
  pthread_mutex_unlock(&renderer->lock);
  return *borders;
}

static Pass begin_pass(Painter *painter, int step, gboolean smooth) {
  painter->stamps[0].known = painter->stamps[1].known = FALSE;
  const MosaicCanvas *canvas = painter->canvas;
  Pass pass = {.step = step, .raster = mosaic_raster_of(canvas->grid, step, canvas->width, canvas->height)};
  if (smooth) {
    const MosaicGridLevel *level = &canvas->grid->levels[step];
    double slack = 2 * mosaic_guide_field(canvas->renderer->guide)->pitch * MAX(level->unit_x, level->unit_y);
    pass.borders = borders_of(canvas->renderer, step);
    pass.margin = (mosaic_renderer_gap(canvas->renderer) / 2 + slack) * MAX(painter->scale_x, painter->scale_y);
  }
  return pass;
}

static gboolean is_shifted_across(MosaicPlace place, MosaicPlace other) {
  return place.y == other.y && place.flips == other.flips;
}

static const Stamp *stamp_of(Painter *painter, const Pass *pass, MosaicPlace place, MosaicRect part, int col) {
  for (const Stamp *stamp = painter->stamps; stamp < painter->stamps + 2; stamp++)
    if (stamp->known && is_shifted_across(stamp->place, place))
      return stamp;
  Stamp *stamp = &painter->stamps[col & 1];
  stamp->known = TRUE;
  stamp->place = place;
  mosaic_crossings_find(&stamp->inner, &pass->raster, pass->borders.inner, place, part);
  if (pass->borders.outer)
    mosaic_crossings_find(&stamp->outer, &pass->raster, pass->borders.outer, place, part);
  return stamp;
}

/* Takes one row of a cell's samples. Returns the run of pixels in which it got any, and writes how many. */
static MosaicRun take_row(Painter *painter, const Pass *pass, const Stamp *stamp, MosaicPlace place, MosaicRect part,
                          int y, guint8 *restrict shares) {
  guint64 samples[MOSAIC_BLOCK_SIDE + 2];
  guint64 *restrict taken = painter->taken + mosaic_canvas_offset(painter->canvas, part.x, y);
  mosaic_raster_row(&pass->raster, &stamp->inner, place, part.x, y, part.width, samples);
  int start = 0, end = part.width;
  while (start < end && !(samples[start] & ~taken[start]))
    start++;
  while (end > start && !(samples[end - 1] & ~taken[end - 1]))
    end--;
  for (int x = start; x < end; x++) {
    guint64 won = samples[x] & ~taken[x];
    *shares++ = won == MOSAIC_ALL_SAMPLES ? MOSAIC_SAMPLES_PER_PIXEL : mosaic_count_samples(won);
    taken[x] |= won;
  }

  if (pass->borders.outer) {
    mosaic_raster_row(&pass->raster, &stamp->outer, place, part.x, y, part.width, samples);
    for (int x = 0; x < part.width; x++)
      taken[x] |= samples[x];
  }
  return (MosaicRun){part.x + start, part.x + end};
}

/* Returns whether it got any sample. */
static gboolean take_cell(Painter *painter, const Pass *pass, MosaicCellId cell, MosaicPlace place, MosaicRect part,
                          MosaicRun *runs) {
  const Stamp *stamp = stamp_of(painter, pass, place, part, cell.col);
  guint8 *shares = painter->shares;
  for (int y = 0; y < part.height; y++) {
    runs[y] = take_row(painter, pass, stamp, place, part, part.y + y, shares);
    shares += runs[y].end - runs[y].start;
  }
  return shares > painter->shares;
}

static inline void mix(guint8 *colour, guint8 *weight, const guint8 *added, int added_weight) {
  if (*weight == 0)
    memcpy(colour, added, 3);
  else {
    int share = (added_weight << 16) / (*weight + added_weight);
    for (int band = 0; band < 3; band++)
      colour[band] += ((added[band] - colour[band]) * share + (1 << 15)) >> 16;
  }
  *weight += added_weight;
}

static void mix_cell(Painter *painter, int index, MosaicRect part, const MosaicRun *runs) {
  MosaicCanvas *canvas = painter->canvas;
  const guint8 *shares = painter->shares, *tile = canvas->tile;
  for (int y = 0, pixel = 0; canvas->has_mask && y < part.height; y++)
    for (int x = runs[y].start; x < runs[y].end; x++, pixel++)
      painter->shares[pixel] = mosaic_canvas_masked(canvas, pixel, painter->shares[pixel]);
  guint8 *colours = canvas->colours, *weights = canvas->weights;
  for (int y = 0; y < part.height; y++) {
    int offset = mosaic_canvas_offset(canvas, runs[y].start, part.y + y), count = runs[y].end - runs[y].start;
    for (int i = offset; i < offset + count; i++, shares++, tile += 3)
      mix(colours + 3 * i, weights + i, tile, *shares * (MOSAIC_FULL_WEIGHT / MOSAIC_SAMPLES_PER_PIXEL));
    mosaic_canvas_reveal(canvas, index, offset, count);
  }
}

/* A photo lies on the whole pixels nearest its box, at one size for the whole step. */
static MosaicRect frame_of(const Painter *painter, MosaicCellId cell) {
  const double most = G_MAXINT / 4;
  MosaicArea box = mosaic_grid_box(painter->canvas->grid, cell);
  double width = CLAMP(rint(box.width * painter->scale_x), 1, most);
  double height = CLAMP(rint(box.height * painter->scale_y), 1, most);
  return (MosaicRect){(int)rint(MAX((box.x + box.width / 2) * painter->scale_x - width / 2, -most)),
                      (int)rint(MAX((box.y + box.height / 2) * painter->scale_y - height / 2, -most)), (int)width,
                      (int)height};
}

/* With no cell's index, the position only takes its samples, which stay background. */
static gboolean paint_position(Painter *painter, const Pass *pass, MosaicCellId cell, int index, GError **error) {
  MosaicPlace place = mosaic_lattice_place(pass->raster.lattice, cell.col, cell.row);
  MosaicRect part = mosaic_raster_extent(&pass->raster, place, pass->margin, painter->canvas->block);
  MosaicRun runs[MOSAIC_BLOCK_SIDE];
  if (part.width == 0 || part.height == 0 || !take_cell(painter, pass, cell, place, part, runs) || index < 0)
    return TRUE;
  if (!mosaic_canvas_fetch(painter->canvas, index, frame_of(painter, cell), part, runs, error))
    return FALSE;
  mix_cell(painter, index, part, runs);
  return TRUE;
}

/* The positions that may reach into the block. */
static MosaicRange range_of(const Painter *painter, const Pass *pass) {
  const MosaicGrid *grid = painter->canvas->grid;
  MosaicRect block = painter->canvas->block;
  MosaicArea area = {(block.x - pass->margin) / painter->scale_x, (block.y - pass->margin) / painter->scale_y,
                     (block.width + 2 * pass->margin) / painter->scale_x,
                     (block.height + 2 * pass->margin) / painter->scale_y};
  return mosaic_grid_range(grid, mosaic_grid_bounds(grid, pass->step, area));
}

static gboolean paint_step(Painter *painter, int step, gboolean smooth, GError **error) {
  const MosaicGrid *grid = painter->canvas->grid;
  if (grid->levels[step].count == 0)
    return TRUE;
  Pass pass = begin_pass(painter, step, smooth);
  MosaicRange range = range_of(painter, &pass);
  for (MosaicCellId cell = {.step = step, .row = range.last.row}; cell.row >= range.first.row; cell.row--)
    for (cell.col = range.last.col; cell.col >= range.first.col; cell.col--) {
      int index = mosaic_grid_find(grid, cell);
      if (index >= 0 && !paint_position(painter, &pass, cell, index, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean all_taken(const Painter *painter) {
  guint64 all = MOSAIC_ALL_SAMPLES;
  for (int i = 0; i < painter->canvas->block.width * painter->canvas->block.height; i++)
    all &= painter->taken[i];
  return all == MOSAIC_ALL_SAMPLES;
}

/* Smoothing rounds corners, and so opens pinholes where three cells meet. The masks themselves close them, but for
 * those beside a cell that was turned off, whose edge is to stay smooth. */
static gboolean close_pinholes(Painter *painter, int step_count, GError **error) {
  const MosaicGrid *grid = painter->canvas->grid;
  for (int step = 0; step < step_count && grid->holes->len > 0; step++) {
    Pass pass = begin_pass(painter, step, TRUE);
    MosaicRange range = range_of(painter, &pass);
    for (MosaicCellId cell = {.step = step, .row = range.first.row}; cell.row <= range.last.row; cell.row++)
      for (cell.col = range.first.col; cell.col <= range.last.col; cell.col++)
        if (mosaic_grid_is_hole(grid, cell))
          paint_position(painter, &pass, cell, -1, NULL);
  }
  for (int step = 0; step < step_count && !all_taken(painter); step++)
    if (!paint_step(painter, step, FALSE, error))
      return FALSE;
  return TRUE;
}

/* The fourth byte is its weight plus one, so that no speck that is known is all zeros. */
static gboolean colour_of_speck(MosaicCanvas *canvas, int index, int x, int y, guint8 colour[4], GError **error) {
  guint32 known = atomic_load_explicit(&canvas->renderer->specks[index], memory_order_relaxed);
  memcpy(colour, &known, 4);
  if (known)
    return TRUE;
  MosaicRect pixel = {x, y, 1, 1};
  if (!mosaic_canvas_fetch(canvas, index, pixel, pixel, &(MosaicRun){x, x + 1}, error))
    return FALSE;
  memcpy(colour, canvas->tile, 3);
  colour[3] = 1 + mosaic_canvas_masked(canvas, 0, MOSAIC_FULL_WEIGHT);
  memcpy(&known, colour, 4);
  if (canvas->renderer->scene.plan->placements[index].photo != MOSAIC_NO_PHOTO)
    atomic_store_explicit(&canvas->renderer->specks[index], known, memory_order_relaxed);
  return TRUE;
}

/* Shares what is free of a pixel among the cells at a few points in it. `grout_free` is the part of a cell left by the
 * gap. Several points are scattered, since a regular pattern would beat against the cells'. */
static gboolean paint_speck(Painter *painter, int x, int y, int points, double grout_free, GError **error) {
  MosaicCanvas *canvas = painter->canvas;
  int offset = mosaic_canvas_offset(canvas, x, y);
  int room = mosaic_count_samples(~painter->taken[offset]) * (MOSAIC_FULL_WEIGHT / MOSAIC_SAMPLES_PER_PIXEL);
  int weight = (int)(room * grout_free + 0.5);
  guint32 scatter = ((guint32)x * 2654435761U ^ (guint32)y * 2246822519U) * 3266489917U;
  for (int point = 0; weight > 0 && point < points; point++, scatter = scatter * 1664525U + 1013904223U) {
    double across = points == 1 ? 0.5 : ((point & 1) + (scatter >> 24) / 256.0) / 2;
    double down = points == 1 ? 0.5 : ((point >> 1) + (scatter >> 16 & 0xFF) / 256.0) / 2;
    int index = mosaic_grid_uppermost(canvas->grid, (x + across) / painter->scale_x, (y + down) / painter->scale_y);
    guint8 colour[4];
    if (index < 0)
      continue;
    if (!colour_of_speck(canvas, index, x, y, colour, error))
      return FALSE;
    mix(canvas->colours + 3 * offset, canvas->weights + offset, colour,
        (weight + point) / points * (colour[3] - 1) / MOSAIC_FULL_WEIGHT);
    mosaic_canvas_reveal(canvas, index, offset, 1);
  }
  return TRUE;
}

/* The steps from `step` on, pixel by pixel, so that the cost does not grow with the number of cells. */
static gboolean paint_specks(Painter *painter, int step, GError **error) {
  MosaicRenderer *renderer = painter->canvas->renderer;
  int points = mosaic_guide_packing(renderer->guide).tiles ? 1 : 4;
  double grout_free = renderer->scene.look.gap > 0 ? borders_of(renderer, step).inner->share : 1;
  MosaicRect block = painter->canvas->block;
  for (int y = block.y; y < block.y + block.height; y++)
    for (int x = block.x; x < block.x + block.width; x++)
      if (!paint_speck(painter, x, y, points, grout_free, error))
        return FALSE;
  return TRUE;
}

static gboolean paint_steps(Painter *painter, GError **error) {
  MosaicRenderer *renderer = painter->canvas->renderer;
  const MosaicGrid *grid = painter->canvas->grid;
  gboolean grouted = renderer->scene.look.gap > 0, smoothed = FALSE;
  int step = 0;
  for (; step < grid->step_count; step++) {
    const MosaicGridLevel *level = &grid->levels[step];
    double size = MAX(level->cell_width * painter->scale_x, level->cell_height * painter->scale_y);
    gboolean smooth = grouted || size > coarse_unit * grid->lattice->side;
    if (size < speck_size)
      break;
    if (!paint_step(painter, step, smooth, error))
      return FALSE;
    smoothed |= smooth;
  }
  if (smoothed && !grouted && mosaic_guide_packing(renderer->guide).tiles && !close_pinholes(painter, step, error))
    return FALSE;
  return !has_cells_from(grid, step) || paint_specks(painter, step, error);
}

gboolean mosaic_paint_shapes(MosaicCanvas *canvas, GError **error) {
  gsize pixels = (gsize)canvas->block.width * canvas->block.height;
  g_auto(Painter)
      painter = {canvas, (double)canvas->width / canvas->grid->width, (double)canvas->height / canvas->grid->height,
                 .taken = g_new0(guint64, pixels), .shares = g_malloc(pixels)};
  return paint_steps(&painter, error);
}
