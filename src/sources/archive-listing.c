#include "sources/archive-listing.h"

#include "base/limits.h"
#include "config.h"
#include "mosaic/i18n.h"
#include "platform/memory.h"
#include "sources/memo.h"
#include "sources/sniff.h"

/* The number rises when a memo's layout changes, or what it would say. */
#define MEMO_KIND "archive 1"

/* The names of all members together, over the limit on their number. */
enum { NAME_BYTES_A_MEMBER = 256 };

typedef struct {
  MosaicListing *listing;
  MosaicTask *task;
  gboolean shows_progress;
  guint64 unpacked, most_unpacked, entries, name_bytes, progress;
  gboolean lacked_memory;
} Pass;

static MosaicListing *listing_new(const char *path, MosaicStamp stamp) {
  MosaicListing *listing = g_atomic_rc_box_new0(MosaicListing);
  listing->path = g_strdup(path);
  listing->stamp = stamp;
  listing->members = g_array_new(FALSE, FALSE, sizeof(MosaicMember));
  listing->names = g_string_chunk_new(1 << 14);
  return listing;
}

MosaicListing *mosaic_listing_ref(MosaicListing *listing) {
  return g_atomic_rc_box_acquire(listing);
}

static void clear_listing(gpointer data) {
  MosaicListing *listing = data;
  g_free(listing->path);
  g_array_unref(listing->members);
  g_string_chunk_free(listing->names);
  g_clear_pointer(&listing->by_name, g_hash_table_unref);
}

void mosaic_listing_unref(MosaicListing *listing) {
  g_atomic_rc_box_release_full(listing, clear_listing);
}

/* The index is made on demand: opening a library whose photos are all cached needs none. */
const MosaicMember *mosaic_listing_find(MosaicListing *listing, const char *name) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (!listing->by_name)
    listing->by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = g_hash_table_size(listing->by_name); i < listing->members->len; i++)
    g_hash_table_insert(listing->by_name, (char *)mosaic_listing_member(listing, (int)i)->name,
                        GUINT_TO_POINTER(i + 1));
  int index = GPOINTER_TO_INT(g_hash_table_lookup(listing->by_name, name)) - 1;
  pthread_mutex_unlock(&lock);
  return index >= 0 ? mosaic_listing_member(listing, index) : NULL;
}

MosaicSkipCause mosaic_member_size_fault(guint64 size) {
  if (size > MOSAIC_MAX_MEMBER_BYTES)
    return MOSAIC_SKIP_ARCHIVE_LIMIT;
  return size > mosaic_memory_limit() / 8 ? MOSAIC_SKIP_NO_MEMORY : MOSAIC_SKIP_NONE;
}

/* "/a/./b" becomes "a/b", and "../c" "__/c". A name that is taken gets a number before its suffix. */
static const char *tame_name(MosaicListing *listing, int parent, const char *given) {
  g_autoptr(GString) name = g_string_new(parent < 0 ? "" : mosaic_listing_member(listing, parent)->name);
  gsize start = name->len;
  g_autofree char *short_enough = g_strndup(given, MOSAIC_MAX_NAME_BYTES / MOSAIC_MAX_ARCHIVE_NESTING / 2);
  g_auto(GStrv) parts = g_strsplit(mosaic_use_slashes(short_enough), "/", -1);
  for (char **part = parts; *part; part++)
    if (**part && !g_str_equal(*part, "."))
      g_string_append_printf(name, "%s%s", name->len ? "/" : "", g_str_equal(*part, "..") ? "__" : *part);
  if (name->len == start)
    g_string_append(name, name->len ? "/_" : "_");
  while (mosaic_listing_find(listing, name->str)) {
    g_autofree char *number = g_strdup_printf("~%u", listing->members->len);
    g_string_insert(name, mosaic_suffix_of(name->str) - name->str, number);
  }
  return g_string_chunk_insert(listing->names, name->str);
}

static gboolean is_within_limits(Pass *pass) {
  if (pass->entries > MOSAIC_MAX_ARCHIVE_MEMBERS || pass->unpacked > pass->most_unpacked ||
      pass->name_bytes > (guint64)NAME_BYTES_A_MEMBER * MOSAIC_MAX_ARCHIVE_MEMBERS)
    pass->listing->cause = MOSAIC_SKIP_ARCHIVE_LIMIT;
  return pass->listing->cause != MOSAIC_SKIP_ARCHIVE_LIMIT;
}

static void count_unpacked(Pass *pass, guint64 bytes) {
  pass->unpacked += MIN(bytes, pass->most_unpacked + 1);
}

