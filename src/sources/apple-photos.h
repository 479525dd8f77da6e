/* The rules for an Apple Photos library: only the originals count, unless they are deleted or hidden. */
#pragma once

#include "sources/file.h"

/* For the files that were found under `root`, which may be a library, lie in one, or hold some. It fails if root's own
 * library cannot be read; one further down is left out with a warning. */
gboolean mosaic_apple_photos_apply(GArray *files, const char *root, MosaicTask *task, GError **error);
