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
  guint64 *taken;  /* the samples of each pixel that have an owner, or are grout */
  guint8 *shares;  /* how many the current cell took, in packed runs */
  Stamp stamps[2]; /* neighbours in a row may differ */
  int next_stamp;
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

/* How one class is painted. Without outlines, the mask itself is. */
typedef struct {
  MosaicRaster raster;
  MosaicBorders borders;
  double margin; /* how far the outlines may reach outside a box, in pixels */
} Pass;

static gboolean has_cells_from(const MosaicGrid *grid, int class_index) {
  return class_index < mosaic_grid_class_count(grid) &&
         mosaic_grid_class(grid, class_index)->first < mosaic_grid_cell_count(grid);
}

static MosaicBorders borders_of(MosaicRenderer *renderer, int class_index) {
  const MosaicField *field = mosaic_guide_field(renderer->guide);
  double inset = mosaic_renderer_gap(renderer) / 2 / mosaic_grid_class(renderer->scene.grid, class_index)->unit_x;
  /* The grout round a cell needs painting only where another cell may lie under it. */
  gboolean covers_others =
      has_cells_from(renderer->scene.grid, class_index + 1) || mosaic_guide_packing(renderer->guide).overlaps;
  MosaicBorders *borders = &renderer->borders[class_index];
  pthread_mutex_lock(&renderer->lock);
  if (!borders->inner)
    *borders = (MosaicBorders){mosaic_outline_new(field, inset),
                               inset > 0 && covers_others ? mosaic_outline_new(field, -inset) : NULL};
  pthread_mutex_unlock(&renderer->lock);
  return *borders;
}

static Pass begin_pass(Painter *painter, int class_index, gboolean smooth) {
  painter->stamps[0].known = painter->stamps[1].known = FALSE;
  const MosaicCanvas *canvas = painter->canvas;
  Pass pass = {.raster = mosaic_raster_of(canvas->grid, class_index, canvas->width, canvas->height)};
  if (smooth) {
    const MosaicCellClass *own = mosaic_grid_class(canvas->grid, class_index);
    double slack = 2 * mosaic_guide_field(canvas->renderer->guide)->pitch * MAX(own->unit_x, own->unit_y);
    pass.borders = borders_of(canvas->renderer, class_index);
    pass.margin =
        (mosaic_renderer_gap(canvas->renderer) / 2 + slack) * MAX(painter->canvas->scale_x, painter->canvas->scale_y);
  }
  return pass;
}

static gboolean is_shifted_across(MosaicPlace place, MosaicPlace other) {
  return place.y == other.y && place.flips == other.flips;
}

