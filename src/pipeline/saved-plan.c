#include "pipeline/saved-plan.h"

#include "pipeline/main-input.h"
#include "pipeline/project-format.h"

MosaicSavedPlan *mosaic_saved_plan_new(const MosaicDocument *basis) {
  MosaicSavedPlan *saved = g_atomic_rc_box_new0(MosaicSavedPlan);
  saved->basis = mosaic_document_copy(basis);
  mosaic_document_forget_plan(saved->basis);
  saved->photos = g_array_new(FALSE, FALSE, sizeof(MosaicPhotoKey));
  saved->crops = g_array_new(FALSE, FALSE, sizeof(MosaicSavedCrop));
  saved->cells = g_array_new(FALSE, FALSE, sizeof(MosaicSavedCell));
  return saved;
}

static void add_crops(MosaicSavedPlan *saved, const MosaicPlan *plan, GHashTable *listed, gboolean *is_used) {
  for (const MosaicPlacement *own = plan->placements; own < plan->placements + plan->count; own++) {
    if (own->photo == MOSAIC_NO_PHOTO)
      continue;
    is_used[own->photo] = TRUE;
    MosaicSavedCrop crop = {own->photo, own->variant, own->crop};
    if (g_hash_table_add(listed, g_bytes_new(&crop, sizeof crop)))
      g_array_append_val(saved->crops, crop);
  }
}

/* A photo that is gone gets a number past the library's. `numbers` has those that are given, by the photo's old one. */
static int add_gone_photo(MosaicSavedPlan *saved, GHashTable *numbers, int photos, MosaicPhotoKey key) {
  gpointer old = GINT_TO_POINTER(key.index);
  if (!g_hash_table_contains(numbers, old)) {
    key = (MosaicPhotoKey){photos + (int)g_hash_table_size(numbers), key.name, NULL, key.id};
    g_hash_table_insert(numbers, old, GINT_TO_POINTER(key.index));
    g_array_append_val(saved->photos, key);
  }
  return GPOINTER_TO_INT(g_hash_table_lookup(numbers, old));
}

static void keep_what_is_gone(MosaicSavedPlan *saved, const MosaicResult *result) {
  const MosaicSavedPlan *earlier = result->document->saved;
  int photos = mosaic_library_count(result->scene.library);
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  for (guint cell = 0; cell < saved->cells->len; cell++) {
    MosaicPlacement *placement = &g_array_index(saved->cells, MosaicSavedCell, cell).placement;
    if (placement->photo != MOSAIC_NO_PHOTO)
      continue;
    *placement = g_array_index(earlier->cells, MosaicSavedCell, cell).placement;
    int key = mosaic_saved_plan_find_photo(earlier, placement->photo);
    placement->photo = add_gone_photo(saved, numbers, photos, g_array_index(earlier->photos, MosaicPhotoKey, key));
  }
  /* The rest are those of swaps. */
  for (guint i = 0; i < result->gone->len; i++)
    add_gone_photo(saved, numbers, photos, g_array_index(result->gone, MosaicGoneCell, i).photo);
  for (guint i = 0; g_hash_table_size(numbers) > 0 && i < earlier->crops->len; i++) {
    MosaicSavedCrop tile = g_array_index(earlier->crops, MosaicSavedCrop, i);
    gpointer number = g_hash_table_lookup(numbers, GINT_TO_POINTER(tile.photo));
    if (number)
      g_array_append_vals(saved->crops, &(MosaicSavedCrop){GPOINTER_TO_INT(number), tile.variant, tile.crop}, 1);
  }
}

MosaicSavedPlan *mosaic_saved_plan_of(const MosaicResult *result) {
  const MosaicLibrary *library = result->scene.library;
  MosaicSavedPlan *saved = mosaic_saved_plan_new(result->document);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (!mosaic_settings_is_given(&result->document->settings, id))
      saved->chosen.given[id] = result->settings.given[id];
  saved->width = result->main_width;
  saved->height = result->main_height;
  saved->crop = result->crop;
  saved->looks = result->looks;
  MosaicTiling *tiling = mosaic_grid_tiling(result->scene.grid);
  saved->tiling = tiling ? mosaic_tiling_ref(tiling) : NULL;
  saved->faces = result->faces ? g_array_ref(result->faces) : NULL;

  g_autoptr(GHashTable) listed =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_autofree gboolean *is_used = g_new0(gboolean, mosaic_library_count(library));
  add_crops(saved, result->matched, listed, is_used);
  add_crops(saved, result->scene.plan, listed, is_used);
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicPhoto *facts = mosaic_library_photo(library, photo);
    if (is_used[photo])
      g_array_append_vals(saved->photos, &(MosaicPhotoKey){photo, g_intern_string(facts->name), NULL, facts->id}, 1);
  }
  for (int cell = 0; cell < result->matched->count; cell++)
    g_array_append_vals(
        saved->cells,
        &(MosaicSavedCell){mosaic_grid_cell(result->scene.grid, cell)->name, result->matched->placements[cell]}, 1);
  if (result->document->saved)
    keep_what_is_gone(saved, result);
  return saved;
}

MosaicStage mosaic_saved_plan_lag(const MosaicSavedPlan *saved, const MosaicDocument *document) {
  const MosaicStage harmless = MOSAIC_STAGE_BACKEND | MOSAIC_STAGE_SWAPS | MOSAIC_STAGE_LOOK | MOSAIC_STAGE_OUTPUT;
  MosaicDocument without_plan = *document;
  without_plan.saved = NULL;
  return mosaic_document_changes(saved->basis, &without_plan) & ~harmless;
}

gboolean mosaic_saved_plan_suits(const MosaicSavedPlan *saved, const MosaicDocument *document) {
  return !saved->outdated && !mosaic_saved_plan_lag(saved, document);
}

static gboolean is_path(const MosaicDocument *document, MosaicSettingId id) {
  const char *text = mosaic_settings_text(&document->settings, id);
  return text && mosaic_setting_is_path(mosaic_setting(id), text);
}

gboolean mosaic_saved_plan_suits_but_for_paths(const MosaicSavedPlan *saved, const MosaicDocument *document) {
  const MosaicDocument *basis = saved->basis;
  MosaicDocument moved_back = *document;
  moved_back.main = basis->main;
  moved_back.libraries = basis->libraries;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (is_path(basis, id) && is_path(document, id))
      moved_back.settings.given[id] = basis->settings.given[id];
  return mosaic_document_has_subject(basis) && !basis->main == !document->main &&
         mosaic_saved_plan_suits(saved, &moved_back);
}

static int compare_index(gconstpointer photo, gconstpointer index) {
  int own = ((const MosaicPhotoKey *)photo)->index;
  return (own > *(const int *)index) - (own < *(const int *)index);
}

int mosaic_saved_plan_find_photo(const MosaicSavedPlan *saved, int index) {
  guint place;
  return g_array_binary_search(saved->photos, &index, compare_index, &place) ? (int)place : -1;
}

/* A plan of version 1 does not list the photos of swaps. */
gboolean mosaic_saved_plan_showed(const MosaicSavedPlan *saved, MosaicPhotoKey photo) {
  for (guint i = 0; i < saved->photos->len; i++)
    if (g_array_index(saved->photos, MosaicPhotoKey, i).id == photo.id)
      return TRUE;
  return !saved->looks.known;
}
