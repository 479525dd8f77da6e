/* Brings folders, photos, archives, videos and `.mil` files into a library. */
#include "library/library-private.h"

#include "base/parallel.h"
#include "image/heads.h"
#include "library/cache.h"
#include "library/drafts.h"
#include "library/mil.h"
#include "mosaic/i18n.h"
#include "sources/archive.h"
#include "sources/gather.h"
#include "sources/original.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <unistd.h>

/* Each cache is an open file. Single photos, and the folders past this many, share one. */
enum { MOST_CACHES = 8 };

typedef struct {
  MosaicLibrary *library;
  MosaicTask *task;
  const MosaicDrafts *drafts; /* or NULL */
  MosaicStyle style;
  MosaicGathering gathering; /* its files are those that wait to be prepared */
  GArray *records;           /* for each of them; one has a name once it is prepared */
  GArray *work;              /* the indices of those that are being prepared */
  gboolean has_members;      /* among those */
  GPtrArray *cache_of_given; /* for each path that was gathered */
  GPtrArray *caches;
  MosaicCache *shared_cache;
} Import;

static void import_clear(Import *import) {
  mosaic_gathering_clear(&import->gathering);
  g_array_unref(import->records);
  g_array_unref(import->work);
  g_ptr_array_unref(import->cache_of_given);
  g_ptr_array_unref(import->caches);
  mosaic_archives_rest();
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

static MosaicFile *file_at(const Import *import, guint index) {
  return mosaic_file_at(import->gathering.files, index);
}

static MosaicRecord *record_at(const Import *import, guint index) {
  return &g_array_index(import->records, MosaicRecord, index);
}

static MosaicCache *open_cache(Import *import, const char *folder) {
  g_autofree char *path = mosaic_cache_path(folder, import->style);
  MosaicCache *cache = mosaic_cache_open(path, import->task);
  g_ptr_array_add(import->caches, cache);
  return cache;
}

static MosaicCache *cache_for(Import *import, const char *path, const MosaicFile *first_file) {
  if (import->caches->len < MOST_CACHES && !g_str_equal(first_file->path, path))
    return open_cache(import, path);
  g_autofree char *parent = g_path_get_dirname(path);
  if (!import->shared_cache)
    import->shared_cache = open_cache(import, parent);
  return import->shared_cache;
}

static gboolean find_files(Import *import, const char *given, GError **error) {
  if (g_access(given, F_OK) != 0)
    return mosaic_fail_to_read(given, errno, error);
  g_autofree char *path = mosaic_absolute_path(given);
  GArray *files = import->gathering.files;
  guint first = files->len;
  if (!mosaic_gathering_add(&import->gathering, path, import->task, error))
    return FALSE;
  g_ptr_array_add(import->cache_of_given, first < files->len ? cache_for(import, path, file_at(import, first)) : NULL);
  return mosaic_check_photo_count((guint64)import->library->records->len + files->len, given, error);
}

static MosaicCache *cache_of(const Import *import, const MosaicFile *file) {
  return import->cache_of_given->pdata[file->given];
}

static gboolean prepare_one(gint64 turn, int worker, gpointer data, GError **error) {
  Import *import = data;
  guint index = g_array_index(import->work, guint, turn);
  MosaicFile *file = file_at(import, index);
  g_auto(MosaicPrepared) prepared = {0};
  file->cause = mosaic_prepare_file(file->path, import->style, import->task, &prepared);
  mosaic_task_advance(import->task, 1);
  if (file->cause)
    return mosaic_task_continues(import->task, error);
  mosaic_record_name(&prepared.record, file->name, file->path);
  MosaicRecord *record = record_at(import, index);
  return mosaic_cache_add(cache_of(import, file), file->stamp, import->style.is_quick, &prepared, record) ||
         mosaic_prepared_keep(&prepared, import->library->scratch, record, error);
}

/* A loop over the work that can be left for a while. */
typedef struct {
  Import *import;
  MosaicLoopBody body;
  _Atomic guint next;
  gint64 deadline;
  GArray *sketches; /* like the records */
} Shift;

static gboolean work_until_deadline(gint64 thread, int worker, gpointer data, GError **error) {
  Shift *shift = data;
  do {
    guint turn = atomic_fetch_add(&shift->next, 1);
    if (turn >= shift->import->work->len)
      return TRUE;
    if (!mosaic_task_continues(shift->import->task, error) || !shift->body(turn, worker, shift, error))
      return FALSE;
  } while (g_get_monotonic_time() < shift->deadline);
  return TRUE;
}

static gboolean work_for(Shift *shift, double seconds, GError **error) {
  shift->deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  MosaicTask *task = shift->import->task;
  return mosaic_parallel_for(task, mosaic_task_threads(task), work_until_deadline, shift, error);
}

static gboolean prepare_in_shift(gint64 turn, int worker, gpointer shift, GError **error) {
  return prepare_one(turn, worker, ((Shift *)shift)->import, error);
}

/* Steps of a large prime take them from all over the folder, where neighbours would be alike. */
static gboolean sketch_in_shift(gint64 turn, int worker, gpointer data, GError **error) {
  const gint64 prime = 2654435761;
  const Shift *shift = data;
  const Import *import = shift->import;
  gint64 place = import->has_members ? turn : turn * prime % import->work->len;
  guint index = g_array_index(import->work, guint, place);
  if (!record_at(import, index)->photo.name)
    mosaic_draft_sketch(file_at(import, index), import->library->scratch, import->task,
                        &g_array_index(shift->sketches, MosaicRecord, index));
  return TRUE;
}

static gboolean prepare_with_drafts(Import *import, GError **error) {
  const double trial = 0.1, worth_a_draft = 2, sketching = 0.5, shortest_wait = 2, wait_over_draft = 12;
  g_autoptr(GArray) sketches = g_array_set_size(mosaic_records_new(), import->records->len);
  Shift preparing = {.import = import, .body = prepare_in_shift};
  gint64 start = g_get_monotonic_time();
  if (!work_for(&preparing, trial, error))
    return FALSE;
  double left = mosaic_seconds_since(start) * ((double)import->work->len / preparing.next - 1);
  if (!(left < worth_a_draft
            ? work_for(&preparing, 2 * worth_a_draft, error)
            : work_for(&(Shift){.import = import, .body = sketch_in_shift, .sketches = sketches}, sketching, error)))
    return FALSE;
  while (preparing.next < import->work->len) {
    start = g_get_monotonic_time();
    g_autoptr(MosaicLibrary) draft = mosaic_draft_library(import->library, import->records, sketches);
    if (draft)
      import->drafts->show(draft, import->drafts->data);
    if (!work_for(&preparing, MAX(shortest_wait, wait_over_draft * mosaic_seconds_since(start)), error))
      return FALSE;
  }
  return TRUE;
}

/* Whether one of the files that are preferred to this one has given the photo, or still may. */
static gboolean has_a_better_twin(const MosaicFile *file) {
  return file->preferred && (!file->preferred->cause || has_a_better_twin(file->preferred));
}

static const char *path_of_work(gconstpointer index, gconstpointer import) {
  return file_at(import, *(const guint *)index)->path;
}

static gboolean find_work(Import *import) {
  g_array_set_size(import->work, 0);
  import->has_members = FALSE;
  for (guint i = 0; i < import->records->len; i++) {
    const MosaicFile *file = file_at(import, i);
    if (file->cause || record_at(import, i)->photo.name || has_a_better_twin(file) ||
        mosaic_cache_find(cache_of(import, file), file, import->style.is_quick, record_at(import, i)))
      continue;
    g_array_append_val(import->work, i);
    import->has_members |= file->is_inside;
  }
  if (import->has_members)
    mosaic_sort_for_reading(import->work, path_of_work, import, import->task);
  return import->work->len > 0;
}

static void move_into(MosaicLibrary *library, MosaicRecord *record) {
  g_array_append_vals(library->records, record, 1);
  *record = (MosaicRecord){0};
}

static void keep_photos(Import *import) {
  MosaicLibrary *library = import->library;
  g_autoptr(GHashTable) ids = mosaic_library_ids(library);
  for (guint i = 0; i < import->records->len; i++) {
    const MosaicFile *file = file_at(import, i);
    MosaicPhoto *photo = &record_at(import, i)->photo;
    MosaicSkipCause cause = file->cause || photo->name ? file->cause : file->twin_cause;
    /* Google's copies in albums are not the owner's. */
    gboolean counts_once = !library->options.keep_copies || file->note.is_googles;
    if (!cause && counts_once && !g_hash_table_add(ids, g_memdup2(&photo->id, sizeof(guint64))))
      cause = MOSAIC_SKIP_COPY;
    if (cause) {
      mosaic_skips_add(library->skips, file->path, cause);
      continue;
    }
    mosaic_details_update(&photo->details, file->note.says.details);
    mosaic_details_guess(&photo->details, photo->name, photo->width, photo->height);
    move_into(library, record_at(import, i));
  }
}

/* A second round is for the files whose better twins have failed. */
static gboolean prepare_waiting_files(Import *import, GError **error) {
  GArray *files = import->gathering.files;
  if (files->len == 0)
    return TRUE;
  mosaic_gathering_settle(&import->gathering);
  g_array_set_size(import->records, files->len);
  while (find_work(import)) {
    mosaic_task_begin(import->task, _("Preparing photos"), import->work->len);
    if (!mosaic_library_need_scratch(import->library, error) ||
        !(import->drafts ? prepare_with_drafts(import, error)
                         : mosaic_parallel_for(import->task, import->work->len, prepare_one, import, error)))
      return FALSE;
  }
  keep_photos(import);
  g_array_set_size(import->records, 0);
  g_array_set_size(files, 0);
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
  g_autoptr(GHashTable) ids = mosaic_library_ids(library);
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
  const char *video =
      mosaic_skips_find_video(&g_array_index(library->skips, MosaicSkip, first), library->skips->len - first);
  g_autofree char *name = video ? mosaic_printable(video) : NULL;
  if (name)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO, _("To take stills from a video such as “%s”, add that file itself."),
                       name);
}

gboolean mosaic_library_import(MosaicLibrary *library, const char *const *paths, const MosaicDrafts *drafts,
                               MosaicTask *task, GError **error) {
  MosaicLibraryOptions options = library->options;
  g_auto(Import) import = {.library = library,
                           .task = task,
                           .drafts = drafts,
                           .style = {.side = options.side, .crop = options.crop, .is_quick = options.is_quick},
                           .gathering = mosaic_gathering_start(library->skips),
                           .records = mosaic_records_new(),
                           .work = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .cache_of_given = g_ptr_array_new(),
                           .caches = g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_cache_free)};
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
