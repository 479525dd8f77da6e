/* Where cells are or could be. */
#include "layout/grid-private.h"

int mosaic_grid_step_count(const MosaicGrid *grid) {
  return grid->step_count;
}

MosaicRange mosaic_grid_range(const MosaicGrid *grid, MosaicBounds bounds) {
  MosaicRange range = mosaic_lattice_range(grid->lattice, bounds);
  range.first =
      (MosaicPosition){MAX(range.first.col, MOSAIC_FIRST_POSITION), MAX(range.first.row, MOSAIC_FIRST_POSITION)};
  return range;
}

MosaicCell mosaic_grid_lattice_cell(const MosaicGrid *grid, MosaicCellId position) {
  const MosaicCellClass *step = mosaic_grid_step_class(grid, position.step);
  MosaicPlace place = mosaic_lattice_place(grid->lattice, position.col, position.row);
  gint64 size = 1 << (grid->step_count - 1 - position.step);
  return (MosaicCell){.box = {(double)place.x * step->cell_width / place.width,
                              (double)place.y * step->cell_height / place.height, step->cell_width, step->cell_height},
                      .place = place,
                      .footprint = {(int)(position.col * size), (int)(position.row * size), (int)size, (int)size},
                      .name = position,
                      .class_index = (guint8)(step - grid->classes)};
}

MosaicArea mosaic_grid_position_box(const MosaicGrid *grid, MosaicCellId position) {
  const MosaicCellList *list = grid->slot_index ? &grid->slots : &grid->cells;
  int index = mosaic_cell_list_find(list, position);
  if (index >= 0)
    return g_array_index(list->array, MosaicCell, index).box;
  return grid->slot_index || position.step >= grid->step_count ? (MosaicArea){0}
                                                               : mosaic_grid_lattice_cell(grid, position).box;
}

static GArray *positions_within(const MosaicGrid *grid, int step, MosaicBounds bounds) {
  GArray *positions = g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  if (grid->slot_index) {
    g_autoptr(GPtrArray) slots = mosaic_cell_index_list(grid->slot_index, bounds);
    for (guint i = 0; i < slots->len; i++)
      g_array_append_val(positions, ((const MosaicCell *)slots->pdata[i])->name);
    return positions;
  }
  MosaicRange range = mosaic_grid_range(grid, bounds);
  for (MosaicCellId own = {.step = step, .row = range.first.row}; own.row <= range.last.row; own.row++)
    for (own.col = range.first.col; own.col <= range.last.col; own.col++)
      if (mosaic_silhouette_touches(&grid->lattice->silhouette, mosaic_lattice_place(grid->lattice, own.col, own.row),
                                    bounds))
        g_array_append_val(positions, own);
  return positions;
}

GArray *mosaic_grid_positions_in(const MosaicGrid *grid, int step, MosaicArea area) {
  return positions_within(grid, step, mosaic_grid_bounds(grid, mosaic_grid_step_class(grid, step), area));
}

gboolean mosaic_grid_position_at(const MosaicGrid *grid, int step, double x, double y, MosaicCellId *position) {
  if (x < 0 || y < 0 || x >= grid->width || y >= grid->height)
    return FALSE;
  g_autoptr(GArray) stack =
      positions_within(grid, step, mosaic_grid_point_bounds(grid, mosaic_grid_step_class(grid, step), x, y));
  if (stack->len > 0)
    *position = g_array_index(stack, MosaicCellId, stack->len - 1);
  return stack->len > 0;
}
