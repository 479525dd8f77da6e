/* Photos at the sizes at which they are drawn. When it is full, those that were used longest ago go. */
#pragma once

#include "render/tile-shelf.h"

/* Counted, and safe to use from any thread. */
typedef struct MosaicTileCache MosaicTileCache;

MosaicTileCache *mosaic_tile_cache_new(MosaicLibrary *library, gsize most_bytes);
MosaicTileCache *mosaic_tile_cache_ref(MosaicTileCache *cache);
void mosaic_tile_cache_unref(MosaicTileCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicTileCache, mosaic_tile_cache_unref)

/* A new reference. If another thread is drawing the same tile, this one waits for it. */
MosaicPicture *mosaic_tile_cache_get(MosaicTileCache *cache, MosaicTileKey key, MosaicTask *task, GError **error);

/* Draws those of `keys` that need an original, and holds them beside the others until it is told to forget them. */
gboolean mosaic_tile_cache_read_ahead(MosaicTileCache *cache, const GArray *keys, MosaicTask *task, GError **error);
void mosaic_tile_cache_forget_read_ahead(MosaicTileCache *cache);
