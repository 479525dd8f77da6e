/* Arithmetic on rectangles that need not lie on pixel edges. */
#pragma once

#include "base/picture.h"

static inline double mosaic_area_size(MosaicArea area) {
  return area.width * area.height;
}

static inline MosaicArea mosaic_area_union(MosaicArea first, MosaicArea second) {
  double left = MIN(first.x, second.x), top = MIN(first.y, second.y);
  return (MosaicArea){left, top, MAX(first.x + first.width, second.x + second.width) - left,
                      MAX(first.y + first.height, second.y + second.height) - top};
}

/* Of no size if they have nothing in common. */
static inline MosaicArea mosaic_area_overlap(MosaicArea first, MosaicArea second) {
  double left = MAX(first.x, second.x), right = MIN(first.x + first.width, second.x + second.width);
  double top = MAX(first.y, second.y), bottom = MIN(first.y + first.height, second.y + second.height);
  return (MosaicArea){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

/* `fractions` of `frame`, in the units of the frame itself. */
static inline MosaicArea mosaic_area_within(MosaicArea frame, MosaicArea fractions) {
  return (MosaicArea){frame.x + fractions.x * frame.width, frame.y + fractions.y * frame.height,
                      fractions.width * frame.width, fractions.height * frame.height};
}
