/* The two loops that the face network spends its time in. A pixel's channels lie side by side, and each is summed on
 * its own in one order, so the width of the vectors cannot change a bit. */
#pragma once

/* A layer's outputs are a multiple of the first. Mixing reads and writes up to the second many pixels too many. */
enum { MOSAIC_CHANNEL_BLOCK = 16, MOSAIC_PIXEL_BLOCK = 8 };

typedef struct {
  int taps, outputs;
  float *weights; /* by tap, then output */
  float *biases;
} MosaicLayer;

typedef struct {
  /* Each output is a weighted sum of the `taps` values at which its pixel starts. Pixels start `step` values apart. */
  void (*mix)(const MosaicLayer *layer, const float *source, int step, int width, float *target);
  /* Each channel is filtered over 3 × 3 pixels, and kept from falling below `least`. The rows have one more pixel at
   * each end than the target. */
  void (*filter)(const MosaicLayer *layer, const float *const rows[3], int width, float least, float *target);
} MosaicLayerLoops;

extern const MosaicLayerLoops mosaic_layers_portable, mosaic_layers_neon, mosaic_layers_avx2, mosaic_layers_avx512;
