/* Photos at the sizes at which they are drawn. When it is full, those that were used longest ago go. */
#pragma once

#include "library/library.h"

typedef struct {
  MosaicArea crop;
  int photo;
  int width, height;
  gboolean is_mask; /* of a cut-out, in place of its colours */
} MosaicTileKey;

/* Counted, and safe to use from any thread. */
typedef struct MosaicTileCache MosaicTileCache;

MosaicTileCache *mosaic_tile_cache_new(MosaicLibrary *library, gsize most_bytes);
MosaicTileCache *mosaic_tile_cache_ref(MosaicTileCache *cache);
void mosaic_tile_cache_unref(MosaicTileCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicTileCache, mosaic_tile_cache_unref)

/* A new reference. If another thread is drawing the same tile, this one waits for it. */
MosaicPicture *mosaic_tile_cache_get(MosaicTileCache *cache, MosaicTileKey key, MosaicTask *task, GError **error);
