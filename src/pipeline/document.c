#include "pipeline/document.h"

MosaicSavedPlan *mosaic_saved_plan_ref(MosaicSavedPlan *saved) {
  return g_atomic_rc_box_acquire(saved);
}

static void clear_saved_plan(gpointer data) {
  MosaicSavedPlan *saved = data;
  mosaic_document_free(saved->basis);
  g_array_unref(saved->photos);
  g_array_unref(saved->crops);
  g_clear_pointer(&saved->faces, g_array_unref);
  g_clear_pointer(&saved->tiling, mosaic_tiling_unref);
  g_array_unref(saved->cells);
}

void mosaic_saved_plan_unref(MosaicSavedPlan *saved) {
  g_atomic_rc_box_release_full(saved, clear_saved_plan);
}

MosaicDocument *mosaic_document_new(void) {
  MosaicDocument *document = g_new0(MosaicDocument, 1);
  document->libraries = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  document->edits = g_array_new(FALSE, FALSE, sizeof(MosaicCellEdit));
  document->holds = g_array_new(FALSE, FALSE, sizeof(MosaicHold));
  document->features = g_array_new(FALSE, FALSE, sizeof(MosaicFeature));
  document->excluded = g_array_new(FALSE, FALSE, sizeof(MosaicPhotoKey));
  document->crops = g_array_new(FALSE, FALSE, sizeof(MosaicHandCrop));
  return document;
}

MosaicDocument *mosaic_document_copy(const MosaicDocument *document) {
  MosaicDocument *copy = mosaic_document_new();
  copy->main = g_strdup(document->main);
  for (guint i = 0; i < document->libraries->len; i++)
    g_ptr_array_add(copy->libraries, g_strdup(document->libraries->pdata[i]));
  copy->library = document->library ? mosaic_library_ref(document->library) : NULL;
  copy->shape = document->shape ? mosaic_shape_ref(document->shape) : NULL;
  copy->settings = document->settings;
  copy->grid_print = document->grid_print;
  copy->mask_keeps_light = document->mask_keeps_light;
  g_array_append_vals(copy->edits, document->edits->data, document->edits->len);
  g_array_append_vals(copy->holds, document->holds->data, document->holds->len);
  g_array_append_vals(copy->features, document->features->data, document->features->len);
  g_array_append_vals(copy->excluded, document->excluded->data, document->excluded->len);
  g_array_append_vals(copy->crops, document->crops->data, document->crops->len);
  copy->saved = document->saved ? mosaic_saved_plan_ref(document->saved) : NULL;
  copy->roster = document->roster ? g_array_ref(document->roster) : NULL;
  copy->edition = document->edition;
  return copy;
}

void mosaic_document_free(MosaicDocument *document) {
  g_free(document->main);
  g_ptr_array_unref(document->libraries);
  g_clear_pointer(&document->library, mosaic_library_unref);
  g_clear_pointer(&document->shape, mosaic_shape_unref);
  g_array_unref(document->edits);
  g_array_unref(document->holds);
  g_array_unref(document->features);
  g_array_unref(document->excluded);
  g_array_unref(document->crops);
  g_clear_pointer(&document->roster, g_array_unref);
  mosaic_document_forget_plan(document);
  g_free(document);
}

const MosaicSettings *mosaic_document_settings(const MosaicDocument *document) {
  return &document->settings;
}

guint32 mosaic_document_edition(const MosaicDocument *document) {
  return document->edition;
}

gboolean mosaic_document_has_plan(const MosaicDocument *document) {
  return document->saved != NULL;
}

void mosaic_document_forget_plan(MosaicDocument *document) {
  g_clear_pointer(&document->saved, mosaic_saved_plan_unref);
}

static gboolean same_libraries(const MosaicDocument *document, const MosaicDocument *other) {
  return document->library == other->library &&
         g_strv_equal((const char *const *)document->libraries->pdata, (const char *const *)other->libraries->pdata);
}

static gboolean same_edits(const GArray *edits, const GArray *other) {
  return edits->len == other->len &&
         (edits->len == 0 || memcmp(edits->data, other->data, edits->len * sizeof(MosaicCellEdit)) == 0);
}

static gboolean same_crops(const GArray *crops, const GArray *others) {
  gboolean same = crops->len == others->len;
  for (guint i = 0; same && i < crops->len; i++) {
    MosaicHandCrop crop = g_array_index(crops, MosaicHandCrop, i), other = g_array_index(others, MosaicHandCrop, i);
    same = mosaic_photo_key_equal(crop.photo, other.photo) && mosaic_area_equal(crop.area, other.area);
  }
  return same;
}

static gboolean same_features(const GArray *features, const GArray *others) {
  gboolean same = features->len == others->len;
  for (guint i = 0; same && i < features->len; i++) {
    MosaicFeature own = g_array_index(features, MosaicFeature, i), other = g_array_index(others, MosaicFeature, i);
    same = mosaic_photo_key_equal(own.photo, other.photo) && own.cells == other.cells;
  }
  return same;
}

gboolean mosaic_document_excludes_the_same(const MosaicDocument *document, const MosaicDocument *other) {
  const GArray *keys = document->excluded, *others = other->excluded;
  gboolean same = keys->len == others->len;
  for (guint i = 0; same && i < keys->len; i++)
    same = mosaic_photo_key_equal(g_array_index(keys, MosaicPhotoKey, i), g_array_index(others, MosaicPhotoKey, i));
  return same;
}

