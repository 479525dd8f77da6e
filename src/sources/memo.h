/* What took long to learn of a file, kept in the user's cache for as long as that file stays as it is. */
#pragma once

#include "sources/paths.h"

#define MOSAIC_MEMO_SUFFIX ".memo"

/* What all of the cache may hold, in bytes. */
guint64 mosaic_cache_limit(void);

/* `kind` names the layout, with its version. NULL if there is no memo for this stamp. */
GBytes *mosaic_memo_read(const char *kind, const char *path, MosaicStamp stamp);
void mosaic_memo_write(const char *kind, const char *path, MosaicStamp stamp, const GByteArray *bytes);
