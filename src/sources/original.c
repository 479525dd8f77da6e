#include "sources/original.h"

#include "sources/archive.h"
#include "sources/sidecar.h"
#include "sources/sniff.h"
#include "sources/video.h"

static MosaicListing *listing_of(const MosaicLocation *location, MosaicTask *task) {
  return mosaic_archive_open(location->file, location->status.stamp, FALSE, task);
}

static MosaicSkipCause read_member(const MosaicLocation *location, MosaicTask *task, GBytes **bytes) {
  g_autoptr(MosaicListing) listing = listing_of(location, task);
  const MosaicMember *member = listing ? mosaic_listing_find(listing, location->inside) : NULL;
  return member ? mosaic_archive_read(listing, member, task, bytes) : MOSAIC_SKIP_UNREADABLE;
}

MosaicSkipCause mosaic_original_open(const char *path, MosaicTask *task, MosaicStore **file) {
  g_auto(MosaicLocation) location = {0};
  if (!mosaic_path_resolve(path, &location))
    return MOSAIC_SKIP_UNREADABLE;
  if (location.status.type != MOSAIC_ENTRY_FILE)
    return MOSAIC_SKIP_SPECIAL;
  if (!location.inside) {
    *file = mosaic_store_open(path);
    return *file ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_UNREADABLE;
  }
  g_autoptr(GBytes) bytes = NULL;
  MosaicSkipCause cause = mosaic_sniff_file(location.file) == MOSAIC_SKIP_VIDEO
                              ? mosaic_video_read_still(&location, task, &bytes)
                              : read_member(&location, task, &bytes);
  if (cause)
    return cause;
  *file = mosaic_store_new_in_memory(bytes, path);
  return *file ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_NO_MEMORY;
}

gboolean mosaic_hash_file(const char *path, MosaicTask *task, guint64 *hash) {
  g_autoptr(MosaicStore) file = NULL;
  return !mosaic_original_open(path, task, &file) && mosaic_store_hash(file, 0, file->length, task, hash);
}

gboolean mosaic_original_stamp(const char *path, MosaicStamp *stamp) {
  g_auto(MosaicLocation) location = {0};
  if (!mosaic_path_resolve(path, &location))
    return FALSE;
  *stamp = location.status.stamp;
  if (!location.inside)
    *stamp = mosaic_stamp_with_sidecar(*stamp, path);
  return TRUE;
}

typedef struct {
  guint archive, member; /* the first is 0 outside compressed archives */
  guint item;
} Turn;

static int by_turn(gconstpointer first, gconstpointer second) {
  const Turn *one = first, *other = second;
  if (one->archive != other->archive)
    return one->archive < other->archive ? -1 : 1;
  return (one->member > other->member) - (one->member < other->member);
}

/* `numbers` has one for each archive so far. */
static Turn turn_of(const char *path, GHashTable *numbers, MosaicTask *task) {
  g_auto(MosaicLocation) location = {0};
  if (!path || !mosaic_path_resolve(path, &location) || !location.inside || !mosaic_is_archive_name(location.file))
    return (Turn){0};
  g_autoptr(MosaicListing) listing = listing_of(&location, task);
  const MosaicMember *member = listing ? mosaic_listing_find(listing, location.inside) : NULL;
  if (!member || (member->kind != MOSAIC_ARCHIVE_COMPRESSED_TAR && member->parent < 0))
    return (Turn){0};
  if (!g_hash_table_contains(numbers, listing))
    g_hash_table_insert(numbers, listing, GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
  return (Turn){.archive = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, listing)),
                .member = member - mosaic_listing_member(listing, 0)};
}

void mosaic_sort_for_reading(GArray *items, const char *(*path_of)(gconstpointer item, gconstpointer data),
                             gconstpointer data, MosaicTask *task) {
  gsize size = g_array_get_element_size(items);
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
  for (guint i = 0; i < items->len; i++) {
    Turn turn = turn_of(path_of(items->data + i * size, data), numbers, task);
    turn.item = i;
    g_array_append_val(turns, turn);
  }
  g_array_sort(turns, by_turn);
  g_autofree char *before = g_memdup2(items->data, items->len * size);
  for (guint i = 0; i < items->len; i++)
    memcpy(items->data + i * size, before + g_array_index(turns, Turn, i).item * size, size);
}