/* Moves `index` past the next hold of a kind, and returns that hold or NULL. */
static const MosaicHold *next_hold(const GArray *holds, MosaicHoldKind kind, guint *index) {
  while (*index < holds->len) {
    const MosaicHold *hold = &g_array_index(holds, MosaicHold, (*index)++);
    if (hold->kind == kind)
      return hold;
  }
  return NULL;
}

static gboolean same_holds(const GArray *holds, const GArray *others, MosaicHoldKind kind) {
  for (guint i = 0, j = 0;;) {
    const MosaicHold *hold = next_hold(holds, kind, &i), *other = next_hold(others, kind, &j);
    if (!hold || !other)
      return !hold && !other;
    if (!mosaic_cell_id_equal(&hold->cell, &other->cell) || !mosaic_photo_key_equal(hold->photo, other->photo) ||
        hold->variant != other->variant || !mosaic_area_equal(hold->place, other->place) ||
        !mosaic_area_equal(hold->crop, other->crop))
      return FALSE;
  }
}

MosaicSettings mosaic_document_grid_settings(const MosaicDocument *document) {
  MosaicSettings settings = document->settings;
  if (document->grid_print && *document->grid_print)
    settings.given[MOSAIC_SETTING_PRINT] = (MosaicValue){.present = TRUE, .text = document->grid_print};
  else if (document->grid_print)
    mosaic_settings_reset(&settings, MOSAIC_SETTING_PRINT);
  return settings;
}

static const char *print_of(const MosaicSettings *settings) {
  const char *print = mosaic_settings_text(settings, MOSAIC_SETTING_PRINT);
  return print ? print : g_intern_static_string("");
}

MosaicStage mosaic_document_changes(const MosaicDocument *document, const MosaicDocument *other) {
  MosaicSettings settings = mosaic_document_grid_settings(document),
                 other_settings = mosaic_document_grid_settings(other);
  MosaicStage changes = mosaic_settings_changes(&settings, &other_settings);
  if (print_of(&document->settings) != print_of(&other->settings))
    changes |= MOSAIC_STAGE_OUTPUT;
  if (g_strcmp0(document->main, other->main) != 0 ||
      mosaic_document_has_subject(document) != mosaic_document_has_subject(other))
    changes |= MOSAIC_STAGE_PICTURE;
  if (!same_libraries(document, other) || !same_crops(document->crops, other->crops))
    changes |= MOSAIC_STAGE_LIBRARY;
  if (document->shape != other->shape || !same_edits(document->edits, other->edits) ||
      !same_features(document->features, other->features) || document->mask_keeps_light != other->mask_keeps_light)
    changes |= MOSAIC_STAGE_GRID;
  if (!mosaic_document_excludes_the_same(document, other) ||
      !same_holds(document->holds, other->holds, MOSAIC_HOLD_PIN) || document->saved != other->saved)
    changes |= MOSAIC_STAGE_MATCH;
  if (!same_holds(document->holds, other->holds, MOSAIC_HOLD_SWAP))
    changes |= MOSAIC_STAGE_SWAPS;
  return changes;
}

/* Whether naming `path` can mean the file that was at `earlier`. */
static gboolean names_again(const char *earlier, const char *path) {
  return earlier && path && (!g_file_test(earlier, G_FILE_TEST_EXISTS) || mosaic_same_file(earlier, path));
}

void mosaic_document_set(MosaicDocument *document, MosaicSettingId id, MosaicValue value) {
  if (id == MOSAIC_SETTING_SHAPE)
    g_clear_pointer(&document->shape, mosaic_shape_unref);
  if (id == MOSAIC_SETTING_MASK && !names_again(mosaic_settings_text(&document->settings, id), value.text))
    document->mask_keeps_light = FALSE;
  if (id == MOSAIC_SETTING_PRINT)
    document->grid_print = NULL;
  if (value.present)
    mosaic_settings_set(&document->settings, id, value);
  else
    mosaic_settings_reset(&document->settings, id);
}

void mosaic_document_move_mask(MosaicDocument *document, const char *path) {
  document->settings.given[MOSAIC_SETTING_MASK] = (MosaicValue){.present = TRUE, .text = g_intern_string(path)};
}

void mosaic_document_set_output(MosaicDocument *document, const MosaicSettings *settings) {
  const char *laid_for = document->grid_print ? document->grid_print : print_of(&document->settings);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->group == MOSAIC_GROUP_OUTPUT)
      document->settings.given[id] = settings->given[id];
  document->grid_print = laid_for == print_of(settings) ? NULL : laid_for;
}

const MosaicHold *mosaic_document_find_hold(const MosaicDocument *document, MosaicCellId cell) {
  for (guint i = document->holds->len; i-- > 0;)
    if (mosaic_cell_id_equal(&g_array_index(document->holds, MosaicHold, i).cell, &cell))
      return &g_array_index(document->holds, MosaicHold, i);
  return NULL;
}

void mosaic_document_hold(MosaicDocument *document, MosaicHold hold) {
  const MosaicHold *earlier = mosaic_document_find_hold(document, hold.cell);
  if (earlier && mosaic_area_equal(earlier->place, hold.place))
    mosaic_document_release(document, hold.cell);
  g_array_append_val(document->holds, hold);
}

void mosaic_document_release(MosaicDocument *document, MosaicCellId cell) {
  const MosaicHold *hold = mosaic_document_find_hold(document, cell);
  if (hold)
    g_array_remove_index(document->holds, hold - (const MosaicHold *)document->holds->data);
}

gboolean mosaic_document_has_subject(const MosaicDocument *document) {
  return document->main || mosaic_settings_is_given(&document->settings, MOSAIC_SETTING_TEXT);
}
