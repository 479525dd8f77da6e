/* The bytes of a photo, wherever its path leads. */
#pragma once

#include "sources/paths.h"
#include "sources/skips.h"
#include "sources/store.h"

/* A member of an archive comes in memory, and so does a video's still, as a PNG. */
MosaicSkipCause mosaic_original_open(const char *path, MosaicTask *task, MosaicStore **file);

gboolean mosaic_hash_file(const char *path, MosaicTask *task, guint64 *hash);

/* FALSE if it is gone. */
gboolean mosaic_original_stamp(const char *path, MosaicStamp *stamp);

/* Sorts `items` so that the members of each archive come together and in its order, in which a compressed tar is
 * quickest to read. The others keep theirs, and come first. `path_of` may give NULL. */
void mosaic_sort_for_reading(GArray *items, const char *(*path_of)(gconstpointer item, gconstpointer data),
                             gconstpointer data, MosaicTask *task);