static const Stamp *stamp_of(Painter *painter, const Pass *pass, MosaicPlace place, MosaicRect part) {
  for (const Stamp *stamp = painter->stamps; stamp < painter->stamps + 2; stamp++)
    if (stamp->known && is_shifted_across(stamp->place, place))
      return stamp;
  Stamp *stamp = &painter->stamps[painter->next_stamp++ % 2];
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
static gboolean take_cell(Painter *painter, const Pass *pass, MosaicPlace place, MosaicRect part, MosaicRun *runs) {
  const Stamp *stamp = stamp_of(painter, pass, place, part);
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

/* A photo lies on the whole pixels nearest its box, at one size for its whole class. */
static MosaicRect frame_of(const Painter *painter, MosaicArea box) {
  const double most = G_MAXINT / 4;
  double width = CLAMP(rint(box.width * painter->canvas->scale_x), 1, most);
  double height = CLAMP(rint(box.height * painter->canvas->scale_y), 1, most);
  return (MosaicRect){(int)rint(MAX((box.x + box.width / 2) * painter->canvas->scale_x - width / 2, -most)),
                      (int)rint(MAX((box.y + box.height / 2) * painter->canvas->scale_y - height / 2, -most)),
                      (int)width, (int)height};
}

/* A hole only takes its samples, which stay background. */
static gboolean paint_cell(Painter *painter, const Pass *pass, const MosaicCell *cell, gboolean is_hole,
                           GError **error) {
  MosaicRect part = mosaic_raster_extent(&pass->raster, cell->place, pass->margin, painter->canvas->block);
  MosaicRun runs[MOSAIC_BLOCK_SIDE];
  if (part.width == 0 || part.height == 0 || !take_cell(painter, pass, cell->place, part, runs) || is_hole)
    return TRUE;
  int index = mosaic_grid_index_of(painter->canvas->grid, cell);
  if (!mosaic_canvas_fetch(painter->canvas, index, frame_of(painter, cell->box), part, runs, error))
    return FALSE;
  mix_cell(painter, index, part, runs);
  return TRUE;
}

static gboolean paint_class(Painter *painter, int class_index, gboolean smooth, GError **error) {
  const MosaicGrid *grid = painter->canvas->grid;
  if (mosaic_grid_class(grid, class_index)->count == 0)
    return TRUE;
  Pass pass = begin_pass(painter, class_index, smooth);
  g_autoptr(GPtrArray) cells =
      mosaic_grid_cells_in(grid, class_index, mosaic_canvas_area(painter->canvas, pass.margin));
  for (guint i = cells->len; i-- > 0;)
    if (!paint_cell(painter, &pass, cells->pdata[i], FALSE, error))
      return FALSE;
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
static gboolean close_pinholes(Painter *painter, int class_count, GError **error) {
  const MosaicGrid *grid = painter->canvas->grid;
  for (int class_index = 0; class_index < class_count && mosaic_grid_holes(grid)->len > 0; class_index++) {
    Pass pass = begin_pass(painter, class_index, TRUE);
    g_autoptr(GPtrArray) holes =
        mosaic_grid_holes_in(grid, class_index, mosaic_canvas_area(painter->canvas, pass.margin));
    for (guint i = 0; i < holes->len; i++)
      paint_cell(painter, &pass, holes->pdata[i], TRUE, NULL);
  }
  for (int class_index = 0; class_index < class_count && !all_taken(painter); class_index++)
    if (!paint_class(painter, class_index, FALSE, error))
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
    int index = mosaic_grid_uppermost(canvas->grid, (x + across) / painter->canvas->scale_x,
                                      (y + down) / painter->canvas->scale_y);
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

/* The classes from this one on, pixel by pixel, so that the cost does not grow with the number of cells. */
static gboolean paint_specks(Painter *painter, int class_index, GError **error) {
  MosaicRenderer *renderer = painter->canvas->renderer;
  int points = mosaic_guide_packing(renderer->guide).tiles ? 1 : 4;
  double grout_free = renderer->scene.look.gap > 0 ? borders_of(renderer, class_index).inner->share : 1;
  MosaicRect block = painter->canvas->block;
  for (int y = block.y; y < block.y + block.height; y++)
    for (int x = block.x; x < block.x + block.width; x++)
      if (!paint_speck(painter, x, y, points, grout_free, error))
        return FALSE;
  return TRUE;
}

static gboolean paint_classes(Painter *painter, GError **error) {
  MosaicRenderer *renderer = painter->canvas->renderer;
  const MosaicGrid *grid = painter->canvas->grid;
  gboolean grouted = renderer->scene.look.gap > 0, smoothed = FALSE;
  int class_index = 0;
  for (; class_index < mosaic_grid_class_count(grid); class_index++) {
    const MosaicCellClass *own = mosaic_grid_class(grid, class_index);
    int side = mosaic_grid_silhouette(grid)->side;
    double size = own->is_featured
                      ? side * MAX(own->unit_x * painter->canvas->scale_x, own->unit_y * painter->canvas->scale_y)
                      : MAX(own->cell_width * painter->canvas->scale_x, own->cell_height * painter->canvas->scale_y);
    gboolean smooth = grouted || size > coarse_unit * side;
    if (size < speck_size && !own->is_featured)
      break;
    if (!paint_class(painter, class_index, smooth, error))
      return FALSE;
    smoothed |= smooth;
  }
  if (smoothed && !grouted && mosaic_guide_packing(renderer->guide).tiles &&
      !close_pinholes(painter, class_index, error))
    return FALSE;
  return !has_cells_from(grid, class_index) || paint_specks(painter, class_index, error);
}

gboolean mosaic_paint_shapes(MosaicCanvas *canvas, GError **error) {
  gsize pixels = (gsize)canvas->block.width * canvas->block.height;
  g_auto(Painter) painter = {canvas, .taken = g_new0(guint64, pixels), .shares = g_malloc(pixels)};
  return paint_classes(&painter, error);
}
