#include "library/mil.h"

#include "base/limits.h"
#include "library/library-private.h"
#include "library/parts.h"
#include "mosaic/i18n.h"

#include <errno.h>

/* A raw picture has its type, rows and columns before its blob. The longest is a BGRA one at the limit. */
enum {
  OLDEST_VERSION = 4,
  RAW_HEAD_BYTES = 12,
  LONGEST_PICTURE = 5 * MOSAIC_MAX_LIBRARY_SIDE * MOSAIC_MAX_LIBRARY_SIDE,
};

static gboolean read_u32_at(const MosaicStore *store, guint64 offset, guint32 *value) {
  guint8 bytes[4];
  MosaicReader reader = {bytes, sizeof bytes, !mosaic_store_read_into(store, offset, sizeof bytes, bytes)};
  *value = mosaic_read_u32(&reader);
  return !reader.failed;
}

gboolean mosaic_is_mil(const char *path) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  g_autoptr(MosaicStore) store = mosaic_store_open(path);
  g_autofree char *lower_case = g_ascii_strdown(path, -1);
  guint32 magic;
  return (store && read_u32_at(store, 0, &magic) && magic == MOSAIC_MIL_MAGIC) || g_str_has_suffix(lower_case, ".mil");
}

char *mosaic_mil_edition(guint64 index_offset, guint32 index_checksum) {
  return g_strdup_printf("%08x-%" G_GINT64_MODIFIER "x", index_checksum, index_offset);
}

gboolean mosaic_mil_fail_as_damaged(const MosaicMil *mil, GError **error) {
  g_autofree char *name = mosaic_printable(mil->store->path);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("The library “%s” is damaged. “mosaic library extract” saves the photos that are whole."), name);
}

gboolean mosaic_mil_fail_as_cut_short(const MosaicMil *mil, GError **error) {
  g_autofree char *name = mosaic_printable(mil->store->path);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("The library “%s” is truncated. Copy it again, or save the photos that are whole with “mosaic "
                       "library extract”."),
                     name);
}

gboolean mosaic_mil_fail_as_unknown(const MosaicMil *mil, guint32 version, GError **error) {
  g_autofree char *name = mosaic_printable(mil->store->path);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("The library “%s” is of version %u, which this Mosaic cannot read. Update Mosaic, or build the "
                       "library again."),
                     name, version);
}

static void clear_entry(gpointer entry) {
  g_free(((MosaicMilEntry *)entry)->name);
}

gboolean mosaic_mil_open(MosaicMil *mil, const char *path, GError **error) {
  mil->store = mosaic_store_open(path);
  if (!mil->store)
    return mosaic_fail_to_read(path, errno, error);
  mil->entries = g_array_new(FALSE, FALSE, sizeof(MosaicMilEntry));
  g_array_set_clear_func(mil->entries, clear_entry);
  mil->end = MOSAIC_MIL_HEADER_BYTES;

  g_autofree char *name = mosaic_printable(path);
  guint32 magic, version;
  if (!read_u32_at(mil->store, 0, &magic) || magic != MOSAIC_MIL_MAGIC)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("“%s” is not a .mil library. Make one with “mosaic library build”."), name);
  if (!read_u32_at(mil->store, 4, &version) || !read_u32_at(mil->store, 8, &mil->side) ||
      !read_u32_at(mil->store, 12, &mil->count))
    return mosaic_mil_fail_as_cut_short(mil, error);
  mil->is_raw = version < MOSAIC_MIL_VERSION;
  return (version >= OLDEST_VERSION && version <= MOSAIC_MIL_VERSION) ||
         mosaic_mil_fail_as_unknown(mil, version, error);
}

static gboolean walk_entry(MosaicMil *mil, GError **error) {
  guint64 blob = mil->end + (mil->is_raw ? RAW_HEAD_BYTES : 0);
  guint32 length, name_length;
  if (!read_u32_at(mil->store, blob, &length) || !read_u32_at(mil->store, blob + 4 + length, &name_length))
    return mosaic_mil_fail_as_cut_short(mil, error);
  guint64 string = blob + 4 + length;
  name_length = name_length == MOSAIC_NO_LENGTH ? 0 : name_length;
  if (length == 0 || length > LONGEST_PICTURE || name_length > 2 * MOSAIC_MAX_NAME_BYTES)
    return mosaic_mil_fail_as_damaged(mil, error);
  g_autoptr(GBytes) name = mosaic_store_read(mil->store, string, 4 + name_length);
  if (!name)
    return mosaic_mil_fail_as_cut_short(mil, error);

  MosaicReader reader = mosaic_reader_of(name);
  guint64 start = mil->is_raw ? mil->end : blob + 4;
  MosaicMilEntry entry = {start, string - start, .name = mosaic_read_string(&reader)};
  if (!entry.name)
    return mosaic_mil_fail_as_damaged(mil, error);
  g_array_append_val(mil->entries, entry);
  mil->end = string + 4 + name_length;
  return TRUE;
}

gboolean mosaic_mil_walk(MosaicMil *mil, MosaicTask *task, GError **error) {
  while (mil->entries->len < MIN(mil->count, MOSAIC_MAX_PHOTOS))
    if (!mosaic_task_continues(task, error) || !walk_entry(mil, error))
      return FALSE;
  return mosaic_check_photo_count(mil->count, mil->store->path, error);
}

void mosaic_mil_clear(MosaicMil *mil) {
  g_clear_pointer(&mil->store, mosaic_store_unref);
  g_clear_pointer(&mil->entries, g_array_unref);
}

MosaicPicture *mosaic_mil_picture(const MosaicMil *mil, const MosaicMilEntry *entry, GBytes **bytes) {
  *bytes = mosaic_store_read(mil->store, entry->offset, entry->length);
  if (!*bytes ||
      (entry->has_checksum && mosaic_checksum(g_bytes_get_data(*bytes, NULL), entry->length) != entry->checksum))
    return NULL;
  return mosaic_payload_decode(*bytes, mil->is_raw);
}
