/* Settles the limits on repeats: a default gives way to what the library allows, and one that was asked for never. */
#pragma once

#include "mosaic/settings.h"
#include "pipeline/portions.h"

/* The scene's portions that have cells, each with the limits that it will keep. The defaults that it chooses go into
 * `settings`. It fails if a guarantee that was asked for cannot be met. */
GPtrArray *mosaic_settle_limits(const MosaicScene *scene, const MosaicVariety *wished, MosaicSettings *settings,
                                MosaicTask *task, GError **error);
