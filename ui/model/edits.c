#include "model/edits.h"

#include "model/export.h"

#include <math.h>

static MosaicDocument *draft(AppSession *session) {
  return mosaic_document_copy(app_session_document(session));
}

static const MosaicScene *scene_of(AppSession *session) {
  return &app_session_state(session)->result->scene;
}

MosaicDocument *app_draft_for(AppSession *session, const MosaicLibrary *library) {
  MosaicDocument *document = draft(session);
  if (!mosaic_roster_knows_all(document->roster, library))
    mosaic_document_note_photos(document, library);
  return document;
}

/* `settings` are the document's, with that one changed. */
static void set(AppSession *session, MosaicSettingId id, const MosaicSettings *settings, int gesture) {
  MosaicDocument *document = draft(session);
  if (mosaic_setting(id)->group == MOSAIC_GROUP_OUTPUT)
    mosaic_document_set_output(document, settings);
  else
    mosaic_document_set(document, id, settings->given[id]);
  app_session_change(session, document, gesture);
}

void app_set_number(AppSession *session, MosaicSettingId id, double number) {
  MosaicSettings settings = app_session_document(session)->settings;
  mosaic_settings_set_number(&settings, id, number);
  MosaicSettingType type = mosaic_setting(id)->type;
  gboolean slides = type == MOSAIC_TYPE_INTEGER || type == MOSAIC_TYPE_NUMBER || type == MOSAIC_TYPE_LENGTH;
  set(session, id, &settings, slides ? (int)id : APP_NO_GESTURE);
}

gboolean app_set_text(AppSession *session, MosaicSettingId id, const char *text, GError **error) {
  MosaicSettings settings = app_session_document(session)->settings;
  if (!text || !*text)
    mosaic_settings_reset(&settings, id);
  else if (!mosaic_settings_parse(&settings, id, text, error))
    return FALSE;
  MosaicSettingType type = mosaic_setting(id)->type;
  gboolean is_typed = text && (type == MOSAIC_TYPE_RATIO || type == MOSAIC_TYPE_PAPER);
  set(session, id, &settings, is_typed ? (int)id : APP_NO_GESTURE);
  return TRUE;
}

void app_set_output(AppSession *session, const MosaicSettings *settings) {
  MosaicDocument *document = draft(session);
  mosaic_document_set_output(document, settings);
  app_session_change(session, document, APP_NO_GESTURE);
}

void app_match_again(AppSession *session) {
  MosaicDocument *document = draft(session);
  mosaic_document_forget_plan(document);
  app_session_change(session, document, APP_NO_GESTURE);
}

void app_set_shape(AppSession *session, MosaicShape *shape, int gesture) {
  MosaicDocument *document = draft(session);
  g_clear_pointer(&document->shape, mosaic_shape_unref);
  document->shape = mosaic_shape_ref(shape);
  app_session_change(session, document, gesture);
}

MosaicValue app_setting_value(AppSession *session, MosaicSettingId id) {
  const MosaicSettings *settings = &app_session_document(session)->settings;
  const MosaicResult *result = app_session_state(session)->result;
  if (result && id == MOSAIC_SETTING_TILE_PIXELS && !mosaic_settings_is_given(settings, id))
    return (MosaicValue){.present = TRUE, .number = app_export_size(session, id)};
  gboolean was_reset = result && mosaic_settings_is_given(&result->document->settings, id);
  if (!result || mosaic_settings_is_given(settings, id) || (was_reset && mosaic_settings_get(settings, id).present))
    return mosaic_settings_get(settings, id);
  if (id == MOSAIC_SETTING_COLUMNS || id == MOSAIC_SETTING_CELL_SIZE) {
    double cell_width = mosaic_grid_step(result->scene.grid, 0).cell_width;
    double size = id == MOSAIC_SETTING_COLUMNS ? result->scene.picture->width / cell_width : cell_width;
    if (!mosaic_settings_is_given(&result->settings, id))
      return (MosaicValue){.present = TRUE, .number = round(size)};
  }
  return mosaic_settings_get(mosaic_settings_is_given(&result->settings, id) ? &result->settings : settings, id);
}

static MosaicLaidGrid laid_grid(AppSession *session) {
  return mosaic_result_laid_grid(app_session_state(session)->result);
}

/* The index of the document's hold that lies in the cell, or −1. */
static int find_hold(AppSession *session, int cell) {
  const GArray *holds = app_session_document(session)->holds;
  MosaicLaidGrid laid = laid_grid(session);
  g_autofree int *cells = mosaic_holds_find_cells(holds, &laid);
  for (guint i = 0; i < holds->len; i++)
    if (cells[i] == cell)
      return (int)i;
  return -1;
}

static void release(AppSession *session, MosaicDocument *document, int cell) {
  int held = find_hold(session, cell);
  if (held >= 0)
    g_array_remove_index(document->holds, held);
}

