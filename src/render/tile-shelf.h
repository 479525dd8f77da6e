/* Tiles that were drawn ahead from their originals: in memory up to a limit, and past that in a temporary file. */
#pragma once

#include "library/draw.h"

typedef struct {
  MosaicArea crop;
  int photo;
  int width, height;
  gboolean is_mask; /* of a cut-out, in place of its colours */
} MosaicTileKey;

guint mosaic_tile_key_hash(gconstpointer key);
gboolean mosaic_tile_key_equal(gconstpointer key, gconstpointer other);

/* Counted, never changed, and safe to use from any thread. */
typedef struct MosaicTileShelf MosaicTileShelf;

/* It holds those of `keys` that need an original, as far as the disk has room. Keys may be repeated. */
MosaicTileShelf *mosaic_tile_shelf_new(MosaicLibrary *library, const GArray *keys, gsize most_bytes, MosaicTask *task,
                                       GError **error);
MosaicTileShelf *mosaic_tile_shelf_ref(MosaicTileShelf *shelf);
void mosaic_tile_shelf_unref(MosaicTileShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicTileShelf, mosaic_tile_shelf_unref)

/* A new reference, or NULL. */
MosaicPicture *mosaic_tile_shelf_get(const MosaicTileShelf *shelf, MosaicTileKey key);
