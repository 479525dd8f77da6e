#include "library/cache.h"

#include "base/output-file.h"
#include "platform/files.h"
#include "sources/memo.h"
#include "sources/original.h"
#include "sources/scan.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

/* An entry is: u32 length and u32 checksum of its description; the description (a stamp, u8 what it serves, u32 length
 * of the pictures, and a record); the pictures. VERSION rises whenever this layout changes, or what preparing a photo
 * gives. */
enum { VERSION = 7, HEAD_BYTES = 8, LONGEST_DESCRIPTION = 1 << 16 };

#define SUFFIX ".photos"

typedef struct {
  guint64 offset, length;
} Span;

typedef enum { SERVES_EXACT, SERVES_QUICK, SERVES_BOTH, SERVES_COUNT } Serves;

typedef struct {
  Span span;
  Serves serves;
  MosaicStamp stamp;
  MosaicRecord record;
  gboolean is_current; /* known to be, without another look at its file */
} Entry;

struct MosaicCache {
  MosaicStore *store; /* or NULL */
  gboolean is_ours, is_full;
  GHashTable *entries[SERVES_COUNT]; /* by path */
  GArray *added;                     /* of Span */
  pthread_mutex_t lock;
};

char *mosaic_cache_path(const char *folder, MosaicStyle style) {
  MosaicCropMode crop = style.crop;
  gboolean lacks_detector = crop == MOSAIC_CROP_FACE && !mosaic_can_find_heads();
  g_autofree char *key = g_strdup_printf("%d %d %d %d %s", VERSION, style.side, crop, lacks_detector, folder);
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, key, -1);
  return mosaic_use_slashes(g_strconcat(g_get_user_cache_dir(), "/mosaic/", hash, SUFFIX, NULL));
}

char *mosaic_cache_heads_path(void) {
  return g_strdup_printf("%s/mosaic/%d.heads", g_get_user_cache_dir(), VERSION);
}

static void entry_free(Entry *entry) {
  mosaic_record_clear(&entry->record);
  g_free(entry);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

static Entry *read_entry(MosaicStore *store, guint64 offset) {
  guint8 head[HEAD_BYTES];
  MosaicReader reader = {head, sizeof head, !mosaic_store_read_into(store, offset, sizeof head, head)};
  guint32 length = mosaic_read_u32(&reader), checksum = mosaic_read_u32(&reader);
  if (reader.failed || length > LONGEST_DESCRIPTION)
    return NULL;
  g_autoptr(GBytes) description = mosaic_store_read(store, offset + HEAD_BYTES, length);
  if (!description || mosaic_checksum(g_bytes_get_data(description, NULL), length) != checksum)
    return NULL;

  g_autoptr(Entry) entry = g_new0(Entry, 1);
  reader = mosaic_reader_of(description);
  entry->stamp = mosaic_stamp_read(&reader);
  entry->serves = mosaic_read_u8(&reader);
  reader.failed |= entry->serves >= SERVES_COUNT;
  entry->span = (Span){offset, (guint64)HEAD_BYTES + length + mosaic_read_u32(&reader)};
  if (!mosaic_record_read(&reader, MOSAIC_ADDITIONS_VERSION, &entry->record) || !entry->record.photo.path ||
      offset + entry->span.length > store->length)
    return NULL;
  entry->record.depends_on_quickness = entry->serves != SERVES_BOTH;
  mosaic_record_place(&entry->record, store, offset + HEAD_BYTES + length);
  return g_steal_pointer(&entry);
}

/* What follows the last good entry was left by a run that was killed, or is damaged. */
static void read_entries(MosaicCache *cache, MosaicTask *task) {
  guint64 end = 0;
  for (Entry *entry; (entry = read_entry(cache->store, end));) {
    end += entry->span.length;
    g_hash_table_replace(cache->entries[entry->serves], (char *)entry->record.photo.path, entry);
    if (!mosaic_task_continues(task, NULL)) {
      cache->is_full = TRUE;
      return;
    }
  }
  if (cache->is_ours && end < cache->store->length)
    cache->is_full = ftruncate(cache->store->descriptor, (off_t)end) != 0;
  cache->store->length = end;
}

MosaicCache *mosaic_cache_open(const char *path, MosaicTask *task) {
  MosaicCache *cache = g_new0(MosaicCache, 1);
  for (int serves = 0; serves < SERVES_COUNT; serves++)
    cache->entries[serves] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)entry_free);
  cache->added = g_array_new(FALSE, FALSE, sizeof(Span));
  pthread_mutex_init(&cache->lock, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  int descriptor = mosaic_open(path, O_RDWR | O_CREAT, 0600);
  if (descriptor < 0)
    return cache;
  cache->is_ours = mosaic_lock_descriptor(descriptor);
  cache->store = mosaic_store_new(descriptor, path);
  cache->store->is_cache = TRUE;
  g_utime(path, NULL); /* marks it as recently used */
  read_entries(cache, task);
  return cache;
}

void mosaic_cache_free(MosaicCache *cache) {
  if (cache->is_ours)
    mosaic_unlock_descriptor(cache->store->descriptor);
  g_clear_pointer(&cache->store, mosaic_store_unref);
  for (int serves = 0; serves < SERVES_COUNT; serves++)
    g_hash_table_unref(cache->entries[serves]);
  g_array_unref(cache->added);
  pthread_mutex_destroy(&cache->lock);
  g_free(cache);
}

static Entry *find_entry(const MosaicCache *cache, const MosaicFile *file, Serves serves) {
  Entry *entry = g_hash_table_lookup(cache->entries[serves], file->path);
  return entry && mosaic_stamp_equal(entry->stamp, file->stamp) ? entry : NULL;
}

