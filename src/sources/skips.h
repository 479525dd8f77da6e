/* Why a file gives no photo. */
#pragma once

#include "base/task.h"
#include "mosaic/library.h"

/* Whether the file may be a sound photo, which only a rule keeps out. */
gboolean mosaic_skip_is_by_rule(MosaicSkipCause cause);

/* An array of MosaicSkip that owns their paths. */
GArray *mosaic_skips_new(void);
void mosaic_skips_add(GArray *skips, const char *path, MosaicSkipCause cause);

/* The path of a skipped video that could be given by itself, as one in an archive cannot; or NULL. */
const char *mosaic_skips_find_video(const MosaicSkip *skips, guint count);
