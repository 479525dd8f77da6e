/* The prepared photos of one folder, kept between runs: a file that grows by one checked entry a photo. A cache never
 * fails; one that cannot be read or written only holds less. */
#pragma once

#include "library/prepare.h"
#include "sources/file.h"

typedef struct MosaicCache MosaicCache;

/* The file for a folder's photos in this style, under the XDG cache directory. */
char *mosaic_cache_path(const char *folder, MosaicStyle style);

/* The file for heads that were found after their photos were prepared. */
char *mosaic_cache_heads_path(void);

/* While another run is adding to the file, this one only reads it. */
MosaicCache *mosaic_cache_open(const char *path, MosaicTask *task);
/* Records stay readable. */
void mosaic_cache_free(MosaicCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicCache, mosaic_cache_free)

/* FALSE unless it holds the file as that now is. */
gboolean mosaic_cache_find(MosaicCache *cache, const MosaicFile *file, gboolean is_quick, MosaicRecord *record);

/* `prepared` is named. FALSE if there is no room. Safe from any thread. */
gboolean mosaic_cache_add(MosaicCache *cache, MosaicStamp stamp, gboolean is_quick, const MosaicPrepared *prepared,
                          MosaicRecord *record);

/* Drops the photos that have changed or gone, if they take much room, and the caches least recently used, if all
 * together are past the size limit. */
void mosaic_cache_tidy(MosaicCache *cache, MosaicTask *task);
