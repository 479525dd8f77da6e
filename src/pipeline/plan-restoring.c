#include "pipeline/plan-restoring.h"

#include "base/limits.h"
#include "library/mil.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "sources/scan.h"

static gboolean has_cells_of(const MosaicSavedPlan *saved, const MosaicGrid *grid) {
  gboolean same = (int)saved->cells->len == mosaic_grid_cell_count(grid);
  for (guint i = 0; same && i < saved->cells->len; i++)
    same =
        mosaic_cell_id_equal(&g_array_index(saved->cells, MosaicSavedCell, i).cell, &mosaic_grid_cell(grid, i)->name);
  return same;
}

static gboolean fail_as_changed(GError **error) {
  return mosaic_fail(error, MOSAIC_ERROR_STALE,
                     _("The main picture or the grid has changed since the plan was saved."));
}

gboolean mosaic_saved_plan_check_inputs(const MosaicResult *parts, GError **error) {
  const MosaicSavedPlan *saved = parts->document->saved;
  if (parts->main_width != saved->width || parts->main_height != saved->height)
    return fail_as_changed(error);
  return mosaic_input_looks_check(&saved->looks, &parts->looks, parts->document, error);
}

gboolean mosaic_saved_plan_check_cells(const MosaicResult *parts, GError **error) {
  return has_cells_of(parts->document->saved, parts->scene.grid) || fail_as_changed(error);
}

/* A project of version 1 knows no looks, so an edited photo has only its whole path to go by. Its plan gives a name
 * without the folder, but photos are numbered folder by folder and then by name, which nearly always tells. */
typedef struct {
  const MosaicSavedPlan *saved;
  MosaicPhotoFinder *finder;
  GPtrArray *sources; /* the project's libraries, as photos' paths begin */
  int *photos;        /* by key: its index in the library, or −1 */
} PathSearch;

static MosaicPhotoKey key_at(const MosaicSavedPlan *saved, int place) {
  return g_array_index(saved->photos, MosaicPhotoKey, place);
}

static char *path_in(const char *source, const char *name) {
  g_autofree char *own_name = g_path_get_basename(source);
  return g_str_equal(own_name, name) ? g_strdup(source) : g_build_path("/", source, name, NULL);
}

/* The source in which a key's photo still lies under its name, or −1. */
static int source_of(const PathSearch *search, int place) {
  int photo = search->photos[place];
  const char *path = photo >= 0 ? mosaic_library_photo(search->finder->library, photo)->path : NULL;
  for (guint source = 0; path && source < search->sources->len; source++) {
    g_autofree char *expected = path_in(search->sources->pdata[source], key_at(search->saved, place).name);
    if (g_str_equal(path, expected))
      return (int)source;
  }
  return -1;
}

/* By key: with a direction of 1 the first source that it can have come from, and with −1 the last. */
static int *bound_sources(const PathSearch *search, int direction) {
  int count = (int)search->saved->photos->len, last = (int)search->sources->len - 1, source = direction > 0 ? 0 : last;
  int *bounds = g_new0(int, count + 1);
  for (int i = 0; i < count; i++) {
    int place = direction > 0 ? i : count - 1 - i, known = source_of(search, place);
    const char *name = key_at(search->saved, place).name;
    int order = i > 0 ? strcmp(name, key_at(search->saved, place - direction).name) : direction;
    if (direction * order <= 0)
      source += direction;
    source = known >= 0 ? known : CLAMP(source, 0, last);
    bounds[place] = source;
  }
  return bounds;
}

/* Within a `.mil`, a photo's number and name are its path. */
static int find_in_source(const PathSearch *search, const char *source, MosaicPhotoKey key) {
  const MosaicLibrary *library = search->finder->library;
  if (!mosaic_is_mil(source)) {
    g_autofree char *path = path_in(source, key.name);
    key.path = path;
    return mosaic_photo_finder_find(search->finder, key, NULL);
  }
  const MosaicPhoto *photo =
      key.index < mosaic_library_count(library) ? mosaic_library_photo(library, key.index) : NULL;
  gboolean is_it =
      photo && g_str_equal(photo->name, key.name) && !mosaic_roster_find(search->finder->roster, photo->id);
  return is_it ? key.index : -1;
}

static void find_by_paths(const MosaicDocument *document, const MosaicLibrary *library, int *photos) {
  const MosaicSavedPlan *saved = document->saved;
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(saved->basis, library);
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) in_use = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < saved->basis->libraries->len; i++)
    g_ptr_array_add(sources, mosaic_absolute_path(saved->basis->libraries->pdata[i]));
  for (guint i = 0; i < document->libraries->len; i++)
    g_hash_table_add(in_use, mosaic_absolute_path(document->libraries->pdata[i]));
  if (sources->len == 0)
    return;
  PathSearch search = {saved, &finder, sources, photos};
  g_autofree int *first = bound_sources(&search, 1), *last = bound_sources(&search, -1);
  for (guint i = 0; i < saved->photos->len; i++) {
    const char *source = sources->pdata[first[i]];
    if (photos[i] < 0 && first[i] == last[i] && g_hash_table_contains(in_use, source))
      photos[i] = find_in_source(&search, source, key_at(saved, (int)i));
  }
}

static gboolean has_crop(const GArray *crops, MosaicHandCrop crop) {
  for (guint i = 0; i < crops->len; i++) {
    MosaicHandCrop other = g_array_index(crops, MosaicHandCrop, i);
    if (mosaic_photo_key_equal(crop.photo, other.photo) && mosaic_area_equal(crop.area, other.area))
      return TRUE;
  }
  return FALSE;
}

