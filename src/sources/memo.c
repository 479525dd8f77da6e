#include "sources/memo.h"

#include "sources/state.h"

#include <glib/gstdio.h>
#include <utime.h>

enum { DEFAULT_LIMIT_MEGABYTES = 8000 };

guint64 mosaic_cache_limit(void) {
  const char *text = g_getenv("MOSAIC_CACHE_LIMIT");
  guint64 megabytes = DEFAULT_LIMIT_MEGABYTES;
  if (text)
    g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &megabytes, NULL);
  return megabytes * 1000000;
}

static char *file_for(const char *kind, const char *path) {
  g_autofree char *key = g_strconcat(kind, " ", path, NULL);
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, key, -1);
  return g_strconcat(g_get_user_cache_dir(), "/mosaic/", hash, MOSAIC_MEMO_SUFFIX, NULL);
}

GBytes *mosaic_memo_read(const char *kind, const char *path, MosaicStamp stamp) {
  g_autofree char *file = file_for(kind, path);
  g_autoptr(GBytes) bytes = mosaic_state_read(file);
  if (!bytes)
    return NULL;
  MosaicReader reader = mosaic_reader_of(bytes);
  if (!mosaic_stamp_equal(mosaic_stamp_read(&reader), stamp) || reader.failed)
    return NULL;
  g_utime(file, NULL); /* marks it as recently used */
  return g_bytes_new_from_bytes(bytes, g_bytes_get_size(bytes) - reader.left, reader.left);
}

void mosaic_memo_write(const char *kind, const char *path, MosaicStamp stamp, const GByteArray *bytes) {
  g_autofree char *file = file_for(kind, path);
  g_autoptr(GByteArray) stamped = g_byte_array_new();
  mosaic_stamp_write(stamp, stamped);
  g_byte_array_append(stamped, bytes->data, bytes->len);
  if (stamped->len <= mosaic_cache_limit())
    mosaic_state_write(file, stamped, NULL);
}
