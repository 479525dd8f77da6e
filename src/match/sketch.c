#include "match/sketch.h"

enum { PATCHES = MOSAIC_SKETCH_PATCHES, QUARTERS = 4, POINT_AXES = 16 };

MOSAIC_VECTORISED void mosaic_sketch_draw(MosaicSketch *sketch, const MosaicRows *rows, int index) {
  const gint16 *values = mosaic_rows_at(rows, index);
  int length = rows->samples / PATCHES;
  memset(sketch->variances, 0, sizeof sketch->variances);
  for (int plane = 0; plane < 3; plane++)
    for (int patch = 0; patch < PATCHES; patch++, values += length) {
      gint64 sum = 0, squares = 0;
      for (int i = 0; i < length; i++) {
        sum += values[i];
        squares += values[i] * values[i];
      }
      float mean = sketch->colours[plane][patch] = (float)sum / (float)length;
      sketch->variances[patch] += mosaic_greater((float)squares / (float)length - mean * mean, 0);
    }
}

MOSAIC_VECTORISED MosaicPatchWeights mosaic_patch_weights(const guint8 *stencil, int samples) {
  MosaicPatchWeights weights;
  float total = 1;
  for (int patch = 0, length = samples / PATCHES; patch < PATCHES; patch++, stencil += length) {
    int weight = 0;
    for (int i = 0; i < length; i++)
      weight += stencil[i];
    total += weights.patches[patch] = (float)weight;
  }
  for (int patch = 0; patch < PATCHES; patch++)
    weights.patches[patch] *= PATCHES / total;
  return weights;
}

/* If the grain of a cell has nothing to do with that of a tile, their variances add to the squared distance. */
MOSAIC_VECTORISED void mosaic_sketch_guess(const MosaicSketch *cell, const MosaicPatchWeights *weights,
                                           const MosaicSketch *tiles, const int *indices, int count, float *guesses) {
  for (int i = 0; i < count; i++) {
    const MosaicSketch *tile = &tiles[indices[i]];
    int sum = 0;
    /* Once unrolled, it would not be vectorised. */
#pragma GCC unroll 1
    for (int patch = 0; patch < PATCHES; patch++) {
      float square = cell->variances[patch] + tile->variances[patch];
      for (int plane = 0; plane < 3; plane++) {
        float difference = cell->colours[plane][patch] - tile->colours[plane][patch];
        square += difference * difference;
      }
      sum += (int)(weights->patches[patch] * sqrtf(square));
    }
    guesses[i] = (float)sum;
  }
}

/* A sketch's quarters. */
typedef struct {
  gint16 axes[POINT_AXES];
  int index;
} Point;

static int squared_distance(const Point *point, const Point *other) {
  int sum = 0;
#pragma GCC unroll 1
  for (int axis = 0; axis < POINT_AXES; axis++) {
    gint16 difference = (gint16)(point->axes[axis] - other->axes[axis]);
    sum += difference * difference;
  }
  return sum;
}

/* Parts the points by which of two of them they are nearer to, and then each part. Chance settles a tie. */
static void order(Point *points, int count, MosaicDice *dice) {
  enum { FEW = 8 };
  while (count > FEW) {
    Point first = points[mosaic_dice_roll(dice, count)], second = points[mosaic_dice_roll(dice, count)];
    int front = 0;
    for (int i = 0; i < count; i++) {
      Point point = points[i];
      points[i] = points[front];
      points[front] = point;
      front += squared_distance(&point, &first) < squared_distance(&point, &second) + mosaic_dice_roll(dice, 2);
    }
    gboolean front_is_smaller = 2 * front < count;
    order(points + (front_is_smaller ? 0 : front), MIN(front, count - front), dice);
    points += front_is_smaller ? front : 0;
    count = MAX(front, count - front);
  }
}

void mosaic_sketch_order(const MosaicSketch *sketches, int *indices, int count, MosaicDice *dice) {
  enum { PER_QUARTER = PATCHES / QUARTERS, SHRINK = 8 }; /* so that no squared distance overflows */
  g_autofree Point *points = g_new0(Point, count);
  for (int i = 0; i < count; i++) {
    points[i].index = indices[i];
    for (int axis = 0; axis < 3 * QUARTERS; axis++) {
      const float *quarter = &sketches[indices[i]].colours[axis / QUARTERS][axis % QUARTERS * PER_QUARTER];
      points[i].axes[axis] = (gint16)((quarter[0] + quarter[1] + quarter[2] + quarter[3]) / (PER_QUARTER * SHRINK));
    }
  }
  order(points, count, dice);
  for (int i = 0; i < count; i++)
    indices[i] = points[i].index;
}
