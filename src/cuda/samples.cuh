/* Reads rows four samples at a time. */
#pragma once

#include "cuda/batch.cuh"

enum { QUAD = MOSAIC_GPU_QUAD };

struct Quad {
  uint2 l, a, b;
};

DEVICE Quad quad_at(const gint16 *row, int samples, int index) {
  return Quad{*(const uint2 *)(row + index), *(const uint2 *)(row + samples + index),
              *(const uint2 *)(row + 2 * (gsize)samples + index)};
}

DEVICE float value_of(uint2 values, int which) {
  return float_of((gint16)((which < 2 ? values.x : values.y) >> 16 * (which % 2)));
}

DEVICE MosaicColour colour_of(Quad quad, int which) {
  return MosaicColour{value_of(quad.l, which), value_of(quad.a, which), value_of(quad.b, which)};
}

DEVICE guint32 weights_at(const guint8 *stencil, int index) {
  return *(const guint32 *)(stencil + index);
}

DEVICE int weight_of(guint32 weights, int which) {
  return (int)(weights >> 8 * which & 0xFF);
}
