#include "pipeline/saved-plan.h"

#include "base/error.h"
#include "base/i18n.h"

MosaicSavedPlan *mosaic_saved_plan_new(const MosaicDocument *basis) {
  MosaicSavedPlan *saved = g_atomic_rc_box_new0(MosaicSavedPlan);
  saved->basis = mosaic_document_copy(basis);
  mosaic_document_forget_plan(saved->basis);
  saved->photos = g_array_new(FALSE, FALSE, sizeof(MosaicPhotoKey));
  saved->crops = g_array_new(FALSE, FALSE, sizeof(MosaicSavedCrop));
  saved->cells = g_array_new(FALSE, FALSE, sizeof(MosaicSavedCell));
  return saved;
}

static void add_crops(MosaicSavedPlan *saved, const MosaicPlan *plan, GHashTable *tiles, gboolean *is_used) {
  for (const MosaicPlacement *own = plan->placements; own < plan->placements + plan->count; own++) {
    is_used[own->photo] = TRUE;
    if (g_hash_table_add(tiles, GUINT_TO_POINTER(mosaic_tile_number(own->photo, own->variant))))
      g_array_append_vals(saved->crops, &(MosaicSavedCrop){own->photo, own->variant, own->crop}, 1);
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

  saved->faces = result->faces ? g_array_ref(result->faces) : NULL;

  g_autoptr(GHashTable) tiles = g_hash_table_new(NULL, NULL);
  g_autofree gboolean *is_used = g_new0(gboolean, mosaic_library_count(library));
  add_crops(saved, result->matched, tiles, is_used);
  add_crops(saved, result->scene.plan, tiles, is_used);
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicPhoto *facts = mosaic_library_photo(library, photo);
    if (is_used[photo])
      g_array_append_vals(saved->photos, &(MosaicPhotoKey){photo, g_intern_string(facts->name), NULL, facts->id}, 1);
  }
  const MosaicCellId *cells = mosaic_grid_cells(result->scene.grid);
  for (int cell = 0; cell < result->matched->count; cell++)
    g_array_append_vals(saved->cells, &(MosaicSavedCell){cells[cell], result->matched->placements[cell]}, 1);
  return saved;
}

MosaicSavedPlan *mosaic_saved_plan_ref(MosaicSavedPlan *saved) {
  return g_atomic_rc_box_acquire(saved);
}

static void clear_saved_plan(gpointer data) {
  MosaicSavedPlan *saved = data;
  mosaic_document_free(saved->basis);
  g_array_unref(saved->photos);
  g_array_unref(saved->crops);
  g_clear_pointer(&saved->faces, g_array_unref);
  g_array_unref(saved->cells);
}

void mosaic_saved_plan_unref(MosaicSavedPlan *saved) {
  g_atomic_rc_box_release_full(saved, clear_saved_plan);
}

static MosaicStage changes_since(const MosaicSavedPlan *saved, const MosaicDocument *document) {
  MosaicDocument without_plan = *document;
  without_plan.saved = NULL;
  return mosaic_document_changes(saved->basis, &without_plan);
}

gboolean mosaic_saved_plan_covers(const MosaicSavedPlan *saved, const MosaicDocument *document) {
  return !(changes_since(saved, document) & (MOSAIC_STAGE_PICTURE | MOSAIC_STAGE_LIBRARY | MOSAIC_STAGE_GRID));
}

gboolean mosaic_saved_plan_suits(const MosaicSavedPlan *saved, const MosaicDocument *document) {
  const MosaicStage harmless = MOSAIC_STAGE_BACKEND | MOSAIC_STAGE_SWAPS | MOSAIC_STAGE_LOOK | MOSAIC_STAGE_OUTPUT;
  return !saved->outdated && !(changes_since(saved, document) & ~harmless);
}

static int compare_index(gconstpointer photo, gconstpointer index) {
  int own = ((const MosaicPhotoKey *)photo)->index;
  return (own > *(const int *)index) - (own < *(const int *)index);
}

int mosaic_saved_plan_find_photo(const MosaicSavedPlan *saved, int index) {
  guint place;
  return g_array_binary_search(saved->photos, &index, compare_index, &place) ? (int)place : -1;
}

static gboolean has_cells_of(const MosaicSavedPlan *saved, const MosaicGrid *grid) {
  gboolean same = (int)saved->cells->len == mosaic_grid_cell_count(grid);
  for (guint i = 0; same && i < saved->cells->len; i++)
    same = mosaic_cell_id_equal(&g_array_index(saved->cells, MosaicSavedCell, i).cell, &mosaic_grid_cells(grid)[i]);
  return same;
}

MosaicPlan *mosaic_saved_plan_restore(const MosaicSavedPlan *saved, const MosaicPicture *picture,
                                      const MosaicGrid *grid, MosaicCropper *cropper, GError **error) {
  if (picture->width != saved->width || picture->height != saved->height || !has_cells_of(saved, grid)) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT, _("The main picture or the grid has changed since the plan was saved."));
    return NULL;
  }
  g_auto(MosaicPhotoFinder) finder = {.library = cropper->library};
  const MosaicPhotoKey *keys = (const MosaicPhotoKey *)saved->photos->data;
  g_autofree int *indices = g_new(int, saved->photos->len);
  for (guint i = 0; i < saved->photos->len; i++)
    indices[i] = mosaic_photo_finder_find(&finder, keys[i], NULL);

  for (guint i = 0; i < saved->crops->len; i++) {
    MosaicSavedCrop own = g_array_index(saved->crops, MosaicSavedCrop, i);
    int photo = indices[mosaic_saved_plan_find_photo(saved, own.photo)];
    if (photo >= 0)
      mosaic_cropper_remember(cropper, photo, own.variant, own.crop);
  }

  g_autoptr(MosaicPlan) plan = mosaic_plan_new((int)saved->cells->len);
  for (int cell = 0; cell < plan->count; cell++) {
    MosaicPlacement *placement = &plan->placements[cell];
    *placement = g_array_index(saved->cells, MosaicSavedCell, cell).placement;
    int key = mosaic_saved_plan_find_photo(saved, placement->photo);
    placement->photo = indices[key];
    if (placement->photo < 0) {
      mosaic_photo_finder_find(&finder, keys[key], error);
      return NULL;
    }
  }
  return g_steal_pointer(&plan);
}
