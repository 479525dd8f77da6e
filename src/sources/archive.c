#include "sources/archive.h"

#include "platform/memory.h"

/* A compressed tar can only be read forward, so a cursor stays where it is for the next request. Threads ask in nearly
 * the archive's order, and one that comes a little late finds its member among those that were passed last. */
enum { MOST_CURSORS = 3, MOST_PASSED = 512, PASSED_BYTES = 256 << 20 };

typedef struct {
  MosaicListing *listing;
  int parent;
  MosaicArchiveReader *reader;
  int next; /* no member before this one is still ahead */
} Cursor;

typedef struct {
  MosaicListing *listing;
  const MosaicMember *member;
  GBytes *bytes;
} Passed;

static pthread_mutex_t listings_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *listings; /* by path */

/* Each queue has the latest first. */
static pthread_mutex_t cursors_lock = PTHREAD_MUTEX_INITIALIZER;
static GQueue cursors, passed;
static gint64 passed_bytes;

MosaicListing *mosaic_archive_open(const char *path, MosaicStamp stamp, gboolean shows_progress, MosaicTask *task) {
  pthread_mutex_lock(&listings_lock);
  if (!listings)
    listings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)mosaic_listing_unref);
  MosaicListing *listing = g_hash_table_lookup(listings, path);
  if (!listing || !mosaic_stamp_equal(listing->stamp, stamp)) {
    listing = mosaic_listing_get(path, stamp, shows_progress, task);
    if (listing)
      g_hash_table_replace(listings, listing->path, listing);
  }
  if (listing)
    mosaic_listing_ref(listing);
  pthread_mutex_unlock(&listings_lock);
  return listing;
}

static void free_cursor(gpointer data) {
  Cursor *cursor = data;
  mosaic_listing_unref(cursor->listing);
  mosaic_archive_reader_free(cursor->reader);
  g_free(cursor);
}

static void forget_oldest_passed(void) {
  g_autofree Passed *oldest = g_queue_pop_tail(&passed);
  passed_bytes -= (gint64)g_bytes_get_size(oldest->bytes);
  mosaic_listing_unref(oldest->listing);
  g_bytes_unref(oldest->bytes);
}

void mosaic_archives_rest(void) {
  pthread_mutex_lock(&cursors_lock);
  g_queue_clear_full(&cursors, free_cursor);
  while (passed.length > 0)
    forget_oldest_passed();
  pthread_mutex_unlock(&cursors_lock);
}

static void keep_passed(MosaicListing *listing, const MosaicMember *member, GBytes *bytes) {
  /* Four members for each thread, at 4 MB a photo. */
  gint64 budget = MIN(mosaic_memory_budget(PASSED_BYTES), (gint64)(mosaic_task_threads(NULL) + 1) << 24);
  Passed *kept = g_new(Passed, 1);
  *kept = (Passed){mosaic_listing_ref(listing), member, g_bytes_ref(bytes)};
  g_queue_push_head(&passed, kept);
  passed_bytes += (gint64)g_bytes_get_size(bytes);
  while (passed.length > MOST_PASSED || (passed.length > 2 && passed_bytes > budget))
    forget_oldest_passed();
}

static GBytes *find_passed(const MosaicMember *member) {
  for (const GList *link = passed.head; link; link = link->next)
    if (((Passed *)link->data)->member == member)
      return g_bytes_ref(((Passed *)link->data)->bytes);
  return NULL;
}

/* Asking for a byte too many makes libarchive reach the checksum. */
static GBytes *read_entry(MosaicArchiveReader *reader, const MosaicMember *member) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  gboolean is_whole = mosaic_archive_reader_read(reader, bytes, member->size + 1) && bytes->len == member->size;
  return is_whole ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

static gboolean advance_to(MosaicArchiveReader *reader, const MosaicMember *member, MosaicTask *task) {
  MosaicArchiveEntry entry;
  while (mosaic_archive_reader_next(reader, &entry, task))
    if (entry.data >= member->data)
      return entry.data == member->data;
  return FALSE;
}

