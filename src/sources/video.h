/* A video's stills. Each is named by its time, as in party@01-02-03-040, and is decoded again when it is needed. */
#pragma once

#include "image/details.h"
#include "sources/paths.h"
#include "sources/skips.h"

/* Their names; none if it cannot be decoded. It fails without FFmpeg. The user's cache remembers them. */
GStrv mosaic_video_list_stills(const char *path, MosaicStamp stamp, MosaicDetails *details, MosaicTask *task,
                               GError **error);

/* Upright and at full size, as a PNG. */
MosaicSkipCause mosaic_video_read_still(const MosaicLocation *still, MosaicTask *task, GBytes **png);
