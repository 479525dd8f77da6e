/* Finds the files that may be photos. */
#pragma once

#include "library/skips.h"

#include <sys/stat.h>

/* What changes when a file does, or its sidecar. */
typedef struct {
  guint64 size, modified, changed;
} MosaicStamp;

MosaicStamp mosaic_stamp_of(const char *path, const struct stat *status);

typedef struct {
  char *path;       /* absolute */
  const char *name; /* the end of the path, below the folder that was given */
  MosaicStamp stamp;
} MosaicFile;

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

/* With the links among its folders resolved. It need not exist. */
char *mosaic_absolute_path(const char *path);
