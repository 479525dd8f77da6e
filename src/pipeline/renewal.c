#include "pipeline/renewal.h"

#include "pipeline/saved-plan.h"

/* Pointers to the keys of its holds, exclusions, features and crops. */
static GPtrArray *list_keys(MosaicDocument *document) {
  GPtrArray *keys = g_ptr_array_new();
  for (guint i = 0; i < document->holds->len; i++)
    g_ptr_array_add(keys, &g_array_index(document->holds, MosaicHold, i).photo);
  for (guint i = 0; i < document->excluded->len; i++)
    g_ptr_array_add(keys, &g_array_index(document->excluded, MosaicPhotoKey, i));
  for (guint i = 0; i < document->features->len; i++)
    g_ptr_array_add(keys, &g_array_index(document->features, MosaicFeature, i).photo);
  for (guint i = 0; i < document->crops->len; i++)
    g_ptr_array_add(keys, &g_array_index(document->crops, MosaicHandCrop, i).photo);
  return keys;
}

void mosaic_document_note_photos(MosaicDocument *document, const MosaicLibrary *library) {
  g_autoptr(GPtrArray) keys = list_keys(document);
  for (guint i = 0; document->saved && i < document->saved->photos->len; i++)
    g_ptr_array_add(keys, &g_array_index(document->saved->photos, MosaicPhotoKey, i));

  /* The successor of a photo that a key still names stays new, or it would pass for another photo from now on. */
  g_autofree gboolean *stays_new = g_new0(gboolean, mosaic_library_count(library));
  g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(MosaicKnownPhoto));
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < keys->len; i++) {
    const MosaicPhotoKey *key = keys->pdata[i];
    const MosaicKnownPhoto *known = mosaic_roster_find(document->roster, key->id);
    int photo = known ? mosaic_photo_finder_find(&finder, *key, NULL) : -1;
    if (photo >= 0 && mosaic_library_photo(library, photo)->id != key->id)
      stays_new[photo] = TRUE;
    if (known)
      g_array_append_vals(named, known, 1);
  }

  MosaicRoster *roster = g_array_new(FALSE, FALSE, sizeof(MosaicKnownPhoto));
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    MosaicKnownPhoto known = mosaic_known_photo_of(mosaic_library_photo(library, photo));
    if (!stays_new[photo])
      g_array_append_val(roster, known);
  }
  mosaic_roster_sort(g_array_append_vals(roster, named->data, named->len));
  /* Every step of undo would otherwise hold a roster of its own. */
  if (document->roster && document->roster->len == roster->len &&
      memcmp(document->roster->data, roster->data, roster->len * sizeof(MosaicKnownPhoto)) == 0) {
    g_array_unref(roster);
    return;
  }
  g_clear_pointer(&document->roster, g_array_unref);
  document->roster = roster;
}

void mosaic_document_note_new_photos(MosaicDocument *document, const MosaicLibrary *library) {
  if (!mosaic_roster_knows_all(document->roster, library))
    mosaic_document_note_photos(document, library);
}

static void renew_keys(MosaicDocument *document, const MosaicLibrary *library) {
  g_autoptr(GPtrArray) keys = list_keys(document);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < keys->len; i++) {
    MosaicPhotoKey *key = keys->pdata[i];
    int photo = mosaic_photo_finder_find(&finder, *key, NULL);
    if (photo >= 0)
      *key = mosaic_photo_key(library, photo);
  }
}

static void renew_cells(MosaicDocument *document, const MosaicResult *result) {
  MosaicLaidGrid laid = mosaic_result_laid_grid(result);
  g_autofree int *cells = mosaic_holds_find_cells(document->holds, &laid);
  mosaic_document_note_places(document, &laid);
  for (guint i = document->holds->len; i-- > 0;) {
    MosaicHold *hold = &g_array_index(document->holds, MosaicHold, i);
    if (cells[i] == MOSAIC_HOLD_IS_REPLACED)
      g_array_remove_index(document->holds, i);
    if (cells[i] < 0)
      continue;
    hold->cell = mosaic_grid_cell(laid.grid, cells[i])->name;
    /* From now on it depends on no search for heads. */
    MosaicPlacement shown = result->scene.plan->placements[cells[i]];
    if (hold->kind == MOSAIC_HOLD_SWAP && hold->variant < 0 && shown.photo != MOSAIC_NO_PHOTO &&
        mosaic_library_photo(result->scene.library, shown.photo)->id == hold->photo.id)
      hold->variant = shown.variant;
  }
}

void mosaic_document_renew(MosaicDocument *document, const MosaicResult *result) {
  MosaicStage changes = mosaic_document_changes(document, result->document);
  if (!(changes & MOSAIC_STAGE_LIBRARY))
    renew_keys(document, result->scene.library);
  if (!(changes & (MOSAIC_STAGE_PICTURE | MOSAIC_STAGE_CROP | MOSAIC_STAGE_GRID)))
    renew_cells(document, result);
}

static void keep_crop_of_plan(MosaicHold *pin, int photo, const MosaicSavedPlan *saved, MosaicPhotoFinder *finder) {
  for (guint i = 0; i < saved->cells->len; i++) {
    MosaicSavedCell own = g_array_index(saved->cells, MosaicSavedCell, i);
    if (!mosaic_cell_id_equal(&own.cell, &pin->cell))
      continue;
    int key = mosaic_saved_plan_find_photo(saved, own.placement.photo);
    if (mosaic_photo_finder_find(finder, g_array_index(saved->photos, MosaicPhotoKey, key), NULL) != photo)
      return;
    pin->variant = own.placement.variant;
    for (guint j = 0; j < saved->crops->len; j++) {
      MosaicSavedCrop tile = g_array_index(saved->crops, MosaicSavedCrop, j);
      if (tile.photo == own.placement.photo && tile.variant == pin->variant)
        pin->crop = tile.crop;
    }
  }
}

void mosaic_document_keep_standing_crops(MosaicDocument *document, const MosaicLibrary *library) {
  const MosaicSavedPlan *saved = document->saved;
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; saved && i < document->holds->len; i++) {
    MosaicHold *pin = &g_array_index(document->holds, MosaicHold, i);
    gboolean is_new = pin->kind == MOSAIC_HOLD_PIN && pin->variant < 0 && pin->place.width == 0;
    int photo = is_new ? mosaic_photo_finder_find(&finder, pin->photo, NULL) : -1;
    const MosaicHold *held = photo >= 0 ? mosaic_document_find_hold(saved->basis, pin->cell) : NULL;
    if (held && held->variant >= 0 && mosaic_photo_finder_find(&finder, held->photo, NULL) == photo) {
      pin->variant = held->variant;
      pin->crop = held->crop;
    } else if (photo >= 0) {
      keep_crop_of_plan(pin, photo, saved, &finder);
    }
  }
}