/* A crop by hand that is newer than the plan comes before the plan's rectangles. */
static GHashTable *find_recropped(const MosaicDocument *document, MosaicPhotoFinder *finder) {
  GHashTable *photos = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < document->crops->len; i++) {
    MosaicHandCrop crop = g_array_index(document->crops, MosaicHandCrop, i);
    if (!has_crop(document->saved->basis->crops, crop))
      g_hash_table_add(photos, GINT_TO_POINTER(mosaic_photo_finder_find(finder, crop.photo, NULL)));
  }
  return photos;
}

MosaicPlan *mosaic_saved_plan_restore(const MosaicResult *parts, MosaicCropper *cropper) {
  const MosaicSavedPlan *saved = parts->document->saved;
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(parts->document, parts->scene.library);
  g_autofree int *photos = g_new0(int, saved->photos->len + 1);
  gboolean lacks_some = FALSE;
  for (guint i = 0; i < saved->photos->len; i++) {
    photos[i] = mosaic_photo_finder_find(&finder, key_at(saved, (int)i), NULL);
    lacks_some |= photos[i] < 0;
  }
  if (lacks_some && !saved->looks.known)
    find_by_paths(parts->document, parts->scene.library, photos);

  g_autoptr(GHashTable) recropped = find_recropped(parts->document, &finder);
  for (guint i = 0; i < saved->crops->len; i++) {
    MosaicSavedCrop own = g_array_index(saved->crops, MosaicSavedCrop, i);
    int photo = photos[mosaic_saved_plan_find_photo(saved, own.photo)];
    if (photo >= 0 && !g_hash_table_contains(recropped, GINT_TO_POINTER(photo)))
      mosaic_cropper_remember(cropper, photo, own.variant, own.crop);
  }

  MosaicPlan *plan = mosaic_plan_new((int)saved->cells->len);
  for (int cell = 0; cell < plan->count; cell++) {
    MosaicPlacement placement = g_array_index(saved->cells, MosaicSavedCell, cell).placement;
    placement.photo = photos[mosaic_saved_plan_find_photo(saved, placement.photo)];
    if (placement.photo >= 0)
      plan->placements[cell] = placement;
  }
  return plan;
}

static gboolean is_gone(const char *path) {
  return !g_file_test(path, G_FILE_TEST_EXISTS);
}

static gboolean names_the_same(const char *earlier, const char *path, gboolean is_equal) {
  return g_strcmp0(earlier, path) == 0 || is_equal || is_gone(earlier);
}

static gboolean names_the_same_photos(const MosaicResult *parts, const MosaicPlan *restored) {
  const MosaicDocument *basis = parts->document->saved->basis;
  if (g_strv_equal((const char *const *)basis->libraries->pdata,
                   (const char *const *)parts->document->libraries->pdata))
    return TRUE;
  int found = 0;
  for (int cell = 0; cell < restored->count; cell++)
    found += restored->placements[cell].photo != MOSAIC_NO_PHOTO;
  for (guint i = 0; i < basis->libraries->len; i++)
    if (is_gone(basis->libraries->pdata[i]))
      return 2 * found >= restored->count;
  return found == restored->count && mosaic_roster_knows_all(basis->roster, parts->scene.library);
}

gboolean mosaic_saved_plan_check_paths(const MosaicResult *parts, const MosaicPlan *restored, GError **error) {
  const MosaicDocument *document = parts->document, *basis = document->saved->basis;
  const MosaicInputLooks *earlier = &document->saved->looks, *now = &parts->looks;
  gboolean same_main = earlier->known && memcmp(&earlier->main, &now->main, sizeof now->main) == 0;
  gboolean same = names_the_same(basis->main, document->main, same_main) && names_the_same_photos(parts, restored);
  /* With their looks known, these two have been checked already. */
  static const MosaicSettingId files[] = {MOSAIC_SETTING_MASK, MOSAIC_SETTING_SHAPE};
  for (gsize i = 0; same && i < G_N_ELEMENTS(files); i++)
    same = names_the_same(mosaic_settings_text(&basis->settings, files[i]),
                          mosaic_settings_text(&document->settings, files[i]), earlier->known);
  return same || fail_as_changed(error);
}

/* The plan's own key for a swap's photo. A plan of version 1 may have none, and then it gets a number of its own. */
static MosaicPhotoKey key_in_plan(const MosaicSavedPlan *saved, MosaicPhotoKey key) {
  for (guint i = 0; i < saved->photos->len; i++)
    if (key_at(saved, (int)i).id == key.id)
      return key_at(saved, (int)i);
  key.index += MOSAIC_MAX_PHOTOS + 1;
  return key;
}

GArray *mosaic_saved_plan_list_gone(const MosaicSavedPlan *saved, const MosaicPlan *restored, const GArray *held) {
  g_autoptr(GHashTable) by_cell = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < held->len; i++) {
    MosaicHeldCell *own = &g_array_index(held, MosaicHeldCell, i);
    g_hash_table_insert(by_cell, GINT_TO_POINTER(own->cell), own);
  }
  GArray *gone = g_array_new(FALSE, FALSE, sizeof(MosaicGoneCell));
  for (int cell = 0; cell < restored->count; cell++) {
    const MosaicHeldCell *own = g_hash_table_lookup(by_cell, GINT_TO_POINTER(cell));
    if ((own ? own->photo : restored->placements[cell].photo) != MOSAIC_NO_PHOTO)
      continue;
    int planned = g_array_index(saved->cells, MosaicSavedCell, cell).placement.photo;
    MosaicPhotoKey key =
        own ? key_in_plan(saved, own->hold->photo) : key_at(saved, mosaic_saved_plan_find_photo(saved, planned));
    g_array_append_vals(gone, &(MosaicGoneCell){cell, key}, 1);
  }
  return gone;
}
