/* An open file that photos' pictures are read from when they are needed. It is read, never mapped: so it takes no
 * resident memory, and a file that is cut short meanwhile gives an error and not a crash. */
#pragma once

#include "base/task.h"

/* Counted, and safe to use from any thread. */
typedef struct {
  int descriptor;
  char *path;
  gboolean is_cache; /* what it holds can be made again from the originals */
  _Atomic guint64 length;
} MosaicStore;

/* Takes over the descriptor. */
MosaicStore *mosaic_store_new(int descriptor, const char *path);
/* For reading. NULL leaves errno set. */
MosaicStore *mosaic_store_open(const char *path);
/* A file with no name, in the temporary folder. */
MosaicStore *mosaic_store_new_scratch(GError **error);
/* One that stays in memory, or NULL. */
MosaicStore *mosaic_store_new_in_memory(GBytes *contents, const char *path);
MosaicStore *mosaic_store_ref(MosaicStore *store);
void mosaic_store_unref(MosaicStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicStore, mosaic_store_unref)

/* FALSE or NULL unless all of the bytes are there. */
gboolean mosaic_store_read_into(const MosaicStore *store, guint64 offset, gsize length, void *bytes);
GBytes *mosaic_store_read(const MosaicStore *store, guint64 offset, guint64 length);

/* The bytes' XXH3. FALSE if they cannot be read, or if the task is cancelled. */
gboolean mosaic_store_hash(const MosaicStore *store, guint64 offset, guint64 length, MosaicTask *task, guint64 *hash);

/* Writes at the end, and says where that was. */
gboolean mosaic_store_append(MosaicStore *store, const void *bytes, gsize length, guint64 *offset, GError **error);

/* Sets the error for a file that could not be read because of the errno `cause`, and returns FALSE. */
gboolean mosaic_fail_to_read(const char *path, int cause, GError **error);
