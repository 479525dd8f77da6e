#include "sources/takeout-notes.h"

#include "base/parallel.h"
#include "sources/memo.h"
#include "sources/store.h"

#include <xxhash.h>

/* The memo holds, for each file, a u64 hash of its path and stamp, and its note. */
#define MEMO_KIND "notes 1"

typedef struct {
  guint64 key;
  MosaicFile *file;
  gboolean is_known;
} Sidecar;

static gboolean read_one(gint64 index, int worker, gpointer sidecars, GError **error) {
  Sidecar *sidecar = &g_array_index((GArray *)sidecars, Sidecar, index);
  g_autoptr(MosaicStore) store = sidecar->is_known ? NULL : mosaic_store_open(sidecar->file->path);
  g_autoptr(GBytes) contents = store ? mosaic_store_read(store, 0, sidecar->file->size) : NULL;
  if (contents) {
    sidecar->file->note = mosaic_note_parse(sidecar->file->path, contents);
    sidecar->is_known = TRUE;
  }
  return TRUE;
}

/* Gives the number that were known. */
static guint recall(GArray *sidecars, const char *root) {
  g_autoptr(GBytes) memo = mosaic_memo_read(MEMO_KIND, root, (MosaicStamp){0});
  if (!memo)
    return 0;
  g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < sidecars->len; i++)
    g_hash_table_add(by_key, &g_array_index(sidecars, Sidecar, i));
  guint known = 0;
  for (MosaicReader reader = mosaic_reader_of(memo); reader.left > 0 && !reader.failed;) {
    guint64 key = mosaic_read_u64(&reader);
    MosaicNote note = mosaic_note_read(&reader);
    Sidecar *sidecar = reader.failed ? NULL : g_hash_table_lookup(by_key, &key);
    if (sidecar && !sidecar->is_known) {
      sidecar->file->note = note;
      sidecar->is_known = TRUE;
      known++;
    }
  }
  return known;
}

static void remember(const GArray *sidecars, const char *root) {
  g_autoptr(GByteArray) memo = g_byte_array_new();
  for (guint i = 0; i < sidecars->len; i++) {
    const Sidecar *sidecar = &g_array_index(sidecars, Sidecar, i);
    if (sidecar->is_known) {
      mosaic_write_u64(memo, sidecar->key);
      mosaic_note_write(&sidecar->file->note, memo);
    }
  }
  mosaic_memo_write(MEMO_KIND, root, (MosaicStamp){0}, memo);
}

void mosaic_takeout_read_notes(GArray *files, const char *root, MosaicTask *task) {
  g_autoptr(GArray) sidecars = g_array_new(FALSE, FALSE, sizeof(Sidecar));
  for (guint i = 0; i < files->len; i++) {
    MosaicFile *file = mosaic_file_at(files, i);
    if (g_str_has_suffix(file->path, ".json") && mosaic_may_be_note(file->path, file->size)) {
      guint64 key = XXH3_64bits_withSeed(file->path, strlen(file->path), XXH3_64bits(&file->stamp, sizeof file->stamp));
      g_array_append_vals(sidecars, &(Sidecar){.key = key, .file = file}, 1);
    }
  }
  if (sidecars->len > 0 && recall(sidecars, root) < sidecars->len) {
    mosaic_parallel_for(task, sidecars->len, read_one, sidecars, NULL);
    remember(sidecars, root);
  }
  for (guint i = 0; i < sidecars->len; i++) {
    MosaicFile *file = g_array_index(sidecars, Sidecar, i).file;
    if (file->note.is_googles)
      file->cause = MOSAIC_SKIP_NOT_A_PICTURE;
  }
}
