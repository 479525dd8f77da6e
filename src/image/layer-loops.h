/* Each instruction set's file names LOOPS, LANES and the SUMS that its registers hold at once, and includes this. */
#include "image/layers.h"

#include <stdint.h>

typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));
typedef int32_t Bits __attribute__((vector_size(LANES * sizeof(float))));

enum { VECTORS = MOSAIC_CHANNEL_BLOCK / LANES, PIXELS = SUMS / VECTORS };
_Static_assert(MOSAIC_PIXEL_BLOCK % PIXELS == 0, "mixing would overrun the rows' padding");

static inline void mix_block(MosaicLayer layer, int channel, const float *restrict source, int step,
                             float *restrict target) {
  Floats sums[PIXELS][VECTORS];
  for (int pixel = 0; pixel < PIXELS; pixel++)
    for (int vector = 0; vector < VECTORS; vector++)
      sums[pixel][vector] = ((const Floats *)(layer.biases + channel))[vector];
  const float *weights = layer.weights + channel;
  for (int tap = 0; tap < layer.taps; tap++, weights += layer.outputs)
    for (int pixel = 0; pixel < PIXELS; pixel++)
      for (int vector = 0; vector < VECTORS; vector++)
        sums[pixel][vector] += ((const Floats *)weights)[vector] * source[pixel * step + tap];
  for (int pixel = 0; pixel < PIXELS; pixel++)
    for (int vector = 0; vector < VECTORS; vector++)
      ((Floats *)(target + pixel * layer.outputs + channel))[vector] = sums[pixel][vector];
}

static void mix(const MosaicLayer *layer, const float *source, int step, int width, float *target) {
  for (int x = 0; x < width; x += PIXELS)
    for (int channel = 0; channel < layer->outputs; channel += MOSAIC_CHANNEL_BLOCK)
      mix_block(*layer, channel, source + x * step, step, target + x * layer->outputs);
}

static void filter(const MosaicLayer *layer, const float *const rows[3], int width, float least, float *target) {
  int channels = layer->outputs;
  const float *const lines[3] = {rows[0], rows[1], rows[2]};
  Floats floor = (Floats){0} + least;
  for (int channel = 0; channel < channels; channel += LANES) {
    Floats weights[9], bias = *(const Floats *)(layer->biases + channel);
    for (int tap = 0; tap < 9; tap++)
      weights[tap] = *(const Floats *)(layer->weights + tap * channels + channel);
    for (int at = channel; at < width * channels; at += channels) {
      Floats sum = bias;
      for (int tap = 0; tap < 9; tap++)
        sum += weights[tap] * *(const Floats *)(lines[tap / 3] + at + tap % 3 * channels);
      Bits is_above = sum > floor;
      *(Floats *)(target + at) = (Floats)(((Bits)sum & is_above) | ((Bits)floor & ~is_above));
    }
  }
}

const MosaicLayerLoops LOOPS = {mix, filter};