static Serves serving(gboolean is_quick) {
  return is_quick ? SERVES_QUICK : SERVES_EXACT;
}

gboolean mosaic_cache_find(MosaicCache *cache, const MosaicFile *file, gboolean is_quick, MosaicRecord *record) {
  Entry *entry = find_entry(cache, file, SERVES_BOTH) ?: find_entry(cache, file, serving(is_quick));
  if (!entry)
    return FALSE;
  entry->is_current = TRUE;
  *record = mosaic_record_copy(&entry->record);
  if (strcmp(record->photo.name, file->name) != 0)
    mosaic_record_name(record, file->name, file->path);
  return TRUE;
}

static GByteArray *write_entry(MosaicStamp stamp, gboolean is_quick, const MosaicPrepared *prepared) {
  g_autoptr(GByteArray) description = g_byte_array_new();
  mosaic_stamp_write(stamp, description);
  mosaic_write_u8(description, prepared->record.depends_on_quickness ? serving(is_quick) : SERVES_BOTH);
  mosaic_write_u32(description, prepared->bytes->len);
  mosaic_record_write(&prepared->record, description);
  GByteArray *entry = g_byte_array_new();
  mosaic_write_u32(entry, description->len);
  mosaic_write_u32(entry, mosaic_checksum(description->data, description->len));
  g_byte_array_append(entry, description->data, description->len);
  return g_byte_array_append(entry, prepared->bytes->data, prepared->bytes->len);
}

gboolean mosaic_cache_add(MosaicCache *cache, MosaicStamp stamp, gboolean is_quick, const MosaicPrepared *prepared,
                          MosaicRecord *record) {
  if (!cache->is_ours)
    return FALSE;
  g_autoptr(GByteArray) entry = write_entry(stamp, is_quick, prepared);
  Span span = {.length = entry->len};
  /* One at a time, so that only the last entry can ever be unfinished. */
  pthread_mutex_lock(&cache->lock);
  gboolean added = !cache->is_full && cache->store->length + entry->len <= mosaic_cache_limit() &&
                   mosaic_store_append(cache->store, entry->data, entry->len, &span.offset, NULL);
  cache->is_full = !added;
  if (added)
    g_array_append_val(cache->added, span);
  pthread_mutex_unlock(&cache->lock);
  if (added) {
    *record = mosaic_record_copy(&prepared->record);
    mosaic_record_place(record, cache->store, span.offset + span.length - prepared->bytes->len);
  }
  return added;
}

static GArray *list_current(const MosaicCache *cache) {
  GArray *spans = g_array_copy(cache->added);
  for (int serves = 0; serves < SERVES_COUNT; serves++) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, cache->entries[serves]);
    for (gpointer path, value; g_hash_table_iter_next(&iterator, &path, &value);) {
      const Entry *entry = value;
      MosaicStamp stamp;
      if (entry->is_current || (mosaic_original_stamp(path, &stamp) && mosaic_stamp_equal(entry->stamp, stamp)))
        g_array_append_val(spans, entry->span);
    }
  }
  return spans;
}

/* Those that have the old file open, this run too, go on reading it. */
static void drop_stale_entries(const MosaicCache *cache, MosaicTask *task) {
  g_autoptr(GArray) spans = list_current(cache);
  guint64 current = 0, length = cache->store->length;
  for (guint i = 0; i < spans->len; i++)
    current += g_array_index(spans, Span, i).length;
  if (length - current <= length / (cache->is_full ? 16 : 3))
    return;
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(cache->store->path, NULL);
  gboolean whole = file != NULL;
  for (guint i = 0; whole && i < spans->len; i++) {
    Span span = g_array_index(spans, Span, i);
    g_autoptr(GBytes) entry = mosaic_store_read(cache->store, span.offset, span.length);
    whole = entry && mosaic_task_continues(task, NULL) &&
            mosaic_output_file_write(file, g_bytes_get_data(entry, NULL), span.length, NULL);
  }
  if (whole)
    mosaic_output_file_commit(file, NULL);
}

static int newest_first(gconstpointer first, gconstpointer second) {
  guint64 one = ((const MosaicFile *)first)->stamp.modified, other = ((const MosaicFile *)second)->stamp.modified;
  return (one < other) - (one > other);
}

static void drop_old_caches(const MosaicCache *cache) {
  g_autofree char *folder = g_path_get_dirname(cache->store->path);
  g_autoptr(GArray) skips = mosaic_skips_new();
  g_auto(MosaicScan) scan = mosaic_scan_start(skips);
  mosaic_scan_add(&scan, folder, NULL, NULL);
  g_array_sort(scan.files, newest_first);
  guint64 total = cache->store->length;
  if (total > mosaic_cache_limit())
    g_unlink(cache->store->path);
  for (guint i = 0; i < scan.files->len; i++) {
    const MosaicFile *file = &g_array_index(scan.files, MosaicFile, i);
    gboolean can_be_dropped = g_str_has_suffix(file->path, SUFFIX) || g_str_has_suffix(file->path, MOSAIC_MEMO_SUFFIX);
    if (!can_be_dropped || strcmp(file->path, cache->store->path) == 0)
      continue;
    total += file->stamp.size;
    if (total > mosaic_cache_limit())
      g_unlink(file->path);
  }
}

void mosaic_cache_tidy(MosaicCache *cache, MosaicTask *task) {
  if (!cache->is_ours)
    return;
  drop_stale_entries(cache, task);
  if (cache->store->length == 0)
    g_unlink(cache->store->path);
  if (cache->added->len > 0 || cache->is_full)
    drop_old_caches(cache);
}
