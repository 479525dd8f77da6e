#include "library/left-out.h"

#include "base/parallel.h"
#include "library/library-private.h"
#include "library/prepare.h"
#include "mosaic/i18n.h"

typedef struct {
  MosaicWantedPhoto photo;
  char *path;
} Candidate;

typedef struct {
  MosaicLibrary *library;
  GArray *candidates, *records;
  MosaicTask *task;
} Recovery;

/* A hidden folder is skipped as one. */
static gboolean is_left_out(GHashTable *skipped, const char *path) {
  g_autofree char *rest = g_strdup(path);
  for (char *end = rest + strlen(rest); end; end = strrchr(rest, '/')) {
    *end = '\0';
    if (g_hash_table_contains(skipped, rest))
      return TRUE;
  }
  return FALSE;
}

static void clear_candidate(gpointer candidate) {
  g_free(((Candidate *)candidate)->path);
}

static GArray *find_candidates(const MosaicLibrary *library, const char *const *paths, const GArray *wanted) {
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  g_array_set_clear_func(candidates, clear_candidate);
  g_autoptr(GHashTable) skipped = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < library->skips->len; i++)
    if (mosaic_skip_is_by_rule(g_array_index(library->skips, MosaicSkip, i).cause))
      g_hash_table_add(skipped, g_array_index(library->skips, MosaicSkip, i).path);
  g_autoptr(GHashTable) present = mosaic_library_ids(library);
  for (; *paths && g_hash_table_size(skipped) > 0; paths++) {
    g_autofree char *root = mosaic_absolute_path(*paths);
    for (guint i = 0; i < wanted->len; i++) {
      MosaicWantedPhoto photo = g_array_index(wanted, MosaicWantedPhoto, i);
      g_autofree char *path = g_str_equal(mosaic_file_name_of(root), photo.name)
                                  ? g_strdup(root)
                                  : g_build_path("/", root, photo.name, NULL);
      if (!g_hash_table_contains(present, &photo.id) && is_left_out(skipped, path))
        g_array_append_vals(candidates, &(Candidate){photo, g_steal_pointer(&path)}, 1);
    }
  }
  return candidates;
}

/* Only the very photo comes back, and never another that is hidden under its name. */
static gboolean recover(gint64 index, int worker, gpointer data, GError **error) {
  const Recovery *recovery = data;
  const Candidate *candidate = &g_array_index(recovery->candidates, Candidate, index);
  MosaicLibraryOptions options = recovery->library->options;
  MosaicStyle style = {.side = options.side, .crop = options.crop, .is_quick = options.is_quick};
  g_auto(MosaicPrepared) prepared = {0};
  MosaicSkipCause cause = mosaic_prepare_file(candidate->path, style, recovery->task, &prepared);
  mosaic_task_advance(recovery->task, 1);
  if (cause || prepared.record.photo.id != candidate->photo.id)
    return TRUE;
  mosaic_record_name(&prepared.record, candidate->photo.name, candidate->path);
  prepared.record.photo.is_left_out = TRUE;
  return mosaic_prepared_keep(&prepared, recovery->library->scratch,
                              &g_array_index(recovery->records, MosaicRecord, index), error);
}

MosaicLibrary *mosaic_library_with_left_out(MosaicLibrary *library, const char *const *paths, const GArray *wanted,
                                            MosaicTask *task, GError **error) {
  g_autoptr(GArray) candidates = find_candidates(library, paths, wanted);
  if (candidates->len == 0)
    return mosaic_library_ref(library);
  g_autoptr(MosaicLibrary) larger = mosaic_library_copy(library);
  g_autoptr(GArray) records = g_array_set_size(mosaic_records_new(), candidates->len);
  mosaic_task_begin(task, _("Preparing photos"), candidates->len);
  if (!mosaic_library_need_scratch(larger, error) ||
      !mosaic_parallel_for(task, candidates->len, recover, &(Recovery){larger, candidates, records, task}, error) ||
      !mosaic_task_continues(task, error))
    return NULL;
  g_autoptr(GHashTable) added = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < records->len; i++) {
    MosaicRecord *record = &g_array_index(records, MosaicRecord, i);
    if (record->photo.name && g_hash_table_add(added, &record->photo.id)) {
      MosaicRecord copy = mosaic_record_copy(record);
      g_array_append_val(larger->records, copy);
    }
  }
  mosaic_records_group(larger->records);
  return g_steal_pointer(&larger);
}
