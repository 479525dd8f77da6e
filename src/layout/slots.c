/* The cells of a tiling: one class for each featured slot, and then one for each kind. */
#include "layout/survey.h"

/* Slots of a kind may differ a little in size. The largest stands for them all, so a distance is never too short. */
typedef struct {
  int count, widest, tallest;
  double width, height; /* the sums */
} Tally;

static void measure_classes(MosaicGrid *grid, Tally tallies[MOSAIC_MOST_KINDS]) {
  const MosaicTiling *tiling = grid->tiling;
  for (guint i = grid->featured_count; i < tiling->slots->len; i++) {
    MosaicSlot slot = g_array_index(tiling->slots, MosaicSlot, i);
    Tally *tally = &tallies[slot.kind];
    *tally = (Tally){tally->count + 1, MAX(tally->widest, slot.place.width), MAX(tally->tallest, slot.place.height),
                     tally->width + slot.place.width, tally->height + slot.place.height};
  }
  grid->class_count = grid->featured_count + tiling->kinds.count;
  grid->least_side = grid->tile_width;
  for (int kind = 0; kind < tiling->kinds.count; kind++) {
    Tally tally = tallies[kind];
    MosaicCellClass *own = &grid->classes[grid->featured_count + kind];
    *own = (MosaicCellClass){.unit_x = (double)grid->width / tiling->width,
                             .unit_y = (double)grid->height / tiling->height,
                             .kind = kind,
                             .host = grid->featured_count + kind};
    own->cell_width = tally.count ? tally.width / tally.count * own->unit_x : grid->tile_width;
    own->cell_height =
        tally.count ? tally.height / tally.count * own->unit_y : own->cell_width / tiling->kinds.aspects[kind];
    grid->least_side = MIN(grid->least_side, MIN(own->cell_width, own->cell_height));
  }
  for (int i = 0; i < grid->featured_count; i++) {
    grid->classes[i] = grid->classes[grid->featured_count + g_array_index(tiling->slots, MosaicSlot, i).kind];
    grid->classes[i].is_featured = TRUE;
  }
}

void mosaic_slots_measure(MosaicGrid *grid) {
  Tally tallies[MOSAIC_MOST_KINDS] = {0};
  measure_classes(grid, tallies);
  grid->step_count = 1;
  double unit_x = grid->classes->unit_x, unit_y = grid->classes->unit_y;
  for (guint i = 0; i < grid->tiling->slots->len; i++) {
    MosaicSlot slot = g_array_index(grid->tiling->slots, MosaicSlot, i);
    MosaicRect own = slot.place;
    MosaicCell cell = {.box = {own.x * unit_x, own.y * unit_y, own.width * unit_x, own.height * unit_y},
                       .place = {own.x, own.y, own.width, own.height, 0},
                       .footprint = {own.x, own.y, slot.is_featured ? own.width : tallies[slot.kind].widest,
                                     slot.is_featured ? own.height : tallies[slot.kind].tallest},
                       .name = slot.name,
                       .class_index = (guint8)(slot.is_featured ? (int)i : grid->featured_count + slot.kind)};
    g_array_append_val(grid->slots.array, cell);
  }
  mosaic_cell_list_sort_names(&grid->slots);
  grid->slot_index = mosaic_cell_index_new((const MosaicCell *)grid->slots.array->data, (int)grid->slots.array->len);
}

void mosaic_slots_add_cells(MosaicGrid *grid, GHashTable *edits) {
  static const MosaicGridEdit always = {.on = TRUE};
  const MosaicCell *slots = (const MosaicCell *)grid->slots.array->data;
  for (int class_index = 0; class_index < grid->class_count; class_index++) {
    gboolean is_featured = class_index < grid->featured_count;
    for (int i = MIN(class_index, grid->featured_count);
         i < (is_featured ? class_index + 1 : (int)grid->slots.array->len); i++) {
      MosaicCell cell = slots[i];
      if (cell.class_index != class_index)
        continue;
      cell.visibility = mosaic_survey_visibility(grid, &cell);
      mosaic_grid_offer(grid, &cell, is_featured ? &always : g_hash_table_lookup(edits, &cell.name));
    }
  }
}
