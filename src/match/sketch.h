/* A cell or a tile in a few numbers: enough to guess a cost, and to tell which look alike. */
#pragma once

#include "match/dice.h"
#include "match/job.h"

enum { MOSAIC_SKETCH_PATCHES = 16 };

typedef struct {
  float colours[3][MOSAIC_SKETCH_PATCHES]; /* each patch's mean */
  float variances[MOSAIC_SKETCH_PATCHES];
} MosaicSketch;

void mosaic_sketch_draw(MosaicSketch *sketch, const MosaicRows *rows, int index);

/* Each patch's part of a stencil's weight. */
typedef struct {
  float patches[MOSAIC_SKETCH_PATCHES];
} MosaicPatchWeights;

MosaicPatchWeights mosaic_patch_weights(const guint8 *stencil, int samples);

/* Guesses the mean distance from a cell to some of `tiles`, in units of its own. It is the same on every processor. */
void mosaic_sketch_guess(const MosaicSketch *cell, const MosaicPatchWeights *weights, const MosaicSketch *tiles,
                         const int *indices, int count, float *guesses);

/* Orders indices into `sketches` so that those which look alike tend to be close. Each call gives another order. */
void mosaic_sketch_order(const MosaicSketch *sketches, int *indices, int count, MosaicDice *dice);
