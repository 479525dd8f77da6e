/* Plain cells. Their edges are moved to the nearest whole pixel, which keeps them crisp and makes painting a copy. */
#include "render/canvas.h"

#include <math.h>

/* From this size on, cells that differ by a pixel share a tile, and the narrower ones lose its last pixel. */
enum { SHARED_TILE_SIDE = 64 };

/* One step's columns, or its rows. All is in the mosaic's pixels. */
typedef struct {
  double pitch;
  double gap_before, gap_after; /* the grout at each end of a cell */
} Axis;

/* A column or a row. */
typedef struct {
  int number;
  int start, end; /* the whole cell */
  int from, to;   /* its part in the block */
  int tile_size;
} Stripe;

static Axis axis_of(double cell_size, double gap, double scale) {
  double pitch = cell_size * scale, width = gap * scale / MIN(pitch, 1);
  if (width < 2)
    return (Axis){pitch, width / 2, width / 2};
  return (Axis){pitch, floor(round(width) / 2), ceil(round(width) / 2)};
}

static int edge_of(const Axis *axis, int number) {
  return (int)MIN(number * axis->pitch + 0.5, G_MAXINT / 2);
}

/* Only those that own a pixel, so there are never more of them than pixels. */
static int list_stripes(const Axis *axis, int start, int length, Stripe *stripes) {
  int count = 0;
  for (int pixel = start; pixel < start + length; pixel = stripes[count++].to) {
    int number = (int)((pixel + 0.5) / axis->pitch);
    while (edge_of(axis, number) > pixel)
      number--;
    while (edge_of(axis, number + 1) <= pixel)
      number++;
    int first = edge_of(axis, number), end = edge_of(axis, number + 1);
    int tile_size = axis->pitch < SHARED_TILE_SIDE ? end - first : (int)ceil(MIN(axis->pitch, G_MAXINT / 2) - 1e-6);
    stripes[count] = (Stripe){number, first, end, pixel, MIN(end, start + length), tile_size};
  }
  return count;
}

/* How much of each of the block's columns or rows of pixels is not grout. */
static void weigh_stripes(const Axis *axis, const Stripe *stripes, int count, guint8 *weights) {
  for (const Stripe *stripe = stripes; stripe < stripes + count; stripe++)
    for (int pixel = stripe->from; pixel < stripe->to; pixel++) {
      double share = MIN(pixel + 1, stripe->end - axis->gap_after) - MAX(pixel, stripe->start + axis->gap_before);
      *weights++ = (guint8)(MAX(share, 0) * MOSAIC_FULL_WEIGHT + 0.5);
    }
}

typedef struct {
  Stripe columns[MOSAIC_BLOCK_SIDE], rows[MOSAIC_BLOCK_SIDE];
  guint8 column_weights[MOSAIC_BLOCK_SIDE], row_weights[MOSAIC_BLOCK_SIDE];
} Ruling;

static gboolean paint_cell(MosaicCanvas *canvas, const Ruling *ruling, int index, Stripe column, Stripe row,
                           GError **error) {
  MosaicRect part = {column.from, row.from, column.to - column.from, row.to - row.from};
  MosaicRun runs[MOSAIC_BLOCK_SIDE];
  for (int y = 0; y < part.height; y++)
    runs[y] = (MosaicRun){column.from, column.to};
  MosaicRect frame = {column.start, row.start, column.tile_size, row.tile_size};
  if (!mosaic_canvas_fetch(canvas, index, frame, part, runs, error))
    return FALSE;

  const guint8 *across = ruling->column_weights + (part.x - canvas->block.x);
  for (int y = 0; y < part.height; y++) {
    int offset = mosaic_canvas_offset(canvas, part.x, part.y + y);
    int down = ruling->row_weights[part.y + y - canvas->block.y];
    memcpy(canvas->colours + 3 * offset, canvas->tile + 3 * y * part.width, (gsize)3 * part.width);
    memcpy(canvas->weights + offset, across, part.width);
    for (int x = 0; down < MOSAIC_FULL_WEIGHT && x < part.width; x++)
      canvas->weights[offset + x] = (across[x] * down + MOSAIC_FULL_WEIGHT / 2) / MOSAIC_FULL_WEIGHT;
    for (int x = 0; canvas->has_mask && x < part.width; x++)
      canvas->weights[offset + x] = mosaic_canvas_masked(canvas, y * part.width + x, canvas->weights[offset + x]);
    mosaic_canvas_reveal(canvas, index, offset, part.width);
  }
  return TRUE;
}

static gboolean paint_step(MosaicCanvas *canvas, int step, GError **error) {
  const MosaicGrid *grid = canvas->grid;
  double gap = mosaic_renderer_gap(canvas->renderer);
  Axis across = axis_of(grid->levels[step].cell_width, gap, (double)canvas->width / grid->width);
  Axis down = axis_of(grid->levels[step].cell_height, gap, (double)canvas->height / grid->height);
  Ruling ruling;
  int columns = list_stripes(&across, canvas->block.x, canvas->block.width, ruling.columns);
  int rows = list_stripes(&down, canvas->block.y, canvas->block.height, ruling.rows);
  weigh_stripes(&across, ruling.columns, columns, ruling.column_weights);
  weigh_stripes(&down, ruling.rows, rows, ruling.row_weights);

  for (const Stripe *row = ruling.rows; row < ruling.rows + rows; row++)
    for (const Stripe *column = ruling.columns; column < ruling.columns + columns; column++) {
      int index = mosaic_grid_find(grid, (MosaicCellId){step, column->number, row->number});
      if (index >= 0 && !paint_cell(canvas, &ruling, index, *column, *row, error))
        return FALSE;
    }
  return TRUE;
}

gboolean mosaic_paint_rectangles(MosaicCanvas *canvas, GError **error) {
  for (int step = canvas->grid->step_count - 1; step >= 0; step--)
    if (canvas->grid->levels[step].count && !paint_step(canvas, step, error))
      return FALSE;
  return TRUE;
}
