/* Heads for photos that were prepared without them. They are found in the stored pictures, and one file in the user's
 * cache remembers them for all libraries, the latest used first. */
#include "library/library-private.h"

#include "base/parallel.h"
#include "image/area.h"
#include "library/cache.h"
#include "library/parts.h"
#include "mosaic/i18n.h"
#include "sources/memo.h"
#include "sources/state.h"

/* For each photo the file holds a u64 key, and a blob of its heads. */
enum { LONGEST_FILE = 64 << 20 };

typedef struct {
  MosaicLibrary *library;
  GArray *photos; /* that the cache does not know either */
  MosaicTask *task;
} Search;

typedef struct {
  guint64 key;
  const guint8 *heads;
  gsize length;
} Entry;

/* The same photo can be stored at another size, or with another crop. */
static guint64 key_of(const MosaicRecord *record) {
  return record->photo.id ^ record->parts[mosaic_record_fullest_part(record)].checksum;
}

/* They point into the file. */
static GArray *list_entries(GBytes *file) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  MosaicReader reader = file ? mosaic_reader_of(file) : (MosaicReader){.failed = TRUE};
  while (!reader.failed) {
    Entry entry = {.key = mosaic_read_u64(&reader)};
    entry.heads = mosaic_read_blob(&reader, &entry.length);
    if (!reader.failed)
      g_array_append_val(entries, entry);
  }
  return entries;
}

static void recall_heads(Search *search, const GArray *entries) {
  g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < entries->len; i++)
    g_hash_table_add(by_key, &g_array_index(entries, Entry, i));
  for (int photo = 0; photo < mosaic_library_count(search->library); photo++) {
    MosaicRecord *record = mosaic_library_record(search->library, photo);
    const Entry *entry = record->photo.knows_heads ? NULL : g_hash_table_lookup(by_key, &(guint64){key_of(record)});
    if (entry)
      mosaic_record_read_heads(&(MosaicReader){entry->heads, entry->length, FALSE}, record);
    if (!record->photo.knows_heads)
      g_array_append_val(search->photos, photo);
  }
}

static gboolean search_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Search *search = data;
  MosaicRecord *record = mosaic_library_record(search->library, g_array_index(search->photos, int, index));
  MosaicPartKind kind = mosaic_record_fullest_part(record);
  g_autoptr(MosaicPicture) picture = mosaic_part_picture(record, kind, 1, NULL, error);
  if (!picture)
    return FALSE;
  g_autoptr(GArray) found = mosaic_find_heads(picture);
  MosaicHead *heads = (MosaicHead *)found->data;
  for (guint i = 0; kind == MOSAIC_PART_SQUARE && i < found->len; i++)
    heads[i].area = mosaic_area_within(record->photo.crop, heads[i].area);
  mosaic_record_set_heads(record, heads, (int)found->len);
  mosaic_task_advance(search->task, 1);
  return TRUE;
}

/* FALSE if the file has that key already. */
static gboolean start_entry(GByteArray *file, GHashTable *keys, guint64 key) {
  if (!g_hash_table_add(keys, g_memdup2(&key, sizeof key)))
    return FALSE;
  mosaic_write_u64(file, key);
  return TRUE;
}

static void remember_heads(const MosaicLibrary *before, const MosaicLibrary *after, const GArray *entries,
                           const char *path) {
  g_autoptr(GHashTable) keys = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr(GByteArray) body = g_byte_array_new();
  for (int photo = 0; photo < mosaic_library_count(after); photo++) {
    const MosaicRecord *record = mosaic_library_record(after, photo);
    if (record->photo.knows_heads && !mosaic_library_photo(before, photo)->knows_heads &&
        start_entry(body, keys, key_of(record))) {
      g_autoptr(GByteArray) heads = g_byte_array_new();
      mosaic_record_write_heads(record, heads);
      mosaic_write_blob(body, heads->data, heads->len);
    }
  }
  for (guint i = 0; i < entries->len && body->len < LONGEST_FILE; i++) {
    Entry entry = g_array_index(entries, Entry, i);
    if (start_entry(body, keys, entry.key))
      mosaic_write_blob(body, entry.heads, entry.length);
  }
  if (body->len <= mosaic_cache_limit())
    mosaic_state_write(path, body, NULL);
}

static gboolean knows_all_heads(const MosaicLibrary *library) {
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (!mosaic_library_photo(library, photo)->knows_heads)
      return FALSE;
  return TRUE;
}

MosaicLibrary *mosaic_library_with_heads(MosaicLibrary *library, MosaicTask *task, GError **error) {
  if (knows_all_heads(library))
    return mosaic_library_ref(library);
  mosaic_warn_if_heads_cannot_be_found(task);
  if (!mosaic_can_find_heads())
    return mosaic_library_ref(library);

  g_autofree char *path = mosaic_cache_heads_path();
  g_autoptr(GBytes) file = mosaic_state_read(path);
  g_autoptr(GArray) entries = list_entries(file), photos = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(MosaicLibrary) knowing = mosaic_library_copy(library);
  Search search = {knowing, photos, task};
  recall_heads(&search, entries);
  if (photos->len == 0)
    return g_steal_pointer(&knowing);
  mosaic_task_begin(task, _("Finding heads"), photos->len);
  gboolean finished = mosaic_parallel_for(task, photos->len, search_photo, &search, error);
  /* An interrupted search resumes. */
  remember_heads(library, knowing, entries, path);
  return finished ? g_steal_pointer(&knowing) : NULL;
}
