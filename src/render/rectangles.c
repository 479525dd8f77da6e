/* Plain cells. Their edges are moved to the nearest whole pixel, which keeps them crisp and makes painting a copy. */
#include "render/canvas.h"

#include <math.h>

/* From this size on, equal cells that rounding parts by a pixel share a tile, and the narrower ones lose its last
 * pixel. */
enum { SHARED_TILE_SIDE = 64 };

/* A cell from side to side, or from top to bottom. All is in the mosaic's pixels. */
typedef struct {
  int start, end; /* the whole cell */
  int from, to;   /* its part in the block */
  int units;
  double length; /* before its edges were moved */
} Stripe;

static int edge_of(gint64 units, double pitch) {
  return (int)MIN((double)units * pitch + 0.5, G_MAXINT / 2);
}

static Stripe stripe_of(gint64 first_unit, int units, double pitch, int block_start, int block_length) {
  int start = edge_of(first_unit, pitch), end = edge_of(first_unit + units, pitch);
  return (Stripe){start, end, MAX(start, block_start), MIN(end, block_start + block_length), units, units * pitch};
}

static int tile_size(Stripe stripe) {
  return stripe.length < SHARED_TILE_SIDE || stripe.units > 1 ? stripe.end - stripe.start
                                                              : (int)ceil(MIN(stripe.length, G_MAXINT / 2) - 1e-6);
}

/* How much of each of its pixels in the block is not grout. */
static void weigh(Stripe stripe, double gap, guint8 *weights) {
  double width = gap / MIN(stripe.length, 1);
  double before = width < 2 ? width / 2 : floor(round(width) / 2);
  double after = width < 2 ? width / 2 : ceil(round(width) / 2);
  for (int pixel = stripe.from; pixel < stripe.to; pixel++) {
    double share = MIN(pixel + 1, stripe.end - after) - MAX(pixel, stripe.start + before);
    *weights++ = (guint8)(MAX(share, 0) * MOSAIC_FULL_WEIGHT + 0.5);
  }
}

static gboolean paint_cell(MosaicCanvas *canvas, int index, Stripe column, Stripe row, GError **error) {
  MosaicRect part = {column.from, row.from, column.to - column.from, row.to - row.from};
  MosaicRun runs[MOSAIC_BLOCK_SIDE];
  for (int y = 0; y < part.height; y++)
    runs[y] = (MosaicRun){column.from, column.to};
  MosaicRect frame = {column.start, row.start, tile_size(column), tile_size(row)};
  if (!mosaic_canvas_fetch(canvas, index, frame, part, runs, error))
    return FALSE;

  guint8 across[MOSAIC_BLOCK_SIDE], down[MOSAIC_BLOCK_SIDE];
  double gap = mosaic_renderer_gap(canvas->renderer);
  weigh(column, gap * canvas->scale_x, across);
  weigh(row, gap * canvas->scale_y, down);
  for (int y = 0; y < part.height; y++) {
    int offset = mosaic_canvas_offset(canvas, part.x, part.y + y);
    memcpy(canvas->colours + 3 * offset, canvas->tile + 3 * y * part.width, (gsize)3 * part.width);
    memcpy(canvas->weights + offset, across, part.width);
    for (int x = 0; down[y] < MOSAIC_FULL_WEIGHT && x < part.width; x++)
      canvas->weights[offset + x] = (across[x] * down[y] + MOSAIC_FULL_WEIGHT / 2) / MOSAIC_FULL_WEIGHT;
    for (int x = 0; canvas->has_mask && x < part.width; x++)
      canvas->weights[offset + x] = mosaic_canvas_masked(canvas, y * part.width + x, canvas->weights[offset + x]);
    mosaic_canvas_reveal(canvas, index, offset, part.width);
  }
  return TRUE;
}

static gboolean paint_class(MosaicCanvas *canvas, int class_index, GError **error) {
  const MosaicCellClass *own = mosaic_grid_class(canvas->grid, class_index);
  MosaicRect block = canvas->block;
  g_autoptr(GPtrArray) cells = mosaic_grid_cells_in(canvas->grid, class_index, mosaic_canvas_area(canvas, 0));
  for (guint i = 0; i < cells->len; i++) {
    const MosaicCell *cell = cells->pdata[i];
    MosaicPlace place = cell->place;
    Stripe column = stripe_of(place.x, place.width, own->unit_x * canvas->scale_x, block.x, block.width);
    Stripe row = stripe_of(place.y, place.height, own->unit_y * canvas->scale_y, block.y, block.height);
    if (column.from < column.to && row.from < row.to &&
        !paint_cell(canvas, mosaic_grid_index_of(canvas->grid, cell), column, row, error))
      return FALSE;
  }
  return TRUE;
}

gboolean mosaic_paint_rectangles(MosaicCanvas *canvas, GError **error) {
  for (int i = mosaic_grid_class_count(canvas->grid) - 1; i >= 0; i--)
    if (!paint_class(canvas, i, error))
      return FALSE;
  return TRUE;
}
