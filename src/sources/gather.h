/* Finds the files that may be photos under the paths that the user gives: in folders, in archives and in videos. */
#pragma once

#include "sources/scan.h"

typedef struct {
  GArray *files; /* of MosaicFile */

  /*< private >*/
  MosaicScan scan;
  int given;
  GHashTable *exports; /* the first of the given paths that is a part of each */
  GArray *ranks;       /* for each given path, the one that its photos are sorted with */
} MosaicGathering;

/* What is no file at all is added to `skips`, which it borrows. */
MosaicGathering mosaic_gathering_start(GArray *skips);
void mosaic_gathering_clear(MosaicGathering *gathering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicGathering, mosaic_gathering_clear)

/* `path` is absolute. Its files' `given` is the number of earlier calls. */
gboolean mosaic_gathering_add(MosaicGathering *gathering, const char *path, MosaicTask *task, GError **error);

/* Puts the files in the library's order, and applies the rules that relate one to another. After it, empty the array
 * before adding more. */
void mosaic_gathering_settle(MosaicGathering *gathering);
