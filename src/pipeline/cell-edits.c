/* Pinning, swapping and turning off the cells of a result, in a document. */
#include "pipeline/renewal.h"

#include <math.h>

/* The index of the document's hold that lies in the cell, or −1. */
static int find_hold(const MosaicDocument *document, const MosaicResult *result, int cell) {
  MosaicLaidGrid laid = mosaic_result_laid_grid(result);
  g_autofree int *cells = mosaic_holds_find_cells(document->holds, &laid);
  for (guint i = 0; i < document->holds->len; i++)
    if (cells[i] == cell)
      return (int)i;
  return -1;
}

void mosaic_document_release_cell(MosaicDocument *document, const MosaicResult *result, int cell) {
  int held = find_hold(document, result, cell);
  if (held >= 0)
    g_array_remove_index(document->holds, held);
}

static void hand_over_feature(MosaicDocument *document, const MosaicLibrary *library, int from, int to) {
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < document->features->len; i++) {
    MosaicPhotoKey *key = &g_array_index(document->features, MosaicFeature, i).photo;
    if (mosaic_photo_finder_find(&finder, *key, NULL) == from)
      *key = mosaic_photo_key(library, to);
  }
}

void mosaic_document_hold_cell(MosaicDocument *document, const MosaicResult *result, MosaicHoldKind kind, int cell,
                               MosaicPlacement placement) {
  const MosaicLibrary *library = result->scene.library;
  MosaicLaidGrid laid = mosaic_result_laid_grid(result);
  MosaicCellId id = mosaic_grid_cell(laid.grid, cell)->name;
  mosaic_document_note_new_photos(document, library);
  mosaic_document_release_cell(document, result, cell);
  mosaic_document_hold(document, (MosaicHold){kind, id, mosaic_photo_key(library, placement.photo), placement.variant,
                                              mosaic_place_of(&laid, id), placement.crop});
  if (kind == MOSAIC_HOLD_PIN && mosaic_result_cell_is_featured(result, cell))
    hand_over_feature(document, library, result->matched->placements[cell].photo, placement.photo);
}

gboolean mosaic_document_pins_cell(const MosaicDocument *document, const MosaicResult *result, int cell) {
  int held = find_hold(document, result, cell);
  return held >= 0 && g_array_index(document->holds, MosaicHold, held).kind == MOSAIC_HOLD_PIN;
}

/* Earlier edits of the same cells go, so the list does not grow with each stroke. */
static void replace_edits(GArray *edits, const MosaicLaidGrid *laid, const GArray *cells, gboolean on) {
  g_autoptr(GHashTable) replaced = g_hash_table_new(mosaic_cell_id_hash, mosaic_cell_id_equal);
  for (guint i = 0; edits->len > 0 && i < cells->len; i++)
    g_hash_table_add(replaced, &g_array_index(cells, MosaicCellId, i));
  guint kept = 0;
  for (guint i = 0; i < edits->len; i++) {
    MosaicCellEdit edit = g_array_index(edits, MosaicCellEdit, i);
    if (!g_hash_table_contains(replaced, &edit.cell) ||
        !mosaic_area_equal(edit.place, mosaic_place_of(laid, edit.cell)))
      g_array_index(edits, MosaicCellEdit, kept++) = edit;
  }
  g_array_set_size(edits, kept + cells->len);
  for (guint i = 0; i < cells->len; i++) {
    MosaicCellId cell = g_array_index(cells, MosaicCellId, i);
    g_array_index(edits, MosaicCellEdit, kept + i) = (MosaicCellEdit){cell, on, mosaic_place_of(laid, cell)};
  }
}

static gboolean is_featured(const MosaicResult *result, int cell) {
  return cell >= 0 && mosaic_result_cell_is_featured(result, cell);
}

/* A featured cell is always on. An edit of it would lie in wait, and leave a hole when the photo is small again. */
void mosaic_document_toggle_cells(MosaicDocument *document, const MosaicResult *result, int step, double from_x,
                                  double from_y, double to_x, double to_y) {
  const MosaicGrid *grid = result->scene.grid;
  step = MIN(step, mosaic_grid_step_count(grid) - 1);
  MosaicArea area = {MIN(from_x, to_x), MIN(from_y, to_y), fabs(to_x - from_x), fabs(to_y - from_y)};
  g_autoptr(GArray) cells = area.width > 0 && area.height > 0 ? mosaic_grid_positions_in(grid, step, area)
                                                              : g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  MosaicCellId first;
  gboolean has_first = mosaic_grid_position_at(grid, step, from_x, from_y, &first);
  gboolean starts_on_featured = is_featured(result, mosaic_grid_cell_at(grid, from_x, from_y));
  if (cells->len == 0 && has_first && !starts_on_featured)
    g_array_append_val(cells, first);
  for (guint i = cells->len; i-- > 0;)
    if (is_featured(result, mosaic_grid_find(grid, g_array_index(cells, MosaicCellId, i))))
      g_array_remove_index(cells, i);
  if (cells->len == 0)
    return;
  gboolean on =
      !starts_on_featured && mosaic_grid_find(grid, has_first ? first : g_array_index(cells, MosaicCellId, 0)) < 0;
  MosaicLaidGrid laid = mosaic_result_laid_grid(result);
  replace_edits(document->edits, &laid, cells, on);
}

gboolean mosaic_document_has_turned_cells(const MosaicDocument *document) {
  return document->edits->len > 0;
}

void mosaic_document_restore_cells(MosaicDocument *document) {
  g_array_set_size(document->edits, 0);
}
