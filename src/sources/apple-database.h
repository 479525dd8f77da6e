/* What an Apple Photos library's database says of its photos. */
#pragma once

#include "image/details.h"
#include "sources/skips.h"

#define MOSAIC_APPLE_DATABASE "database/Photos.sqlite"

typedef struct {
  MosaicSkipCause cause; /* unless none: it is deleted or hidden */
  gboolean is_video;
  MosaicDetails details;
} MosaicAppleAsset;

/* Each asset by its path below `library`, which ends in a slash. Nothing is written there. */
GHashTable *mosaic_apple_assets_read(const char *library, MosaicTask *task, GError **error);
