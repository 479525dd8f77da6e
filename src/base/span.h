/* The source pixels under one pixel of an area average, along one axis. */
#pragma once

#include <glib.h>

typedef struct {
  double from, to;
  int first, end;
} MosaicSpan;

/* Part `index` of `count` equal parts of a length, cut off at 0 and at `limit`. */
static inline MosaicSpan mosaic_span(double start, double length, int index, int count, int limit) {
  double from = CLAMP(start + length * index / count, 0, limit);
  double to = CLAMP(start + length * (index + 1) / count, 0, limit);
  return (MosaicSpan){from, to, (int)from, (int)to + (to > (int)to)};
}

/* How much of a source pixel lies in the span. */
static inline double mosaic_span_share(MosaicSpan span, int pixel) {
  return MIN(span.to, pixel + 1) - MAX(span.from, pixel);
}
