#include "pipeline/places.h"

#include "base/limits.h"
#include "image/area.h"
#include "library/pixels.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <math.h>

/* A project keeps this many decimals, so a place is the same after it is saved. */
static const double precision = 1e9;

static double fraction_of(double pixels, int whole) {
  return round(pixels / whole * precision) / precision + 0.0; /* the sum turns −0 into 0 */
}

MosaicArea mosaic_place_of(const MosaicLaidGrid *laid, MosaicCellId cell) {
  MosaicArea box = mosaic_grid_position_box(laid->grid, cell);
  return (MosaicArea){fraction_of(laid->crop.x + box.x, laid->main_width),
                      fraction_of(laid->crop.y + box.y, laid->main_height), fraction_of(box.width, laid->main_width),
                      fraction_of(box.height, laid->main_height)};
}

static gboolean has_step(const MosaicLaidGrid *laid, MosaicCellId cell) {
  return cell.step < mosaic_grid_step_count(laid->grid);
}

static void note_place(const MosaicLaidGrid *laid, MosaicCellId cell, MosaicArea *place) {
  if (place->width > 0 || !has_step(laid, cell))
    return;
  MosaicArea own = mosaic_place_of(laid, cell);
  if (mosaic_area_size(mosaic_area_overlap(own, MOSAIC_WHOLE_AREA)) > 0)
    *place = own;
}

void mosaic_document_note_places(MosaicDocument *document, const MosaicLaidGrid *laid) {
  for (guint i = 0; i < document->holds->len; i++) {
    MosaicHold *hold = &g_array_index(document->holds, MosaicHold, i);
    note_place(laid, hold->cell, &hold->place);
  }
  for (guint i = 0; i < document->edits->len; i++) {
    MosaicCellEdit *edit = &g_array_index(document->edits, MosaicCellEdit, i);
    note_place(laid, edit->cell, &edit->place);
  }
}

static gboolean is_at(const MosaicLaidGrid *laid, MosaicCellId cell, MosaicArea place) {
  return has_step(laid, cell) && mosaic_area_equal(mosaic_place_of(laid, cell), place);
}

/* In the grid's pixels. It is nudged past the rounding, as it often lies just on the edges of another grid's cells. */
static MosaicArea box_of(const MosaicLaidGrid *laid, MosaicArea place, double nudge) {
  place.x += nudge / precision;
  place.y += nudge / precision;
  MosaicArea main = {-laid->crop.x, -laid->crop.y, laid->main_width, laid->main_height};
  return mosaic_area_within(main, place);
}

MosaicArea mosaic_box_of_place(const MosaicLaidGrid *laid, MosaicArea place) {
  return box_of(laid, place, 4);
}

typedef struct {
  double x, y;
} Point;

