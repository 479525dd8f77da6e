/* Questions about a finished grid. */
#include "layout/grid-private.h"

#include <math.h>

/* Rounding must not let a box that ends on an edge reach over it. */
static const double slack = 1e-7;

guint mosaic_cell_id_hash(gconstpointer key) {
  const MosaicCellId *cell = key;
  return ((guint)cell->row * 40503U + (guint)cell->col) * 8U + (guint)cell->step;
}

gboolean mosaic_cell_id_equal(gconstpointer first, gconstpointer second) {
  return memcmp(first, second, sizeof(MosaicCellId)) == 0;
}

MosaicGrid *mosaic_grid_ref(MosaicGrid *grid) {
  return g_atomic_rc_box_acquire(grid);
}

static void clear_grid(gpointer data) {
  MosaicGrid *grid = data;
  mosaic_lattice_free(grid->lattice);
  g_clear_pointer(&grid->visible, mosaic_picture_unref);
  for (int step = 0; step < grid->step_count; step++)
    g_free(grid->levels[step].row_starts);
  g_array_unref(grid->cells);
  g_byte_array_unref(grid->kinds);
  g_array_unref(grid->holes);
  mosaic_mask_copies_free(grid->mask_copies);
}

void mosaic_grid_unref(MosaicGrid *grid) {
  g_atomic_rc_box_release_full(grid, clear_grid);
}

const MosaicShape *mosaic_grid_shape(const MosaicGrid *grid) {
  return grid->lattice->shape;
}

int mosaic_grid_step_count(const MosaicGrid *grid) {
  return grid->step_count;
}

MosaicGridStep mosaic_grid_step(const MosaicGrid *grid, int step) {
  const MosaicGridLevel *level = &grid->levels[step];
  return (MosaicGridStep){level->first, level->count, level->cell_width, level->cell_height};
}

int mosaic_grid_cell_count(const MosaicGrid *grid) {
  return (int)grid->cells->len;
}

const MosaicCellId *mosaic_grid_cells(const MosaicGrid *grid) {
  return (const MosaicCellId *)grid->cells->data;
}

const GArray *mosaic_grid_holes(const MosaicGrid *grid) {
  return grid->holes;
}

int mosaic_grid_find(const MosaicGrid *grid, MosaicCellId cell) {
  if (cell.step < 0 || cell.step >= grid->step_count)
    return -1;
  const MosaicGridLevel *level = &grid->levels[cell.step];
  if (!level->row_starts || !mosaic_range_holds(level->range, cell.col, cell.row))
    return -1;
  const MosaicCellId *cells = mosaic_grid_cells(grid);
  const int *starts = level->row_starts + (cell.row - level->range.first.row);
  int low = starts[0], high = starts[1];
  if (low == high || cell.col < cells[low].col)
    return -1;

  /* In a row without holes this is the answer. */
  int furthest = low + cell.col - cells[low].col;
  if (furthest < high && cells[furthest].col == cell.col)
    return furthest;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    *(cells[middle].col <= cell.col ? &low : &high) = middle;
  }
  return cells[low].col == cell.col ? low : -1;
}

static int compare_cells(const void *first, const void *second) {
  const MosaicCellId *a = first, *b = second;
  return a->step != b->step ? a->step - b->step : a->row != b->row ? a->row - b->row : a->col - b->col;
}

gboolean mosaic_grid_is_hole(const MosaicGrid *grid, MosaicCellId cell) {
  return grid->holes->len > 0 && bsearch(&cell, grid->holes->data, grid->holes->len, sizeof cell, compare_cells);
}

MosaicArea mosaic_grid_box(const MosaicGrid *grid, MosaicCellId cell) {
  const MosaicGridLevel *level = &grid->levels[cell.step];
  MosaicPlace place = mosaic_lattice_place(grid->lattice, cell.col, cell.row);
  int side = grid->lattice->side;
  return (MosaicArea){(double)place.x * level->cell_width / side, (double)place.y * level->cell_height / side,
                      level->cell_width, level->cell_height};
}

MosaicBounds mosaic_grid_bounds(const MosaicGrid *grid, int step, MosaicArea area) {
  const MosaicGridLevel *level = &grid->levels[step];
  return (MosaicBounds){(gint64)floor(CLAMP(area.x, 0, grid->width) / level->unit_x + slack),
                        (gint64)floor(CLAMP(area.y, 0, grid->height) / level->unit_y + slack),
                        (gint64)ceil(CLAMP(area.x + area.width, 0, grid->width) / level->unit_x - slack),
                        (gint64)ceil(CLAMP(area.y + area.height, 0, grid->height) / level->unit_y - slack)};
}

MosaicRange mosaic_grid_range(const MosaicGrid *grid, MosaicBounds bounds) {
  MosaicRange range = mosaic_lattice_range(grid->lattice, bounds);
  range.first =
      (MosaicPosition){MAX(range.first.col, MOSAIC_FIRST_POSITION), MAX(range.first.row, MOSAIC_FIRST_POSITION)};
  return range;
}

