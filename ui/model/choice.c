#include "model/choice.h"

#include "model/edits.h"

/* Folders further down are listed only while the list stays short. */
enum { SHORT_LIST = 30, LONGEST_LIST = 300 };

static void clear_tick(gpointer tick) {
  g_free(((AppTick *)tick)->folder);
}

static GArray *new_ticks(void) {
  GArray *ticks = g_array_new(FALSE, FALSE, sizeof(AppTick));
  g_array_set_clear_func(ticks, clear_tick);
  return ticks;
}

/* By the names alone, or by one setting alone. */
static gboolean *find_excluded_by(const MosaicDocument *document, const MosaicLibrary *library, MosaicSettingId only) {
  gboolean by_names = only == MOSAIC_SETTING_COUNT;
  g_autoptr(MosaicDocument) part = by_names ? mosaic_document_copy(document) : mosaic_document_new();
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting_chooses_photos(id))
      mosaic_document_set(part, id,
                          id == only ? mosaic_settings_get(mosaic_document_settings(document), id) : (MosaicValue){0});
  return mosaic_document_find_excluded(part, library);
}

/* Of the folders that all names start with. */
static gsize shared_length(const MosaicLibrary *library) {
  const char *first = mosaic_library_photo(library, 0)->name;
  gsize length = strlen(first);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    while (length > 0 &&
           (first[length - 1] != '/' || strncmp(first, mosaic_library_photo(library, photo)->name, length) != 0))
      length--;
  return length;
}

static int by_folder(gconstpointer one, gconstpointer other) {
  return strcmp(((const AppTick *)one)->folder, ((const AppTick *)other)->folder);
}

static GArray *folders_at(const MosaicLibrary *library, gsize shared, int depth, const gboolean *excluded) {
  GArray *ticks = g_array_new(FALSE, FALSE, sizeof(AppTick));
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const char *name = mosaic_library_photo(library, photo)->name, *slash = strchr(name + shared, '/');
    for (int level = 0; slash && level < depth; level++)
      slash = strchr(slash + 1, '/');
    g_autofree char *folder = slash ? g_strndup(name, slash + 1 - name) : NULL;
    if (!folder || g_str_has_suffix(folder, ".livp/"))
      continue;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, folder));
    if (!place) {
      place = g_array_append_vals(ticks, &(AppTick){.folder = folder, .depth = depth}, 1)->len;
      g_hash_table_insert(places, g_steal_pointer(&folder), GUINT_TO_POINTER(place));
    }
    g_array_index(ticks, AppTick, place - 1).photos++;
    g_array_index(ticks, AppTick, place - 1).is_ticked |= !excluded[photo];
  }
  return ticks;
}

static GArray *list_folders(const MosaicDocument *document, const MosaicLibrary *library) {
  g_autofree gboolean *excluded = find_excluded_by(document, library, MOSAIC_SETTING_COUNT);
  GArray *ticks = new_ticks();
  gsize shared = shared_length(library);
  for (int depth = 0;; depth++) {
    g_autoptr(GArray) level = folders_at(library, shared, depth, excluded);
    if (level->len == 0 || (depth > 0 && ticks->len + level->len > SHORT_LIST)) {
      g_array_set_clear_func(level, clear_tick);
      break;
    }
    g_array_append_vals(ticks, level->data, level->len);
  }
  g_array_sort(ticks, by_folder);
  return g_array_set_size(ticks, MIN(ticks->len, LONGEST_LIST));
}

static int by_year(gconstpointer one, gconstpointer other) {
  return (((const AppTick *)one)->year ?: G_MAXINT / 2) - (((const AppTick *)other)->year ?: G_MAXINT / 2);
}

static GArray *list_years(const MosaicDocument *document, const MosaicLibrary *library) {
  g_autofree gboolean *excluded = find_excluded_by(document, library, MOSAIC_SETTING_TAKEN);
  GArray *ticks = new_ticks();
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    AppTick own = {.year = mosaic_library_photo(library, photo)->details.taken / 10000};
    guint place;
    if (!g_array_binary_search(ticks, &own, by_year, &place)) {
      g_array_sort(g_array_append_val(ticks, own), by_year);
      g_array_binary_search(ticks, &own, by_year, &place);
    }
    g_array_index(ticks, AppTick, place).photos++;
    g_array_index(ticks, AppTick, place).is_ticked |= !excluded[photo];
  }
  return g_array_set_size(ticks, ticks->len > 1 ? ticks->len : 0);
}

gboolean app_photo_is_small(const MosaicPhoto *photo, int tile_pixels) {
  return MIN(photo->width, photo->height) < tile_pixels;
}

AppChoice app_choice_survey(const MosaicDocument *document, const MosaicLibrary *library, const MosaicResult *result) {
  AppChoice choice = {list_folders(document, library), list_years(document, library),
                      .tile_pixels = result ? mosaic_result_tile_pixels(result) : 0};
  g_autofree gboolean *excluded = mosaic_document_find_excluded(document, library);
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    choice.screenshots += !excluded[index] && photo->details.is_screenshot;
    choice.small += !excluded[index] && app_photo_is_small(photo, choice.tile_pixels);
  }
  return choice;
}

void app_choice_clear(AppChoice *choice) {
  g_clear_pointer(&choice->folders, g_array_unref);
  g_clear_pointer(&choice->years, g_array_unref);
}

void app_tick_folder(AppSession *session, const char *folder, gboolean ticked) {
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  if (ticked)
    mosaic_document_include_named(document, app_session_state(session)->library, folder);
  else
    mosaic_document_exclude_named(document, folder);
  app_session_change(session, document, APP_NO_GESTURE);
}

/* The ranges are open at both ends, so that photos of new years come in by themselves. */
void app_tick_years(AppSession *session, const GArray *years) {
  g_autoptr(GString) text = g_string_new(NULL);
  gboolean has_undated = TRUE;
  int from = 0;
  for (guint i = 0; i < years->len; i++) {
    AppTick tick = g_array_index(years, AppTick, i);
    if (tick.is_ticked)
      continue;
    has_undated &= tick.year != 0;
    if (tick.year && !from)
      g_string_append_printf(text, "..%d,", tick.year - 1);
    else if (tick.year == from + 1)
      g_string_append_printf(text, "%d,", from);
    else if (tick.year > from)
      g_string_append_printf(text, "%d..%d,", from, tick.year - 1);
    from = tick.year ? tick.year + 1 : from;
  }
  if (from)
    g_string_append_printf(text, "%d", from);
  g_string_append(text, has_undated ? "..,undated" : "..");
  app_set_text(session, MOSAIC_SETTING_TAKEN, from || !has_undated ? text->str : NULL, NULL);
}
