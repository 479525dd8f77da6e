/* Crops that show as much of a photo as fits, and its heads whole. Areas are fractions of the photo. */
#pragma once

#include "library/photo.h"

typedef struct {
  MosaicArea area;
  MosaicArea heads; /* a box round those that it holds; no width if there are none */
} MosaicFrame;

/* The largest crop of this width over height that holds as many heads as fit, the largest first, and slices none if
 * that can be helped. It stays inside a crop by hand. */
MosaicFrame mosaic_frame_heads(const MosaicPhoto *photo, double aspect);

/* A slightly smaller crop with the same heads, moved toward a corner: `across` and `down` are −1 or 1. It is the
 * frame's own area if there is none that is as kind to the heads. */
MosaicArea mosaic_frame_shifted(const MosaicPhoto *photo, MosaicFrame frame, int across, int down);

/* Moves `area` as little as it takes to hold `held`, unless that has no width, and to stay inside `bounds`. */
MosaicArea mosaic_area_holding(MosaicArea area, MosaicArea held, MosaicArea bounds);
