/* A cell or a tile in a few numbers: enough to guess a cost, and to tell which look alike. */
#pragma once

#include "base/dice.h"
#include "match/job.h"

enum {
  MOSAIC_SKETCH_PATCHES = 16,
  MOSAIC_SKETCH_LENGTH = 4 * MOSAIC_SKETCH_PATCHES,
  MOSAIC_PANEL_WIDTH = 64,
};

/* Each patch's three mean colours, and its mean squared colour. */
typedef struct {
  float values[MOSAIC_SKETCH_LENGTH];
} MosaicTileSketch;

/* Its product with a tile's sketch, plus `rest`, is their mean squared distance, if the grain within a patch of the
 * one has nothing to do with that of the other. */
typedef struct {
  float factors[MOSAIC_SKETCH_LENGTH];
  float rest;
  float weight; /* of its stencil */
} MosaicCellSketch;

/* `weights` say how the samples within each patch count. */
void mosaic_sketch_tile(MosaicTileSketch *sketch, const MosaicJob *job, int tile, const guint8 *weights);
void mosaic_sketch_cell(MosaicCellSketch *sketch, const MosaicJob *job, int cell, int hue);

/* A row's mean colour. */
MosaicColour mosaic_row_mean(const MosaicRows *rows, int index, const guint8 *weights);

/* Guesses the mean distance. Like all of these, it is the same on every processor. */
float mosaic_sketch_guess(const MosaicCellSketch *cell, const MosaicTileSketch *tile);

/* Photos side by side. */
typedef struct {
  float sketches[MOSAIC_SKETCH_LENGTH][MOSAIC_PANEL_WIDTH];
  float corrections[MOSAIC_PANEL_WIDTH]; /* to a guess at the mean distance */
  float prices[MOSAIC_PANEL_WIDTH];
  int photos[MOSAIC_PANEL_WIDTH];
} MosaicPanel;

void mosaic_sketch_guess_panel(const MosaicCellSketch *cell, const MosaicPanel *panel, float *guesses);

/* A sketch's quarters: enough to order many by likeness. */
typedef struct {
  gint16 axes[16];
  int index; /* the caller's */
} MosaicPoint;

MosaicPoint mosaic_point_of_cell(const MosaicCellSketch *sketch, int index);
MosaicPoint mosaic_point_of_tile(const MosaicTileSketch *sketch, int index);

/* Those that look alike tend to end up close. Other dice give another order. */
void mosaic_points_order(MosaicPoint *points, int count, MosaicDice *dice);