/* Only a zip that has lost its directory leaves a member's size to be found so. `bytes` keeps what memory can hold. */
static gboolean read_to_its_end(Pass *pass, MosaicArchiveReader *reader, GByteArray *bytes, MosaicMember *member) {
  enum { STEP = 1 << 20 };
  g_autoptr(GByteArray) piece = g_byte_array_new();
  for (member->size = bytes->len; is_within_limits(pass); g_byte_array_set_size(piece, 0)) {
    if (!mosaic_archive_reader_read(reader, piece, STEP))
      return FALSE;
    if (piece->len == 0)
      return TRUE;
    member->size += piece->len;
    count_unpacked(pass, piece->len);
    if (!mosaic_member_size_fault(member->size))
      g_byte_array_append(bytes, piece->data, piece->len);
  }
  return FALSE;
}

static MosaicSkipCause sniff_member(const GByteArray *bytes, const char *name) {
  guint8 head[MOSAIC_SNIFF_BYTES] = {0};
  MosaicFormat format;
  if (bytes->len == 0)
    return MOSAIC_SKIP_EMPTY;
  memcpy(head, bytes->data, MIN(bytes->len, sizeof head));
  return mosaic_sniff(head, name, &format);
}

static MosaicSkipCause list_members(Pass *pass, MosaicPacked packed, int parent, int depth);

/* Gives the member's cause. An archive's members are appended, which moves the others. */
static MosaicSkipCause examine(Pass *pass, MosaicArchiveReader *reader, gboolean knows_size, int depth) {
  int index = (int)pass->listing->members->len - 1;
  MosaicMember *member = mosaic_listing_member(pass->listing, index);
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  if (!mosaic_archive_reader_read(reader, bytes, MOSAIC_SNIFF_BYTES) ||
      (!knows_size && !read_to_its_end(pass, reader, bytes, member)))
    return MOSAIC_SKIP_DAMAGED;
  MosaicSkipCause cause = sniff_member(bytes, member->name);
  if (!cause && member->size > MOSAIC_MAX_MEMBER_BYTES)
    return MOSAIC_SKIP_ARCHIVE_LIMIT;
  gboolean is_archive = mosaic_is_archive_name(member->name);
  if (cause != MOSAIC_SKIP_NOT_A_PICTURE || !(is_archive || mosaic_may_be_note(member->name, member->size)))
    return cause;

  cause = is_archive && depth == MOSAIC_MAX_ARCHIVE_NESTING ? MOSAIC_SKIP_ARCHIVE_LIMIT
                                                            : mosaic_member_size_fault(member->size);
  pass->lacked_memory |= cause == MOSAIC_SKIP_NO_MEMORY;
  if (cause)
    return cause;
  if (!mosaic_archive_reader_read(reader, bytes, member->size))
    return MOSAIC_SKIP_DAMAGED;
  g_autoptr(GBytes) contents = g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
  if (!is_archive) {
    member->note = mosaic_note_parse(member->name, contents);
    return MOSAIC_SKIP_NOT_A_PICTURE;
  }
  member->is_opened = TRUE;
  return list_members(pass, (MosaicPacked){.bytes = contents}, index, depth + 1);
}

static void show_progress(Pass *pass, const MosaicArchiveReader *reader) {
  guint64 reached = mosaic_archive_reader_progress(reader);
  if (pass->shows_progress && reached > pass->progress) {
    mosaic_task_advance(pass->task, (gint64)((reached >> 20) - (pass->progress >> 20)));
    pass->progress = reached;
  }
}

static MosaicSkipCause list_members(Pass *pass, MosaicPacked packed, int parent, int depth) {
  MosaicListing *listing = pass->listing;
  g_autoptr(MosaicArchiveReader) reader = mosaic_archive_reader_open(packed);
  MosaicArchiveEntry entry;
  while (reader && is_within_limits(pass) && mosaic_archive_reader_next(reader, &entry, pass->task)) {
    pass->entries++;
    count_unpacked(pass, MAX(entry.size, 0));
    if (entry.is_folder || !is_within_limits(pass))
      continue;
    MosaicMember member = {.name = tame_name(listing, parent, entry.name),
                           .parent = parent,
                           .kind = mosaic_archive_reader_kind(reader),
                           .start = entry.start,
                           .data = entry.data,
                           .size = MAX(entry.size, 0)};
    pass->name_bytes += strlen(member.name);
    int index = (int)listing->members->len;
    g_array_append_val(listing->members, member);
    MosaicSkipCause cause = entry.cause ? entry.cause : examine(pass, reader, entry.size >= 0, depth);
    mosaic_listing_member(listing, index)->cause = cause;
    if (parent < 0)
      show_progress(pass, reader);
  }
  return reader ? mosaic_archive_reader_fault(reader) : MOSAIC_SKIP_DAMAGED;
}

