#include "render/tile-cache.h"

/* What an entry takes beside its pixels, which matters when tiles are tiny. */
enum { ENTRY_BYTES = 256 };

typedef struct {
  MosaicTileKey key;
  MosaicPicture *picture; /* NULL while a thread is drawing it */
  GList link;
} Entry;

struct MosaicTileCache {
  MosaicLibrary *library;
  gsize bytes, most_bytes;
  pthread_mutex_t lock;
  pthread_cond_t drawn;
  GHashTable *entries;
  GQueue by_use;          /* the finished entries, the latest first */
  MosaicTileShelf *shelf; /* or NULL */
};

static void free_entry(gpointer data) {
  Entry *entry = data;
  g_clear_pointer(&entry->picture, mosaic_picture_unref);
  g_free(entry);
}

MosaicTileCache *mosaic_tile_cache_new(MosaicLibrary *library, gsize most_bytes) {
  MosaicTileCache *cache = g_atomic_rc_box_new0(MosaicTileCache);
  cache->library = mosaic_library_ref(library);
  cache->most_bytes = most_bytes;
  pthread_mutex_init(&cache->lock, NULL);
  pthread_cond_init(&cache->drawn, NULL);
  cache->entries = g_hash_table_new_full(mosaic_tile_key_hash, mosaic_tile_key_equal, NULL, free_entry);
  return cache;
}

MosaicTileCache *mosaic_tile_cache_ref(MosaicTileCache *cache) {
  return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(gpointer data) {
  MosaicTileCache *cache = data;
  g_hash_table_unref(cache->entries);
  g_clear_pointer(&cache->shelf, mosaic_tile_shelf_unref);
  pthread_cond_destroy(&cache->drawn);
  pthread_mutex_destroy(&cache->lock);
  mosaic_library_unref(cache->library);
}

void mosaic_tile_cache_unref(MosaicTileCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

static void keep(MosaicTileCache *cache, Entry *entry, MosaicPicture *picture) {
  entry->picture = mosaic_picture_ref(picture);
  g_queue_push_head_link(&cache->by_use, &entry->link);
  cache->bytes += mosaic_picture_bytes(picture) + ENTRY_BYTES;
  while (cache->bytes > cache->most_bytes && cache->by_use.length > 1) {
    Entry *oldest = g_queue_pop_tail_link(&cache->by_use)->data;
    cache->bytes -= mosaic_picture_bytes(oldest->picture) + ENTRY_BYTES;
    g_hash_table_remove(cache->entries, &oldest->key);
  }
}

/* The lock is held before and after, but not while the photo is drawn. */
static MosaicPicture *draw(MosaicTileCache *cache, MosaicTileKey key, MosaicTask *task, GError **error) {
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){.key = key, .link.data = entry};
  g_hash_table_insert(cache->entries, &entry->key, entry);
  g_autoptr(MosaicTileShelf) shelf = cache->shelf ? mosaic_tile_shelf_ref(cache->shelf) : NULL;
  pthread_mutex_unlock(&cache->lock);

  MosaicPicture *picture = shelf ? mosaic_tile_shelf_get(shelf, key) : NULL;
  if (!picture && key.is_mask)
    picture = mosaic_library_draw_mask(cache->library, key.photo, key.crop, key.width, key.height, task, error);
  else if (!picture)
    picture = mosaic_library_draw(cache->library, key.photo, key.crop, key.width, key.height, task, error);

  pthread_mutex_lock(&cache->lock);
  if (picture)
    keep(cache, entry, picture);
  else
    g_hash_table_remove(cache->entries, &key);
  pthread_cond_broadcast(&cache->drawn);
  return picture;
}

MosaicPicture *mosaic_tile_cache_get(MosaicTileCache *cache, MosaicTileKey key, MosaicTask *task, GError **error) {
  pthread_mutex_lock(&cache->lock);
  Entry *entry;
  while ((entry = g_hash_table_lookup(cache->entries, &key)) && !entry->picture)
    pthread_cond_wait(&cache->drawn, &cache->lock);
  if (entry) {
    g_queue_unlink(&cache->by_use, &entry->link);
    g_queue_push_head_link(&cache->by_use, &entry->link);
  }
  MosaicPicture *picture = entry ? mosaic_picture_ref(entry->picture) : draw(cache, key, task, error);
  pthread_mutex_unlock(&cache->lock);
  return picture;
}

/* It takes over the shelf. */
static void replace_shelf(MosaicTileCache *cache, MosaicTileShelf *shelf) {
  pthread_mutex_lock(&cache->lock);
  MosaicTileShelf *earlier = cache->shelf;
  cache->shelf = shelf;
  pthread_mutex_unlock(&cache->lock);
  g_clear_pointer(&earlier, mosaic_tile_shelf_unref);
}

gboolean mosaic_tile_cache_read_ahead(MosaicTileCache *cache, const GArray *keys, MosaicTask *task, GError **error) {
  MosaicTileShelf *shelf = mosaic_tile_shelf_new(cache->library, keys, cache->most_bytes / 4, task, error);
  if (shelf)
    replace_shelf(cache, shelf);
  return shelf != NULL;
}

void mosaic_tile_cache_forget_read_ahead(MosaicTileCache *cache) {
  replace_shelf(cache, NULL);
}
