#include "render/tile-shelf.h"

#include "base/parallel.h"
#include "mosaic/i18n.h"
#include "platform/files.h"
#include "sources/store.h"

#include <stdatomic.h>

typedef struct {
  MosaicTileKey key;
  MosaicPicture *picture; /* or NULL */
  gboolean is_in_file;
  guint64 offset;
} Tile;

struct MosaicTileShelf {
  GHashTable *tiles;
  MosaicStore *file; /* or NULL */
};

typedef struct {
  MosaicTileShelf *shelf;
  MosaicLibrary *library;
  GArray *photos;       /* in the order of reading */
  GHashTable *by_photo; /* a GPtrArray of its tiles */
  _Atomic gint64 room_in_memory, room_on_disk;
  MosaicTask *task;
} Filling;

guint mosaic_tile_key_hash(gconstpointer key) {
  const MosaicTileKey *own = key;
  guint corner = (guint)(1024 * own->crop.x) * 1024 + (guint)(1024 * own->crop.y);
  return ((guint)own->photo * 2654435761U + corner) * 2246822519U + own->width * 40503U + own->height;
}

gboolean mosaic_tile_key_equal(gconstpointer key, gconstpointer other) {
  const MosaicTileKey *a = key, *b = other;
  return a->photo == b->photo && a->is_mask == b->is_mask && a->width == b->width && a->height == b->height &&
         mosaic_area_equal(a->crop, b->crop);
}

static MosaicDrawRequest request_for(MosaicTileKey key) {
  return (MosaicDrawRequest){key.crop, key.width, key.height, key.is_mask};
}

static void free_tile(gpointer data) {
  Tile *tile = data;
  g_clear_pointer(&tile->picture, mosaic_picture_unref);
  g_free(tile);
}

static gboolean take_room(_Atomic gint64 *room, gsize bytes) {
  return atomic_fetch_sub(room, (gint64)bytes) >= (gint64)bytes;
}

typedef struct {
  Filling *filling;
  GPtrArray *tiles;
} Batch;

static void shelve(int index, MosaicPicture *picture, gpointer data) {
  const Batch *batch = data;
  Filling *filling = batch->filling;
  Tile *tile = batch->tiles->pdata[index];
  gsize bytes = mosaic_picture_bytes(picture);
  if (take_room(&filling->room_in_memory, bytes))
    tile->picture = mosaic_picture_ref(picture);
  else if (take_room(&filling->room_on_disk, bytes))
    tile->is_in_file = mosaic_store_append(filling->shelf->file, picture->pixels, bytes, &tile->offset, NULL);
}

static gboolean read_photo(gint64 index, int worker, gpointer data, GError **error) {
  Filling *filling = data;
  int photo = g_array_index(filling->photos, int, index);
  Batch batch = {filling, g_hash_table_lookup(filling->by_photo, GINT_TO_POINTER(photo))};
  g_autofree MosaicDrawRequest *requests = g_new(MosaicDrawRequest, batch.tiles->len);
  for (guint i = 0; i < batch.tiles->len; i++)
    requests[i] = request_for(((Tile *)batch.tiles->pdata[i])->key);
  if (filling->room_in_memory > 0 || filling->room_on_disk > 0)
    mosaic_library_draw_from_original(filling->library, photo, requests, (int)batch.tiles->len, shelve, &batch,
                                      filling->task);
  mosaic_task_advance(filling->task, 1);
  return mosaic_task_continues(filling->task, error);
}

/* Half of what is free, since the output may be on the same disk. */
static gint64 room_in(const MosaicStore *file) {
  return file ? (gint64)(mosaic_room_for_scratch() / 2) : 0;
}

static void list_tile(Filling *filling, MosaicTileKey key) {
  if (g_hash_table_contains(filling->shelf->tiles, &key) ||
      !mosaic_library_needs_original(filling->library, key.photo, request_for(key)))
    return;
  Tile *tile = g_memdup2(&(Tile){.key = key}, sizeof(Tile));
  g_hash_table_add(filling->shelf->tiles, tile);
  gpointer photo = GINT_TO_POINTER(key.photo);
  if (!g_hash_table_contains(filling->by_photo, photo)) {
    g_hash_table_insert(filling->by_photo, photo, g_ptr_array_new());
    g_array_append_val(filling->photos, key.photo);
  }
  g_ptr_array_add(g_hash_table_lookup(filling->by_photo, photo), tile);
}

MosaicTileShelf *mosaic_tile_shelf_new(MosaicLibrary *library, const GArray *keys, gsize most_bytes, MosaicTask *task,
                                       GError **error) {
  g_autoptr(MosaicTileShelf) shelf = g_atomic_rc_box_new0(MosaicTileShelf);
  shelf->tiles = g_hash_table_new_full(mosaic_tile_key_hash, mosaic_tile_key_equal, free_tile, NULL);
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GHashTable) by_photo = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  Filling filling = {shelf, library, photos, by_photo, (gint64)most_bytes, 0, task};
  for (guint i = 0; i < keys->len; i++)
    list_tile(&filling, g_array_index(keys, MosaicTileKey, i));
  if (photos->len == 0)
    return g_steal_pointer(&shelf);
  shelf->file = mosaic_store_new_scratch(NULL);
  filling.room_on_disk = room_in(shelf->file);
  return mosaic_library_for_originals(library, photos, _("Reading the originals"), read_photo, &filling, task, error)
             ? g_steal_pointer(&shelf)
             : NULL;
}

MosaicTileShelf *mosaic_tile_shelf_ref(MosaicTileShelf *shelf) {
  return g_atomic_rc_box_acquire(shelf);
}

static void clear_shelf(gpointer data) {
  MosaicTileShelf *shelf = data;
  g_hash_table_unref(shelf->tiles);
  g_clear_pointer(&shelf->file, mosaic_store_unref);
}

void mosaic_tile_shelf_unref(MosaicTileShelf *shelf) {
  g_atomic_rc_box_release_full(shelf, clear_shelf);
}

MosaicPicture *mosaic_tile_shelf_get(const MosaicTileShelf *shelf, MosaicTileKey key) {
  const Tile *tile = g_hash_table_lookup(shelf->tiles, &key);
  if (!tile || !tile->is_in_file)
    return tile && tile->picture ? mosaic_picture_ref(tile->picture) : NULL;
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(key.width, key.height, 3);
  gboolean is_read = mosaic_store_read_into(shelf->file, tile->offset, mosaic_picture_bytes(picture), picture->pixels);
  return is_read ? g_steal_pointer(&picture) : NULL;
}