static void hold(AppSession *session, MosaicHoldKind kind, int cell, MosaicPlacement placement) {
  const MosaicLibrary *library = scene_of(session)->library;
  MosaicDocument *document = app_draft_for(session, library);
  MosaicLaidGrid laid = laid_grid(session);
  MosaicCellId id = mosaic_grid_cells(laid.grid)[cell];
  release(session, document, cell);
  mosaic_document_hold(document, (MosaicHold){kind, id, mosaic_photo_key(library, placement.photo), placement.variant,
                                              mosaic_place_of(&laid, id), placement.crop});
  app_session_change(session, document, APP_NO_GESTURE);
}

gboolean app_is_pinned(AppSession *session, int cell) {
  int held = find_hold(session, cell);
  return held >= 0 && g_array_index(app_session_document(session)->holds, MosaicHold, held).kind == MOSAIC_HOLD_PIN;
}

const MosaicPhotoKey *app_selected_gone_photo(AppSession *session) {
  int cell = app_session_selected(session);
  return cell < 0 ? NULL : mosaic_result_gone_photo(app_session_state(session)->result, cell);
}

int app_selected_photo(AppSession *session) {
  int cell = app_session_selected(session);
  return cell < 0 ? MOSAIC_NO_PHOTO : scene_of(session)->plan->placements[cell].photo;
}

int app_count_uses(AppSession *session, int photo) {
  const MosaicPlan *plan = scene_of(session)->plan;
  int uses = 0;
  for (int cell = 0; cell < plan->count; cell++)
    uses += plan->placements[cell].photo == photo;
  return uses;
}

void app_swap(AppSession *session, int cell, MosaicPlacement placement) {
  hold(session, app_is_pinned(session, cell) ? MOSAIC_HOLD_PIN : MOSAIC_HOLD_SWAP, cell, placement);
}

void app_pin(AppSession *session, int cell, int photo) {
  MosaicPlacement present = scene_of(session)->plan->placements[cell];
  hold(session, MOSAIC_HOLD_PIN, cell,
       present.photo == photo ? present : (MosaicPlacement){.photo = photo, .variant = -1});
}

void app_set_pinned(AppSession *session, int cell, gboolean pinned) {
  MosaicPlacement placement = scene_of(session)->plan->placements[cell];
  if (!pinned) {
    MosaicDocument *document = draft(session);
    release(session, document, cell);
    app_session_change(session, document, APP_NO_GESTURE);
  } else if (placement.photo != MOSAIC_NO_PHOTO) {
    hold(session, MOSAIC_HOLD_PIN, cell, placement);
  }
}

static gboolean is_marked(MosaicPhotoFinder *finder, MosaicPhotoKey key, const guint8 *marked) {
  int photo = mosaic_photo_finder_find(finder, key, NULL);
  return photo >= 0 && marked[photo];
}

void app_set_excluded(AppSession *session, MosaicLibrary *library, const int *photos, int count, gboolean excluded) {
  g_autofree guint8 *marked = g_new0(guint8, mosaic_library_count(library));
  for (int i = 0; i < count; i++)
    marked[photos[i]] = TRUE;
  MosaicDocument *document = app_draft_for(session, library);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = document->excluded->len; i-- > 0;)
    if (is_marked(&finder, g_array_index(document->excluded, MosaicPhotoKey, i), marked))
      g_array_remove_index_fast(document->excluded, i);
  for (guint i = document->holds->len; excluded && i-- > 0;)
    if (is_marked(&finder, g_array_index(document->holds, MosaicHold, i).photo, marked))
      g_array_remove_index(document->holds, i);
  for (int i = 0; excluded && i < count; i++) {
    MosaicPhotoKey key = mosaic_photo_key(library, photos[i]);
    g_array_append_val(document->excluded, key);
  }
  app_session_change(session, document, APP_NO_GESTURE);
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

void app_toggle_cells(AppSession *session, int step, AppPoint from, AppPoint to) {
  const MosaicGrid *grid = scene_of(session)->grid;
  step = MIN(step, mosaic_grid_step_count(grid) - 1);
  MosaicArea area = {MIN(from.x, to.x), MIN(from.y, to.y), fabs(to.x - from.x), fabs(to.y - from.y)};
  g_autoptr(GArray) cells = area.width > 0 && area.height > 0 ? mosaic_grid_positions_in(grid, step, area)
                                                              : g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  MosaicCellId first;
  gboolean has_first = mosaic_grid_position_at(grid, step, from.x, from.y, &first);
  if (cells->len == 0 && has_first)
    g_array_append_val(cells, first);
  if (cells->len == 0)
    return;
  MosaicDocument *document = draft(session);
  gboolean on = mosaic_grid_find(grid, has_first ? first : g_array_index(cells, MosaicCellId, 0)) < 0;
  MosaicLaidGrid laid = laid_grid(session);
  replace_edits(document->edits, &laid, cells, on);
  app_session_change(session, document, APP_NO_GESTURE);
}

void app_restore_cells(AppSession *session) {
  MosaicDocument *document = draft(session);
  g_array_set_size(document->edits, 0);
  app_session_change(session, document, APP_NO_GESTURE);
}
