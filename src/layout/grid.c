/* Questions about a finished grid's cells. */
#include "layout/grid-private.h"

static const double slack = MOSAIC_EDGE_SLACK;

int mosaic_grid_cell_count(const MosaicGrid *grid) {
  return (int)grid->cells.array->len;
}

const MosaicCell *mosaic_grid_cell(const MosaicGrid *grid, int index) {
  return &g_array_index(grid->cells.array, MosaicCell, index);
}

int mosaic_grid_class_count(const MosaicGrid *grid) {
  return grid->class_count;
}

const MosaicCellClass *mosaic_grid_class(const MosaicGrid *grid, int index) {
  return &grid->classes[index];
}

const MosaicKinds *mosaic_grid_kinds(const MosaicGrid *grid) {
  return &grid->kinds;
}

MosaicTiling *mosaic_grid_tiling(const MosaicGrid *grid) {
  return grid->tiling;
}

double mosaic_grid_tile_width(const MosaicGrid *grid) {
  return grid->tile_width;
}

double mosaic_grid_least_side(const MosaicGrid *grid) {
  return grid->least_side;
}

const GArray *mosaic_grid_holes(const MosaicGrid *grid) {
  return grid->holes;
}

MosaicRect mosaic_grid_extent(const MosaicGrid *grid) {
  return (MosaicRect){0, 0, grid->width, grid->height};
}

const MosaicSilhouette *mosaic_grid_silhouette(const MosaicGrid *grid) {
  return &grid->lattice->silhouette;
}

const MosaicPicture *mosaic_grid_visible(const MosaicGrid *grid) {
  return grid->visible;
}

MosaicPacking mosaic_grid_measure_packing(const MosaicGrid *grid) {
  const MosaicLattice *lattice = grid->lattice;
  gint64 covered = mosaic_lattice_covered(lattice);
  return (MosaicPacking){covered == lattice->period_x * lattice->period_y,
                         covered < 4LL * mosaic_shape_area(lattice->shape)};
}

int mosaic_grid_find(const MosaicGrid *grid, MosaicCellId name) {
  return mosaic_cell_list_find(&grid->cells, name);
}

MosaicBounds mosaic_grid_bounds(const MosaicGrid *grid, const MosaicCellClass *cells, MosaicArea area) {
  return (MosaicBounds){(gint64)floor(CLAMP(area.x, 0, grid->width) / cells->unit_x + slack),
                        (gint64)floor(CLAMP(area.y, 0, grid->height) / cells->unit_y + slack),
                        (gint64)ceil(CLAMP(area.x + area.width, 0, grid->width) / cells->unit_x - slack),
                        (gint64)ceil(CLAMP(area.y + area.height, 0, grid->height) / cells->unit_y - slack)};
}

MosaicBounds mosaic_grid_picture_bounds(const MosaicGrid *grid, const MosaicCellClass *cells) {
  return mosaic_grid_bounds(grid, cells, (MosaicArea){0, 0, grid->width, grid->height});
}

MosaicBounds mosaic_grid_point_bounds(const MosaicGrid *grid, const MosaicCellClass *cells, double x, double y) {
  MosaicBounds picture = mosaic_grid_picture_bounds(grid, cells);
  gint64 left = MIN((gint64)(x / cells->unit_x), picture.right - 1);
  gint64 top = MIN((gint64)(y / cells->unit_y), picture.bottom - 1);
  return (MosaicBounds){left, top, left + 1, top + 1};
}

MosaicRect mosaic_pixels_under(MosaicArea area, int width, int height) {
  int left = (int)CLAMP(area.x + slack, 0, width), top = (int)CLAMP(area.y + slack, 0, height);
  int right = (int)ceil(CLAMP(area.x + area.width - slack, left, width));
  int bottom = (int)ceil(CLAMP(area.y + area.height - slack, top, height));
  return (MosaicRect){left, top, right - left, bottom - top};
}

GPtrArray *mosaic_grid_cells_in(const MosaicGrid *grid, int class_index, MosaicArea area) {
  return mosaic_cell_index_list(grid->cell_indexes[class_index],
                                mosaic_grid_bounds(grid, &grid->classes[class_index], area));
}

GPtrArray *mosaic_grid_holes_in(const MosaicGrid *grid, int class_index, MosaicArea area) {
  return mosaic_cell_index_list(grid->hole_indexes[class_index],
                                mosaic_grid_bounds(grid, &grid->classes[class_index], area));
}

typedef struct {
  const MosaicGrid *grid;
  MosaicBounds point;
  int index;
} Search;

static void prefer_later(const MosaicCell *cell, gpointer data) {
  Search *search = data;
  int index = mosaic_grid_index_of(search->grid, cell);
  if (index > search->index &&
      mosaic_silhouette_touches(mosaic_grid_silhouette(search->grid), cell->place, search->point))
    search->index = index;
}

int mosaic_grid_uppermost(const MosaicGrid *grid, double x, double y) {
  Search search = {.grid = grid, .index = -1};
  for (int i = 0; search.index < 0 && i < grid->class_count; i++) {
    search.point = mosaic_grid_point_bounds(grid, &grid->classes[i], x, y);
    mosaic_cell_index_visit(grid->cell_indexes[i], search.point, prefer_later, &search);
  }
  return search.index;
}

int mosaic_grid_cell_at(const MosaicGrid *grid, double x, double y) {
  gboolean is_inside = x >= 0 && y >= 0 && x < grid->width && y < grid->height;
  int index = is_inside ? mosaic_grid_uppermost(grid, x, y) : -1;
  if (index >= 0 && mosaic_grid_is_clipped(grid, index) &&
      !mosaic_is_on(*mosaic_picture_at(grid->visible, (int)x, (int)y)))
    return -1;
  return index;
}