MosaicRect mosaic_pixels_under(MosaicArea area, int width, int height) {
  int left = (int)CLAMP(area.x + slack, 0, width), top = (int)CLAMP(area.y + slack, 0, height);
  int right = (int)ceil(CLAMP(area.x + area.width - slack, left, width));
  int bottom = (int)ceil(CLAMP(area.y + area.height - slack, top, height));
  return (MosaicRect){left, top, right - left, bottom - top};
}

gboolean mosaic_grid_holds(const MosaicGrid *grid, MosaicCellId cell) {
  MosaicArea box = mosaic_grid_box(grid, cell);
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= grid->width + slack &&
         box.y + box.height <= grid->height + slack;
}

GArray *mosaic_grid_positions_in(const MosaicGrid *grid, int step, MosaicArea area) {
  GArray *positions = g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  MosaicBounds bounds = mosaic_grid_bounds(grid, step, area);
  MosaicRange range = mosaic_grid_range(grid, bounds);
  for (MosaicCellId cell = {.step = step, .row = range.first.row}; cell.row <= range.last.row; cell.row++)
    for (cell.col = range.first.col; cell.col <= range.last.col; cell.col++)
      if (mosaic_lattice_touches(grid->lattice, mosaic_lattice_place(grid->lattice, cell.col, cell.row), bounds))
        g_array_append_val(positions, cell);
  return positions;
}

typedef struct {
  const MosaicGrid *grid;
  MosaicCellId best;
  int index;
} Search;

static void prefer_later_cell(MosaicPosition position, gpointer data) {
  Search *search = data;
  int index = mosaic_grid_find(search->grid, (MosaicCellId){search->best.step, position.col, position.row});
  search->index = MAX(search->index, index);
}

static void prefer_later_position(MosaicPosition position, gpointer data) {
  Search *search = data;
  MosaicCellId *best = &search->best;
  if (mosaic_range_holds(search->grid->levels[best->step].range, position.col, position.row) &&
      (position.row > best->row || (position.row == best->row && position.col > best->col)))
    *best = (MosaicCellId){best->step, position.col, position.row};
}

static Search search_at(const MosaicGrid *grid, int step, double x, double y,
                        void (*prefer)(MosaicPosition, gpointer)) {
  const MosaicGridLevel *level = &grid->levels[step];
  Search search = {grid, {step, G_MININT, G_MININT}, -1};
  mosaic_lattice_visit(grid->lattice, MIN((gint64)(x / level->unit_x), level->picture.right - 1),
                       MIN((gint64)(y / level->unit_y), level->picture.bottom - 1), prefer, &search);
  return search;
}

static gboolean is_inside(const MosaicGrid *grid, double x, double y) {
  return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

int mosaic_grid_uppermost(const MosaicGrid *grid, double x, double y) {
  int index = -1;
  for (int step = 0; index < 0 && step < grid->step_count; step++)
    if (grid->levels[step].count)
      index = search_at(grid, step, x, y, prefer_later_cell).index;
  return index;
}

int mosaic_grid_cell_at(const MosaicGrid *grid, double x, double y) {
  int index = is_inside(grid, x, y) ? mosaic_grid_uppermost(grid, x, y) : -1;
  if (index >= 0 && mosaic_grid_is_clipped(grid, index) &&
      !mosaic_is_on(*mosaic_picture_at(grid->visible, (int)x, (int)y)))
    return -1;
  return index;
}

gboolean mosaic_grid_position_at(const MosaicGrid *grid, int step, double x, double y, MosaicCellId *position) {
  if (!is_inside(grid, x, y))
    return FALSE;
  *position = search_at(grid, step, x, y, prefer_later_position).best;
  return position->row != G_MININT;
}

/* Smaller cells fill the gaps between larger ones, and with most shapes they reach under them. */
static gboolean lies_under_larger(const MosaicGrid *grid, int index, MosaicArea box) {
  enum { SIDE = 5 };
  guint8 stencil[SIDE * SIDE];
  mosaic_grid_stencil(grid, index, &(MosaicPicture){SIDE, SIDE, 1, stencil});
  int first_of_step = grid->levels[mosaic_grid_cells(grid)[index].step].first;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      int top =
          mosaic_grid_uppermost(grid, box.x + box.width * (x + 0.5) / SIDE, box.y + box.height * (y + 0.5) / SIDE);
      if (stencil[y * SIDE + x] && top >= 0 && top < first_of_step)
        return TRUE;
    }
  return FALSE;
}

gboolean mosaic_grid_shows_whole(const MosaicGrid *grid, int index, MosaicRect area) {
  MosaicCellId cell = mosaic_grid_cells(grid)[index];
  MosaicArea box = mosaic_grid_box(grid, cell);
  if (grid->kinds->data[index] == MOSAIC_CELL_CUT || box.x + slack < area.x || box.y + slack < area.y ||
      box.x + box.width - slack > area.x + area.width || box.y + box.height - slack > area.y + area.height)
    return FALSE;
  return cell.step == 0 || grid->lattice->plain || !lies_under_larger(grid, index, box);
}

MosaicFootprint mosaic_grid_footprint(const MosaicGrid *grid, int index) {
  MosaicCellId cell = mosaic_grid_cells(grid)[index];
  int size = 1 << (grid->step_count - 1 - cell.step);
  return (MosaicFootprint){cell.col * size, cell.row * size, size, size};
}
