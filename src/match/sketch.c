#include "match/sketch.h"

enum { PATCHES = MOSAIC_SKETCH_PATCHES, QUARTERS = 4, POINT_AXES = 16 };

typedef struct {
  float means[3][PATCHES], squares[PATCHES], weights[PATCHES];
} Patches;

MOSAIC_VECTORISED static void measure(Patches *patches, const gint16 *row, const guint8 *weights, int samples) {
  int length = samples / PATCHES;
  for (int patch = 0; patch < PATCHES; patch++) {
    gint64 sums[3] = {0}, squares = 0, weight = 0;
    for (int i = patch * length; i < (patch + 1) * length; i++) {
      /* Every factor has 32 bits at most, since NEON multiplies no wider ones. */
      gint32 l = row[i], a = row[samples + i], b = row[2 * samples + i];
      guint32 square = (guint32)(l * l) + (guint32)(a * a) + (guint32)(b * b);
      weight += weights[i];
      sums[0] += weights[i] * l;
      sums[1] += weights[i] * a;
      sums[2] += weights[i] * b;
      squares += (gint64)((guint64)weights[i] * square);
    }
    float inverse = 1 / (float)MAX(weight, 1);
    for (int plane = 0; plane < 3; plane++)
      patches->means[plane][patch] = (float)sums[plane] * inverse;
    patches->squares[patch] = (float)squares * inverse;
    patches->weights[patch] = (float)weight;
  }
}

void mosaic_sketch_tile(MosaicTileSketch *sketch, const MosaicJob *job, int tile, const guint8 *weights) {
  Patches patches;
  measure(&patches, mosaic_rows_at(&job->tiles, tile), weights, job->tiles.samples);
  memcpy(sketch->values, patches.means, sizeof patches.means);
  memcpy(sketch->values + 3 * PATCHES, patches.squares, sizeof patches.squares);
}

void mosaic_sketch_cell(MosaicCellSketch *sketch, const MosaicJob *job, int cell, int hue) {
  Patches patches;
  measure(&patches, mosaic_rows_at(&job->looks, cell * job->hues + hue), mosaic_job_stencil(job, cell),
          job->looks.samples);
  sketch->rest = sketch->weight = 0;
  for (int patch = 0; patch < PATCHES; patch++)
    sketch->weight += patches.weights[patch];
  for (int patch = 0; patch < PATCHES; patch++) {
    float share = patches.weights[patch] / mosaic_greater(sketch->weight, 1);
    for (int plane = 0; plane < 3; plane++)
      sketch->factors[plane * PATCHES + patch] = -2 * share * patches.means[plane][patch];
    sketch->factors[3 * PATCHES + patch] = share;
    sketch->rest += share * patches.squares[patch];
  }
}

MosaicColour mosaic_row_mean(const MosaicRows *rows, int index, const guint8 *weights) {
  Patches patches;
  measure(&patches, mosaic_rows_at(rows, index), weights, rows->samples);
  float sums[3] = {0}, weight = 0;
  for (int patch = 0; patch < PATCHES; patch++) {
    weight += patches.weights[patch];
    for (int plane = 0; plane < 3; plane++)
      sums[plane] += patches.weights[patch] * patches.means[plane][patch];
  }
  weight = mosaic_greater(weight, 1);
  return (MosaicColour){sums[0] / weight, sums[1] / weight, sums[2] / weight};
}

float mosaic_sketch_guess(const MosaicCellSketch *cell, const MosaicTileSketch *tile) {
  float square = cell->rest;
  for (int i = 0; i < MOSAIC_SKETCH_LENGTH; i++)
    square += cell->factors[i] * tile->values[i];
  return sqrtf(mosaic_greater(square, 0));
}

/* The sums stay in registers, and a panel in the nearest cache. */
MOSAIC_WIDELY_VECTORISED void mosaic_sketch_guess_panel(const MosaicCellSketch *restrict cell,
                                                        const MosaicPanel *restrict panel, float *restrict guesses) {
  float squares[MOSAIC_PANEL_WIDTH];
  for (int lane = 0; lane < MOSAIC_PANEL_WIDTH; lane++)
    squares[lane] = cell->rest;
#pragma GCC unroll 1
  for (int i = 0; i < MOSAIC_SKETCH_LENGTH; i++)
    for (int lane = 0; lane < MOSAIC_PANEL_WIDTH; lane++)
      squares[lane] += cell->factors[i] * panel->sketches[i][lane];
  for (int lane = 0; lane < MOSAIC_PANEL_WIDTH; lane++)
    guesses[lane] = sqrtf(mosaic_greater(squares[lane], 0));
}

static MosaicPoint point_of(const float *patches, float scale, int index) {
  enum { PER_QUARTER = PATCHES / QUARTERS, FARTHEST = 4096 }; /* so that no squared distance overflows */
  MosaicPoint point = {.index = index};
  for (int axis = 0; axis < 3 * QUARTERS; axis++) {
    const float *quarter = patches + axis * PER_QUARTER;
    float sum = scale * (quarter[0] + quarter[1] + quarter[2] + quarter[3]);
    point.axes[axis] = (gint16)CLAMP(sum, -FARTHEST, FARTHEST);
  }
  return point;
}

MosaicPoint mosaic_point_of_cell(const MosaicCellSketch *sketch, int index) {
  return point_of(sketch->factors, -1.0f / 4, index);
}

/* A cell's factors are its means times −2 / PATCHES. */
MosaicPoint mosaic_point_of_tile(const MosaicTileSketch *sketch, int index) {
  return point_of(sketch->values, 2.0f / PATCHES / 4, index);
}

static int squared_distance(const MosaicPoint *point, const MosaicPoint *other) {
  int sum = 0;
#pragma GCC unroll 1
  for (int axis = 0; axis < POINT_AXES; axis++) {
    gint16 difference = (gint16)(point->axes[axis] - other->axes[axis]);
    sum += difference * difference;
  }
  return sum;
}

/* Parts the points by which of two of them they are nearer to, and then each part. Chance settles a tie. */
void mosaic_points_order(MosaicPoint *points, int count, MosaicDice *dice) {
  enum { FEW = 32 };
  while (count > FEW) {
    MosaicPoint first = points[mosaic_dice_roll(dice, count)], second = points[mosaic_dice_roll(dice, count)];
    int front = 0;
    for (int i = 0; i < count; i++) {
      MosaicPoint point = points[i];
      points[i] = points[front];
      points[front] = point;
      front += squared_distance(&point, &first) < squared_distance(&point, &second) + mosaic_dice_roll(dice, 2);
    }
    gboolean front_is_smaller = 2 * front < count;
    mosaic_points_order(points + (front_is_smaller ? 0 : front), MIN(front, count - front), dice);
    points += front_is_smaller ? front : 0;
    count = MAX(front, count - front);
  }
}
