#include "sources/store.h"

#include "base/output-file.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <stdatomic.h>
#include <unistd.h>

#include <xxhash.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(XXH3_state_t, XXH3_freeState)

MosaicStore *mosaic_store_new(int descriptor, const char *path) {
  MosaicStore *store = g_atomic_rc_box_new0(MosaicStore);
  off_t length = lseek(descriptor, 0, SEEK_END);
  store->descriptor = descriptor;
  store->path = g_strdup(path);
  store->length = MAX(length, 0);
  return store;
}

MosaicStore *mosaic_store_open(const char *path) {
  int descriptor = mosaic_open(path, O_RDONLY, 0);
  return descriptor < 0 ? NULL : mosaic_store_new(descriptor, path);
}

MosaicStore *mosaic_store_new_scratch(GError **error) {
  const char *path = g_get_tmp_dir();
  int descriptor = mosaic_open_scratch();
  if (descriptor < 0)
    descriptor = mosaic_open_in_memory();
  if (descriptor >= 0)
    return mosaic_store_new(descriptor, path);
  mosaic_fail_to_write(path, errno, error);
  return NULL;
}

MosaicStore *mosaic_store_new_in_memory(GBytes *contents, const char *path) {
  int descriptor = mosaic_open_in_memory();
  g_autoptr(MosaicStore) store = descriptor >= 0 ? mosaic_store_new(descriptor, path) : NULL;
  guint64 offset;
  return store &&
                 mosaic_store_append(store, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), &offset, NULL)
             ? g_steal_pointer(&store)
             : NULL;
}

MosaicStore *mosaic_store_ref(MosaicStore *store) {
  return g_atomic_rc_box_acquire(store);
}

static void close_store(gpointer data) {
  MosaicStore *store = data;
  close(store->descriptor);
  g_free(store->path);
}

void mosaic_store_unref(MosaicStore *store) {
  g_atomic_rc_box_release_full(store, close_store);
}

static gboolean holds(const MosaicStore *store, guint64 offset, guint64 length) {
  guint64 available = store->length;
  return offset <= available && length <= available - offset;
}

gboolean mosaic_store_read_into(const MosaicStore *store, guint64 offset, gsize length, void *bytes) {
  if (!holds(store, offset, length))
    return FALSE;
  for (gsize done = 0; done < length;) {
    gssize count = mosaic_read_at(store->descriptor, (char *)bytes + done, length - done, offset + done);
    if (count == 0 || (count < 0 && errno != EINTR))
      return FALSE;
    done += MAX(count, 0);
  }
  return TRUE;
}

GBytes *mosaic_store_read(const MosaicStore *store, guint64 offset, guint64 length) {
  g_autofree void *bytes = holds(store, offset, length) ? g_try_malloc(MAX(length, 1)) : NULL;
  if (!bytes || !mosaic_store_read_into(store, offset, length, bytes))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

gboolean mosaic_store_hash(const MosaicStore *store, guint64 offset, guint64 length, MosaicTask *task, guint64 *hash) {
  /* Its size is the shared library's to know. */
  g_autoptr(XXH3_state_t) state = XXH3_createState();
  if (!state || XXH3_64bits_reset(state) != XXH_OK)
    return FALSE;
  guint8 piece[1 << 16];
  for (guint64 done = 0; done < length; done += sizeof piece) {
    gsize count = MIN(sizeof piece, length - done);
    if (!mosaic_task_continues(task, NULL) || !mosaic_store_read_into(store, offset + done, count, piece))
      return FALSE;
    XXH3_64bits_update(state, piece, count);
  }
  *hash = XXH3_64bits_digest(state);
  return TRUE;
}

gboolean mosaic_store_append(MosaicStore *store, const void *bytes, gsize length, guint64 *offset, GError **error) {
  *offset = atomic_fetch_add(&store->length, length);
  for (gsize done = 0; done < length;) {
    gssize count = mosaic_write_at(store->descriptor, (const char *)bytes + done, length - done, *offset + done);
    if (count < 0 && errno != EINTR)
      return mosaic_fail_to_write(store->path, errno, error);
    done += MAX(count, 0);
  }
  return TRUE;
}

gboolean mosaic_fail_to_read(const char *path, int cause, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("Cannot read “%s”: %s. Check its name and its permissions."), name,
                     g_strerror(cause));
}
