/* Reads rows four samples at a time. */
#pragma once

#include "cuda/batch.cuh"

enum { QUAD = 4 };

struct Quad {
  uint2 l, a, b;
};

DEVICE Quad quad_at(const gint16 *row, int samples, int index) {
  return Quad{*(const uint2 *)(row + index), *(const uint2 *)(row + samples + index),
              *(const uint2 *)(row + 2 * (gsize)samples + index)};
}

/* Exactly (float)value, by way of the last bits of 2²³: the GPU's own conversion has an eighth of the speed. */
DEVICE float value_of(uint2 values, int which) {
  unsigned biased = (which < 2 ? values.x : values.y) ^ 0x80008000;
  return __uint_as_float(__byte_perm(biased, 0x4B000000, which % 2 ? 0x7632 : 0x7610)) - (8388608.0f + 32768.0f);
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