static Point middle_of(MosaicArea area) {
  return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

static gboolean covers(MosaicArea area, Point point) {
  return point.x >= area.x && point.y >= area.y && point.x < area.x + area.width && point.y < area.y + area.height;
}

typedef struct {
  const MosaicLaidGrid *laid;
  int *cells;         /* by hold */
  GHashTable *holder; /* from a cell's index to that of its hold, plus 1 */
} Seating;

static int holder_of(const Seating *seating, int cell) {
  return GPOINTER_TO_INT(g_hash_table_lookup(seating->holder, GINT_TO_POINTER(cell))) - 1;
}

/* The middle of the part that is in the main picture. */
static Point aim_of(const MosaicLaidGrid *laid, const MosaicHold *hold) {
  return middle_of(box_of(laid, mosaic_area_overlap(hold->place, MOSAIC_WHOLE_AREA), 4));
}

static int own_cell(const Seating *seating, const MosaicHold *hold) {
  return is_at(seating->laid, hold->cell, hold->place) ? mosaic_grid_find(seating->laid->grid, hold->cell) : -1;
}

/* A swap that was made in a small cell does not drive out a featured photo. */
static gboolean is_open_to(const Seating *seating, int cell, const MosaicHold *hold) {
  const MosaicLaidGrid *laid = seating->laid;
  if (cell < 0 || holder_of(seating, cell) >= 0)
    return FALSE;
  return hold->kind == MOSAIC_HOLD_PIN || !mosaic_grid_class_of(laid->grid, cell)->is_featured ||
         mosaic_area_size(box_of(laid, hold->place, 0)) > mosaic_area_size(mosaic_grid_cell(laid->grid, cell)->box) / 2;
}

static int free_cell_at_place(const Seating *seating, const MosaicHold *hold) {
  Point aim = aim_of(seating->laid, hold);
  int cell = hold->place.width > 0 ? mosaic_grid_cell_at(seating->laid->grid, aim.x, aim.y) : -1;
  return is_open_to(seating, cell, hold) ? cell : -1;
}

/* A hold whose own cell is turned off, or whose place is cropped away, waits for it. */
static int free_cell_nearby(const Seating *seating, const MosaicHold *hold) {
  enum { REACH = 3 };
  const MosaicLaidGrid *laid = seating->laid;
  Point aim = aim_of(laid, hold);
  if (hold->place.width == 0 || !covers((MosaicArea){0, 0, laid->crop.width, laid->crop.height}, aim) ||
      (is_at(laid, hold->cell, hold->place) && mosaic_grid_cell_at(laid->grid, aim.x, aim.y) < 0))
    return -1;
  int nearest = -1;
  double least = INFINITY;
  for (int step = 0; step < mosaic_grid_step_count(laid->grid); step++) {
    double reach = ldexp(REACH * mosaic_grid_tile_width(laid->grid), -step);
    MosaicArea around = {aim.x - reach, aim.y - reach, 2 * reach, 2 * reach};
    g_autoptr(GArray) positions = mosaic_grid_positions_in(laid->grid, step, around);
    for (guint i = 0; i < positions->len; i++) {
      MosaicCellId position = g_array_index(positions, MosaicCellId, i);
      Point middle = middle_of(mosaic_grid_position_box(laid->grid, position));
      double squared = (middle.x - aim.x) * (middle.x - aim.x) + (middle.y - aim.y) * (middle.y - aim.y);
      int cell = mosaic_grid_find(laid->grid, position);
      if (squared < least && is_open_to(seating, cell, hold)) {
        least = squared;
        nearest = cell;
      }
    }
  }
  return nearest;
}

static int named_cell(const Seating *seating, const MosaicHold *hold) {
  return hold->place.width == 0 ? mosaic_grid_find(seating->laid->grid, hold->cell) : -1;
}

/* Pins go first, as a project lists them. A hold that is given another's cell replaces that one. */
static void seat(Seating *seating, const GArray *holds, int (*choose)(const Seating *, const MosaicHold *)) {
  for (MosaicHoldKind kind = MOSAIC_HOLD_PIN; kind <= MOSAIC_HOLD_SWAP; kind++)
    for (guint i = 0; i < holds->len; i++) {
      const MosaicHold *hold = &g_array_index(holds, MosaicHold, i);
      int cell = hold->kind == kind && seating->cells[i] == MOSAIC_HOLD_HAS_NO_CELL ? choose(seating, hold) : -1;
      if (cell < 0)
        continue;
      if (holder_of(seating, cell) >= 0)
        seating->cells[holder_of(seating, cell)] = MOSAIC_HOLD_IS_REPLACED;
      seating->cells[i] = cell;
      g_hash_table_insert(seating->holder, GINT_TO_POINTER(cell), GINT_TO_POINTER(i + 1));
    }
}

int *mosaic_holds_find_cells(const GArray *holds, const MosaicLaidGrid *laid) {
  g_autoptr(GHashTable) holder = g_hash_table_new(NULL, NULL);
  Seating seating = {laid, g_new(int, holds->len + 1), holder};
  for (guint i = 0; i < holds->len; i++)
    seating.cells[i] = MOSAIC_HOLD_HAS_NO_CELL;
  seat(&seating, holds, own_cell);
  seat(&seating, holds, free_cell_at_place);
  seat(&seating, holds, free_cell_nearby);
  seat(&seating, holds, named_cell);
  return seating.cells;
}

/* Returns how many positions it has looked at. */
static guint add_covered_positions(const MosaicLaidGrid *laid, MosaicCellEdit edit, GArray *found) {
  MosaicArea box = box_of(laid, edit.place, -4);
  g_autoptr(GArray) positions = mosaic_grid_positions_in(laid->grid, edit.cell.step, box);
  for (guint i = 0; i < positions->len; i++) {
    MosaicCellId position = g_array_index(positions, MosaicCellId, i);
    if (covers(box, middle_of(mosaic_grid_position_box(laid->grid, position))))
      g_array_append_vals(found, &(MosaicGridEdit){position, edit.on}, 1);
  }
  return positions->len;
}

GArray *mosaic_edits_find_cells(const GArray *edits, const MosaicLaidGrid *laid, GError **error) {
  const gint64 most_positions = 16LL * MOSAIC_MAX_CELLS;
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(MosaicGridEdit));
  gint64 positions = 0;
  for (guint i = 0; i < edits->len && positions <= most_positions; i++) {
    MosaicCellEdit edit = g_array_index(edits, MosaicCellEdit, i);
    if (edit.place.width == 0 || is_at(laid, edit.cell, edit.place))
      g_array_append_vals(found, &(MosaicGridEdit){edit.cell, edit.on}, 1);
    else if (has_step(laid, edit.cell))
      positions += add_covered_positions(laid, edit, found);
  }
  if (positions <= most_positions)
    return g_steal_pointer(&found);
  mosaic_fail(error, MOSAIC_ERROR_LIMIT,
              _("The cells that were turned off and on cover this grid too many times over. Restore them, or use fewer "
                "columns."));
  return NULL;
}
