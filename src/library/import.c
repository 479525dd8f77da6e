/* Brings folders, photos and `.mil` files into a library. */
#include "library/library-private.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "image/heads.h"
#include "library/cache.h"
#include "library/mil.h"

#include <errno.h>
#include <unistd.h>

/* Each cache is an open file. Single photos, and the folders past this many, share one. */
enum { MOST_CACHES = 8 };

typedef struct {
  const MosaicFile *file;
  MosaicCache *cache;
  MosaicRecord *record;
  MosaicSkipCause *cause;
} Work;

typedef struct {
  MosaicLibrary *library;
  MosaicTask *task;
  MosaicStyle style;
  MosaicScan scan;          /* its files are those that wait to be prepared */
  GPtrArray *cache_of_file; /* for each of them */
  GPtrArray *caches;
  MosaicCache *shared_cache;
  GArray *work;
} Import;

static void import_clear(Import *import) {
  mosaic_scan_clear(&import->scan);
  g_ptr_array_unref(import->cache_of_file);
  g_ptr_array_unref(import->caches);
  g_array_unref(import->work);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

static MosaicCache *open_cache(Import *import, const char *folder) {
  g_autofree char *path = mosaic_cache_path(folder, import->style);
  MosaicCache *cache = mosaic_cache_open(path, import->task);
  g_ptr_array_add(import->caches, cache);
  return cache;
}

static MosaicCache *cache_for(Import *import, const char *path) {
  if (import->caches->len < MOST_CACHES && g_file_test(path, G_FILE_TEST_IS_DIR))
    return open_cache(import, path);
  g_autofree char *parent = g_path_get_dirname(path);
  if (!import->shared_cache)
    import->shared_cache = open_cache(import, parent);
  return import->shared_cache;
}

static gboolean find_files(Import *import, const char *given, GError **error) {
  if (access(given, F_OK) != 0)
    return mosaic_fail_to_read(given, errno, error);
  g_autofree char *path = mosaic_absolute_path(given);
  GArray *files = import->scan.files;
  if (!mosaic_scan_add(&import->scan, path, import->task, error))
    return FALSE;
  MosaicCache *cache = import->cache_of_file->len < files->len ? cache_for(import, path) : NULL;
  while (import->cache_of_file->len < files->len)
    g_ptr_array_add(import->cache_of_file, cache);
  return mosaic_check_photo_count((guint64)import->library->records->len + files->len, given, error);
}

static gboolean prepare_one(gint64 index, int worker, gpointer data, GError **error) {
  Import *import = data;
  const Work *work = &g_array_index(import->work, Work, index);
  g_auto(MosaicPrepared) prepared = {0};
  *work->cause = mosaic_prepare_file(work->file->path, import->style, import->task, &prepared);
  mosaic_task_advance(import->task, 1);
  if (*work->cause)
    return mosaic_task_continues(import->task, error);
  mosaic_record_name(&prepared.record, work->file->name, work->file->path);
  return mosaic_cache_add(work->cache, work->file->stamp, &prepared, work->record) ||
         mosaic_prepared_keep(&prepared, import->library->scratch, work->record, error);
}

static GHashTable *ids_in(const MosaicLibrary *library) {
  GHashTable *ids = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    g_hash_table_add(ids, g_memdup2(&mosaic_library_photo(library, photo)->id, sizeof(guint64)));
  return ids;
}

static void move_into(MosaicLibrary *library, MosaicRecord *record) {
  g_array_append_vals(library->records, record, 1);
  *record = (MosaicRecord){0};
}

static void keep_photos(Import *import, GArray *records, const MosaicSkipCause *causes) {
  MosaicLibrary *library = import->library;
  g_autoptr(GHashTable) ids = ids_in(library);
  for (guint i = 0; i < records->len; i++) {
    MosaicRecord *record = &g_array_index(records, MosaicRecord, i);
    MosaicSkipCause cause = causes[i];
    if (!cause && !library->options.keep_copies &&
        !g_hash_table_add(ids, g_memdup2(&record->photo.id, sizeof(guint64))))
      cause = MOSAIC_SKIP_COPY;
    if (cause)
      mosaic_skips_add(library->skips, g_array_index(import->scan.files, MosaicFile, i).path, cause);
    else
      move_into(library, record);
  }
}

static gboolean prepare_waiting_files(Import *import, GError **error) {
  GArray *files = import->scan.files;
  if (files->len == 0)
    return TRUE;
  g_autoptr(GArray) records = g_array_set_size(mosaic_records_new(), files->len);
  g_autofree MosaicSkipCause *causes = g_new0(MosaicSkipCause, files->len);
  for (guint i = 0; i < files->len; i++) {
    Work work = {&g_array_index(files, MosaicFile, i), import->cache_of_file->pdata[i],
                 &g_array_index(records, MosaicRecord, i), &causes[i]};
    if (!mosaic_cache_find(work.cache, work.file, work.record))
      g_array_append_val(import->work, work);
  }
  if (import->work->len > 0) {
    mosaic_task_begin(import->task, _("Preparing photos"), import->work->len);
    if (!mosaic_library_need_scratch(import->library, error) ||
        !mosaic_parallel_for(import->task, import->work->len, prepare_one, import, error))
      return FALSE;
  }
  keep_photos(import, records, causes);
  g_array_set_size(import->work, 0);
  g_array_set_size(files, 0);
  g_ptr_array_set_size(import->cache_of_file, 0);
  return TRUE;
}

/* Copies within the one file all stay, so that its photos keep their numbers. */
static gboolean add_mil(Import *import, const char *path, GError **error) {
  MosaicLibrary *library = import->library;
  g_autoptr(MosaicLibrary) other = mosaic_library_new(library->options);
  if (!prepare_waiting_files(import, error) || !mosaic_library_need_scratch(library, error))
    return FALSE;
  other->scratch = mosaic_store_ref(library->scratch);
  if (!mosaic_mil_read(other, path, import->task, error))
    return FALSE;
  g_autoptr(GHashTable) ids = ids_in(library);
  for (int photo = 0; photo < mosaic_library_count(other); photo++) {
    MosaicRecord *record = mosaic_library_record(other, photo);
    if (!library->options.keep_copies && g_hash_table_contains(ids, &record->photo.id))
      mosaic_skips_add(library->skips, record->photo.path ? record->photo.path : record->photo.name, MOSAIC_SKIP_COPY);
    else
      move_into(library, record);
  }
  return mosaic_check_photo_count(library->records->len, path, error);
}

static void report_skips(const MosaicLibrary *library, guint first, MosaicTask *task) {
  if (library->skips->len == first)
    return;
  g_autofree char *summary =
      mosaic_skips_summary(&g_array_index(library->skips, MosaicSkip, first), library->skips->len - first);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, "%s", summary);
}

gboolean mosaic_library_import(MosaicLibrary *library, const char *const *paths, MosaicTask *task, GError **error) {
  g_auto(Import) import = {.library = library,
                           .task = task,
                           .style = {.side = library->options.side, .crop = library->options.crop},
                           .scan = mosaic_scan_start(library->skips),
                           .cache_of_file = g_ptr_array_new(),
                           .caches = g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_cache_free),
                           .work = g_array_new(FALSE, FALSE, sizeof(Work))};
  guint earlier_skips = library->skips->len;
  mosaic_task_begin(task, _("Finding photos"), 0);
  for (; *paths; paths++)
    if (!(mosaic_is_mil(*paths) ? add_mil : find_files)(&import, *paths, error))
      return FALSE;
  if (!prepare_waiting_files(&import, error))
    return FALSE;
  for (guint i = 0; i < import.caches->len; i++)
    mosaic_cache_tidy(import.caches->pdata[i], task);
  if (import.caches->len > 0 && import.style.crop == MOSAIC_CROP_FACE)
    mosaic_warn_if_heads_cannot_be_found(task);
  report_skips(library, earlier_skips, task);
  mosaic_records_group(library->records);
  return mosaic_task_continues(task, error);
}