static GBytes *read_in_place(MosaicPacked packed, const MosaicMember *member, MosaicTask *task) {
  g_autoptr(MosaicArchiveReader) near = mosaic_archive_reader_open_at(packed, member->kind, member->start);
  GBytes *bytes = near && advance_to(near, member, task) ? read_entry(near, member) : NULL;
  if (bytes || member->kind != MOSAIC_ARCHIVE_ZIP)
    return bytes;
  /* Some zips make sense only with their directory. */
  g_autoptr(MosaicArchiveReader) thorough = mosaic_archive_reader_open(packed);
  return thorough && advance_to(thorough, member, task) ? read_entry(thorough, member) : NULL;
}

static Cursor *take_cursor(MosaicListing *listing, MosaicPacked packed, int parent, int wanted) {
  for (GList *link = cursors.head; link; link = link->next) {
    Cursor *cursor = link->data;
    if (cursor->listing == listing && cursor->parent == parent && cursor->next <= wanted) {
      g_queue_delete_link(&cursors, link);
      return cursor;
    }
  }
  MosaicArchiveReader *reader = mosaic_archive_reader_open(packed);
  return reader ? g_memdup2(&(Cursor){mosaic_listing_ref(listing), parent, reader, parent + 1}, sizeof(Cursor)) : NULL;
}

static GBytes *read_forward(MosaicListing *listing, MosaicPacked packed, const MosaicMember *wanted, MosaicTask *task) {
  int last = (int)(wanted - mosaic_listing_member(listing, 0));
  Cursor *cursor = take_cursor(listing, packed, wanted->parent, last);
  if (!cursor)
    return NULL;
  GBytes *bytes = NULL;
  for (int index = MAX(cursor->next, last - MOST_PASSED); index <= last; index++) {
    const MosaicMember *member = mosaic_listing_member(listing, index);
    if (member != wanted &&
        (member->parent != wanted->parent || member->cause || mosaic_member_size_fault(member->size)))
      continue;
    g_clear_pointer(&bytes, g_bytes_unref);
    bytes = advance_to(cursor->reader, member, task) ? read_entry(cursor->reader, member) : NULL;
    if (!bytes) {
      free_cursor(cursor);
      return NULL;
    }
    keep_passed(listing, member, bytes);
  }
  cursor->next = last + 1;
  g_queue_push_head(&cursors, cursor);
  if (cursors.length > MOST_CURSORS)
    free_cursor(g_queue_pop_tail(&cursors));
  return bytes;
}

/* With the cursors' lock. An archive in an archive is kept like a passed member, since its own are asked for next. */
static GBytes *read_in_turn(MosaicListing *listing, MosaicStore *file, const MosaicMember *member, MosaicTask *task) {
  GBytes *bytes = find_passed(member);
  if (bytes)
    return bytes;
  g_autoptr(GBytes) parent = NULL;
  if (member->parent >= 0) {
    parent = read_in_turn(listing, file, mosaic_listing_member(listing, member->parent), task);
    if (!parent)
      return NULL;
  }
  MosaicPacked packed = {file, parent};
  if (member->kind == MOSAIC_ARCHIVE_COMPRESSED_TAR)
    return read_forward(listing, packed, member, task);
  bytes = read_in_place(packed, member, task);
  if (bytes && member->is_opened)
    keep_passed(listing, member, bytes);
  return bytes;
}

MosaicSkipCause mosaic_archive_read(MosaicListing *listing, const MosaicMember *member, MosaicTask *task,
                                    GBytes **bytes) {
  MosaicSkipCause cause = mosaic_member_size_fault(member->size);
  if (cause)
    return cause;
  g_autoptr(MosaicStore) file = mosaic_store_open(listing->path);
  if (!file)
    return MOSAIC_SKIP_UNREADABLE;
  if (member->parent < 0 && member->kind != MOSAIC_ARCHIVE_COMPRESSED_TAR) {
    *bytes = read_in_place((MosaicPacked){.file = file}, member, task);
  } else {
    pthread_mutex_lock(&cursors_lock);
    *bytes = read_in_turn(listing, file, member, task);
    pthread_mutex_unlock(&cursors_lock);
  }
  return *bytes ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
}