static void remember(const MosaicListing *listing) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  mosaic_write_u8(bytes, listing->cause);
  for (guint i = 0; i < listing->members->len; i++) {
    const MosaicMember *member = mosaic_listing_member(listing, (int)i);
    mosaic_write_blob(bytes, member->name, strlen(member->name));
    mosaic_write_u32(bytes, member->parent + 1);
    mosaic_write_u8(bytes, member->kind);
    mosaic_write_u64(bytes, member->start);
    mosaic_write_u64(bytes, member->data);
    mosaic_write_u64(bytes, member->size);
    mosaic_write_u8(bytes, member->cause);
    mosaic_write_u8(bytes, member->is_opened);
    mosaic_note_write(&member->note, bytes);
  }
  mosaic_memo_write(MEMO_KIND, listing->path, listing->stamp, bytes);
}

static MosaicSkipCause read_cause(MosaicReader *reader) {
  MosaicSkipCause cause = mosaic_read_u8(reader);
  reader->failed |= cause >= MOSAIC_SKIP_CAUSE_COUNT;
  return cause;
}

static MosaicListing *recall(const char *path, MosaicStamp stamp) {
  g_autoptr(GBytes) bytes = mosaic_memo_read(MEMO_KIND, path, stamp);
  if (!bytes)
    return NULL;
  g_autoptr(MosaicListing) listing = listing_new(path, stamp);
  MosaicReader reader = mosaic_reader_of(bytes);
  listing->cause = read_cause(&reader);
  while (reader.left > 0 && !reader.failed) {
    gsize length;
    const char *name = (const char *)mosaic_read_blob(&reader, &length);
    guint32 parent = mosaic_read_u32(&reader);
    if (!name || parent > listing->members->len)
      return NULL;
    MosaicMember member = {.name = g_string_chunk_insert_len(listing->names, name, (gssize)length),
                           .parent = (int)parent - 1};
    member.kind = mosaic_read_u8(&reader);
    member.start = mosaic_read_u64(&reader);
    member.data = mosaic_read_u64(&reader);
    member.size = mosaic_read_u64(&reader);
    member.cause = read_cause(&reader);
    member.is_opened = mosaic_read_u8(&reader);
    member.note = mosaic_note_read(&reader);
    g_array_append_val(listing->members, member);
  }
  return reader.failed ? NULL : g_steal_pointer(&listing);
}

MosaicListing *mosaic_listing_get(const char *path, MosaicStamp stamp, gboolean shows_progress, MosaicTask *task) {
  MosaicListing *known = MOSAIC_HAS_LIBARCHIVE ? recall(path, stamp) : NULL;
  if (known)
    return known;
  g_autoptr(MosaicListing) listing = listing_new(path, stamp);
  g_autoptr(MosaicStore) file = mosaic_store_open(path);
  if (!file || !MOSAIC_HAS_LIBARCHIVE) {
    listing->cause = file ? MOSAIC_SKIP_NEEDS_LIBARCHIVE : MOSAIC_SKIP_UNREADABLE;
    return g_steal_pointer(&listing);
  }
  Pass pass = {.listing = listing,
               .task = task,
               .shows_progress = shows_progress,
               .most_unpacked = MAX(MOSAIC_MAX_MEMBER_BYTES, MOSAIC_MAX_UNPACKING * stamp.size)};
  if (shows_progress)
    mosaic_task_begin(task, _("Reading an archive"), (gint64)(stamp.size >> 20));
  MosaicSkipCause cause = list_members(&pass, (MosaicPacked){.file = file}, -1, 1);
  if (!mosaic_task_continues(task, NULL))
    return NULL;
  if (is_within_limits(&pass)) {
    listing->cause = cause;
  } else {
    g_array_set_size(listing->members, 0);
    g_clear_pointer(&listing->by_name, g_hash_table_unref);
  }
  /* Its drive may only have gone away for a while. */
  gboolean is_certain = !listing->cause || (listing->cause != MOSAIC_SKIP_UNREADABLE && pass.entries > 0);
  if (is_certain && !pass.lacked_memory)
    remember(listing);
  return g_steal_pointer(&listing);
}
