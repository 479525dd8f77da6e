/* Walks folders. */
#pragma once

#include "sources/file.h"

typedef struct {
  GArray *files;    /* of MosaicFile */
  GArray *skips;    /* borrowed */
  GHashTable *seen; /* every file and folder so far, by device and inode */
} MosaicScan;

MosaicScan mosaic_scan_start(GArray *skips);
void mosaic_scan_clear(MosaicScan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicScan, mosaic_scan_clear)

/* Adds a file, or all under a folder in the bytewise order of their paths. `path` is absolute. */
gboolean mosaic_scan_add(MosaicScan *scan, const char *path, MosaicTask *task, GError **error);

/* Of a file or a folder. */
gboolean mosaic_is_hidden_name(const char *name);
