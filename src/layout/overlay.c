/* Featured cells over a lattice: large rectangles over plain cells, and else the lattice's own shape, enlarged. */
#include "layout/layouts.h"
#include "layout/survey.h"

MosaicTiling *mosaic_lay_over_lattice(const MosaicTilingOptions *options, const MosaicGrid *grid, GError **error) {
  const MosaicCellClass *largest = mosaic_grid_step_class(grid, 0);
  if (grid->width / largest->cell_width * (grid->height / largest->cell_height) > MOSAIC_MAX_CELLS + 0.5) {
    mosaic_fail_as_too_many_cells(error);
    return NULL;
  }
  g_autofree MosaicRuling *ruling = mosaic_ruling_new(&options->subject, largest->cell_width, largest->cell_height);
  g_autoptr(MosaicTiling) tiling = mosaic_tiling_new(0, 0, &grid->kinds);
  gboolean is_shaped = !mosaic_grid_silhouette(grid)->is_plain;
  if (!mosaic_features_place(&options->features, ruling, is_shaped, tiling, error))
    return NULL;
  /* A shape's columns and rows are not the ruling's. Where its cells leave a gap, any name that is free will do. */
  for (int i = 0; is_shaped && i < options->features.count; i++) {
    MosaicSlot *slot = &g_array_index(tiling->slots, MosaicSlot, i);
    const MosaicCellId *wanted = options->features.requests[i].cell;
    if (!(wanted && mosaic_cell_id_equal(wanted, &slot->name)) &&
        !mosaic_grid_position_at(grid, 0, (slot->place.x + slot->place.width / 2.0) * ruling->width,
                                 (slot->place.y + slot->place.height / 2.0) * ruling->height, &slot->name))
      slot->name = (MosaicCellId){0, MOSAIC_FIRST_POSITION - 1 - i, 0};
  }
  return g_steal_pointer(&tiling);
}

/* In the columns or rows of the smallest cells. `start` and `length` count the largest cells' boxes. */
static void span_spacings(const MosaicGrid *grid, gint64 period, int start, int length, int *first, int *count) {
  double spacings = 2.0 * mosaic_grid_silhouette(grid)->side / (double)period;
  int size = 1 << (grid->step_count - 1);
  *first = (int)floor(start * spacings) * size;
  *count = ((int)ceil((start + length - 1) * spacings) + 1) * size - *first;
}

static MosaicCell featured_cell(MosaicGrid *grid, int index) {
  const MosaicSilhouette *silhouette = mosaic_grid_silhouette(grid);
  MosaicRect spots = g_array_index(grid->tiling->slots, MosaicSlot, index).place;
  MosaicCellClass *own = &grid->classes[index];
  *own = *mosaic_grid_step_class(grid, 0);
  own->is_featured = TRUE;
  MosaicPlace place = {spots.x, spots.y, spots.width, spots.height, 0};
  if (!silhouette->is_plain) {
    int side = silhouette->side;
    place = (MosaicPlace){(gint64)spots.x * side / spots.width, (gint64)spots.y * side / spots.width, side, side, 0};
    own->unit_x *= spots.width;
    own->unit_y *= spots.width;
  }
  MosaicCell cell = {.box = {(double)place.x * own->unit_x, (double)place.y * own->unit_y, place.width * own->unit_x,
                             place.height * own->unit_y},
                     .place = place,
                     .name = g_array_index(grid->tiling->slots, MosaicSlot, index).name,
                     .class_index = (guint8)index};
  span_spacings(grid, grid->lattice->period_x, spots.x, spots.width, &cell.footprint.x, &cell.footprint.width);
  span_spacings(grid, grid->lattice->period_y, spots.y, spots.height, &cell.footprint.y, &cell.footprint.height);
  cell.visibility = mosaic_survey_visibility(grid, &cell);
  return cell;
}

static gboolean hides(const MosaicGrid *grid, const MosaicCell *featured, MosaicArea box) {
  enum { STEPS = 8 };
  const double inset = 1e-4;
  for (int row = 0; row <= STEPS; row++)
    for (int col = 0; col <= STEPS; col++) {
      double x = box.x + box.width * (inset + (1 - 2 * inset) * col / STEPS);
      double y = box.y + box.height * (inset + (1 - 2 * inset) * row / STEPS);
      if (x < featured->box.x || y < featured->box.y || x >= grid->width || y >= grid->height ||
          !mosaic_silhouette_touches(mosaic_grid_silhouette(grid), featured->place,
                                     mosaic_grid_point_bounds(grid, &grid->classes[featured->class_index], x, y)))
        return FALSE;
    }
  return TRUE;
}

void mosaic_overlay_add_cells(MosaicGrid *grid) {
  g_autoptr(GArray) below = grid->cells.array;
  GArray *cells = grid->cells.array = g_array_sized_new(FALSE, FALSE, sizeof(MosaicCell), below->len);
  for (int i = 0; i < grid->featured_count; i++) {
    MosaicCell cell = featured_cell(grid, i);
    g_array_append_val(cells, cell);
  }
  for (guint i = 0; i < below->len; i++) {
    const MosaicCell *cell = &g_array_index(below, MosaicCell, i);
    MosaicCell *over = (MosaicCell *)cells->data, *end = over + grid->featured_count;
    while (over < end && !mosaic_cell_id_equal(&over->name, &cell->name) && !hides(grid, over, cell->box))
      over++;
    if (over == end)
      g_array_append_vals(cells, cell, 1);
  }
}
