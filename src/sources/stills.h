/* Chooses a video's stills from small samples of it, as they come: the sharpest of each scene, and of every few seconds
 * of a long one, unless it is blank, blurred or like one before. */
#pragma once

#include "base/picture.h"

#define MOSAIC_SAMPLE_SIDE 256

typedef struct MosaicStills MosaicStills;

/* Times are in milliseconds. The duration may be 0, for unknown. */
MosaicStills *mosaic_stills_new(gint64 duration);
void mosaic_stills_free(MosaicStills *stills);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicStills, mosaic_stills_free)

/* `sample` is the whole frame, squeezed to a square of three bands. */
void mosaic_stills_add(MosaicStills *stills, gint64 time, const MosaicPicture *sample);

/* Their times, as gint64, in order. There is one at least, if there was a sample. */
GArray *mosaic_stills_finish(MosaicStills *stills);
