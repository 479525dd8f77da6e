/* Finds a library's originals in the folders that the user names: by their names and looks, or else by their bytes. */
#include "library/library-private.h"

#include "base/parallel.h"
#include "library/parts.h"
#include "mosaic/i18n.h"
#include "sources/gather.h"
#include "sources/original.h"

typedef struct {
  MosaicLibrary *library;
  GArray *files;       /* of MosaicFile */
  GHashTable *by_name; /* a GPtrArray of paths for each file name */
  guint64 *ids;        /* of the files */
  gboolean *found;     /* for each photo */
  MosaicTask *task;
  GArray *order; /* of the photos */
} Search;

static gboolean holds_photo(const char *path, const MosaicRecord *record, gboolean by_look, MosaicTask *task) {
  guint64 id;
  if (!by_look)
    return mosaic_hash_file(path, task, &id) && id == record->photo.id;
  MosaicRecord there = *record;
  there.photo.path = path;
  g_auto(MosaicDecoded) decoded = {0};
  return mosaic_decode_original(&there, MOSAIC_DEFAULT_SIDE, task, &decoded);
}

static const char *first_namesake(gconstpointer photo, gconstpointer data) {
  const Search *search = data;
  const char *name = mosaic_library_photo(search->library, *(const int *)photo)->name;
  const GPtrArray *paths = g_hash_table_lookup(search->by_name, mosaic_file_name_of(name));
  return paths ? paths->pdata[0] : NULL;
}

static gboolean search_by_name(gint64 index, int worker, gpointer data, GError **error) {
  const Search *search = data;
  int photo = g_array_index(search->order, int, index);
  MosaicRecord *record = mosaic_library_record(search->library, photo);
  const GPtrArray *paths = g_hash_table_lookup(search->by_name, mosaic_file_name_of(record->photo.name));
  for (int by_look = FALSE; paths && by_look <= TRUE; by_look++)
    for (guint i = 0; i < paths->len && !search->found[photo]; i++) {
      search->found[photo] = holds_photo(paths->pdata[i], record, by_look, search->task);
      if (search->found[photo])
        mosaic_record_name(record, record->photo.name, paths->pdata[i]);
    }
  mosaic_task_advance(search->task, 1);
  return TRUE;
}

static gboolean hash_one(gint64 index, int worker, gpointer data, GError **error) {
  const Search *search = data;
  const MosaicFile *file = mosaic_file_at(search->files, index);
  if (!file->cause || mosaic_skip_is_by_rule(file->cause))
    mosaic_hash_file(file->path, search->task, &search->ids[index]);
  mosaic_task_advance(search->task, 1);
  return TRUE;
}

static gboolean is_missing(const Search *search, int photo) {
  const char *path = mosaic_library_photo(search->library, photo)->path;
  return !search->found[photo] && !mosaic_original_exists(path);
}

/* It reads every file, so it is only for what is still missing. */
static gboolean search_by_bytes(Search *search, GError **error) {
  int first = 0, count = mosaic_library_count(search->library);
  while (first < count && !is_missing(search, first))
    first++;
  if (first == count)
    return TRUE;
  mosaic_task_begin(search->task, _("Looking for renamed originals"), search->files->len);
  if (!mosaic_parallel_for(search->task, search->files->len, hash_one, search, error))
    return FALSE;
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < search->files->len; i++)
    g_hash_table_insert(by_id, &search->ids[i], g_array_index(search->files, MosaicFile, i).path);
  for (int photo = first; photo < count; photo++) {
    MosaicRecord *record = mosaic_library_record(search->library, photo);
    const char *path = is_missing(search, photo) ? g_hash_table_lookup(by_id, &record->photo.id) : NULL;
    if (path) {
      mosaic_record_name(record, record->photo.name, path);
      search->found[photo] = TRUE;
    }
  }
  return TRUE;
}

static GHashTable *index_by_name(const GArray *files) {
  GHashTable *by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < files->len; i++) {
    char *path = g_array_index(files, MosaicFile, i).path;
    const char *name = mosaic_file_name_of(path);
    if (!g_hash_table_contains(by_name, name))
      g_hash_table_insert(by_name, (char *)name, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(by_name, name), path);
  }
  return by_name;
}

MosaicLibrary *mosaic_library_locate(const MosaicLibrary *library, const char *const *folders, int *found,
                                     MosaicTask *task, GError **error) {
  g_autoptr(GArray) skips = mosaic_skips_new();
  g_auto(MosaicGathering) gathering = mosaic_gathering_start(skips);
  mosaic_task_begin(task, _("Finding photos"), 0);
  for (; *folders; folders++) {
    g_autofree char *path = mosaic_absolute_path(*folders);
    if (!mosaic_gathering_add(&gathering, path, task, error))
      return NULL;
  }
  int count = mosaic_library_count(library);
  g_autoptr(MosaicLibrary) located = mosaic_library_copy(library);
  g_autoptr(GHashTable) by_name = index_by_name(gathering.files);
  g_autofree guint64 *ids = g_new0(guint64, gathering.files->len);
  g_autofree gboolean *is_found = g_new0(gboolean, count);
  g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
  for (int photo = 0; photo < count; photo++)
    g_array_append_val(order, photo);
  Search search = {located, gathering.files, by_name, ids, is_found, task, order};
  mosaic_sort_for_reading(order, first_namesake, &search, task);
  mosaic_task_begin(task, _("Looking for originals"), count);
  if (!mosaic_parallel_for(task, count, search_by_name, &search, error) || !search_by_bytes(&search, error))
    return NULL;
  *found = 0;
  for (int photo = 0; photo < count; photo++)
    *found += is_found[photo];
  return mosaic_library_restore(located, task, error) ? g_steal_pointer(&located) : NULL;
}
