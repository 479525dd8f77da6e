#include "pipeline/document.h"

#include "pipeline/saved-plan.h"

MosaicDocument *mosaic_document_new(void) {
  MosaicDocument *document = g_new0(MosaicDocument, 1);
  document->libraries = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  document->edits = g_array_new(FALSE, FALSE, sizeof(MosaicGridEdit));
  document->holds = g_array_new(FALSE, FALSE, sizeof(MosaicHold));
  document->excluded = g_array_new(FALSE, FALSE, sizeof(MosaicPhotoKey));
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
  g_array_append_vals(copy->edits, document->edits->data, document->edits->len);
  g_array_append_vals(copy->holds, document->holds->data, document->holds->len);
  g_array_append_vals(copy->excluded, document->excluded->data, document->excluded->len);
  copy->saved = document->saved ? mosaic_saved_plan_ref(document->saved) : NULL;
  return copy;
}

void mosaic_document_free(MosaicDocument *document) {
  g_free(document->main);
  g_ptr_array_unref(document->libraries);
  g_clear_pointer(&document->library, mosaic_library_unref);
  g_clear_pointer(&document->shape, mosaic_shape_unref);
  g_array_unref(document->edits);
  g_array_unref(document->holds);
  g_array_unref(document->excluded);
  mosaic_document_forget_plan(document);
  g_free(document);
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
         (edits->len == 0 || memcmp(edits->data, other->data, edits->len * sizeof(MosaicGridEdit)) == 0);
}

static gboolean same_keys(const GArray *keys, const GArray *other) {
  gboolean same = keys->len == other->len;
  for (guint i = 0; same && i < keys->len; i++)
    same = mosaic_photo_key_equal(g_array_index(keys, MosaicPhotoKey, i), g_array_index(other, MosaicPhotoKey, i));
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
        hold->variant != other->variant)
      return FALSE;
  }
}

MosaicStage mosaic_document_changes(const MosaicDocument *document, const MosaicDocument *other) {
  MosaicStage changes = mosaic_settings_changes(&document->settings, &other->settings);
  if (g_strcmp0(document->main, other->main) != 0)
    changes |= MOSAIC_STAGE_PICTURE;
  if (!same_libraries(document, other))
    changes |= MOSAIC_STAGE_LIBRARY;
  if (document->shape != other->shape || !same_edits(document->edits, other->edits))
    changes |= MOSAIC_STAGE_GRID;
  if (!same_keys(document->excluded, other->excluded) || !same_holds(document->holds, other->holds, MOSAIC_HOLD_PIN) ||
      document->saved != other->saved)
    changes |= MOSAIC_STAGE_MATCH;
  if (!same_holds(document->holds, other->holds, MOSAIC_HOLD_SWAP))
    changes |= MOSAIC_STAGE_SWAPS;
  return changes;
}

const MosaicHold *mosaic_document_find_hold(const MosaicDocument *document, MosaicCellId cell) {
  for (guint i = 0; i < document->holds->len; i++)
    if (mosaic_cell_id_equal(&g_array_index(document->holds, MosaicHold, i).cell, &cell))
      return &g_array_index(document->holds, MosaicHold, i);
  return NULL;
}

void mosaic_document_hold(MosaicDocument *document, MosaicHold hold) {
  mosaic_document_release(document, hold.cell);
  g_array_append_val(document->holds, hold);
}

void mosaic_document_release(MosaicDocument *document, MosaicCellId cell) {
  const MosaicHold *hold = mosaic_document_find_hold(document, cell);
  if (hold)
    g_array_remove_index(document->holds, hold - (const MosaicHold *)document->holds->data);
}
