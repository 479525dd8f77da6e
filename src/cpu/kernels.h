/* The inner loops of the CPU backend, and the layouts that they read. */
#pragma once

#include "colour/bound.h"
#include "match/job.h"

/* A row is summarised in 1, 4, 16 and, if it is long enough, 64 runs. */
typedef enum { LEVEL_WHOLE, LEVEL_COARSE, LEVEL_MIDDLE, LEVEL_FINE, LEVEL_COUNT } Level;
enum { COARSE_RUNS = 4, MIDDLE_RUNS = 16, FINE_RUNS = 64, ALL_RUNS = 1 + COARSE_RUNS + MIDDLE_RUNS + FINE_RUNS };
enum { PADDED_RUNS = 96 }; /* to whole vectors */

static inline int runs_of(Level level) {
  return 1 << 2 * level;
}

/* Arrays over all runs hold the finest level first, which keeps each level aligned. */
static inline int first_run_of(Level level) {
  return 4 * (FINE_RUNS - runs_of(level)) / 3;
}

static inline Level finest_level(int samples) {
  return samples % FINE_RUNS == 0 && samples >= 4 * FINE_RUNS ? LEVEL_FINE : LEVEL_MIDDLE;
}

/* A MosaicRunSummary and the run's mean mosaic_spread, as planes. Euclidean summaries end after the means; a box has
 * their tops as well. */
enum { PLANE_L, PLANE_A, PLANE_B, PLANE_SPREAD, PLANE_REACH, PLANE_HUES, ALL_PLANES };
enum { COLOUR_PLANES = PLANE_SPREAD, MEAN_PLANES = PLANE_REACH };

static inline int planes_of(MosaicDistance distance) {
  return distance == MOSAIC_DISTANCE_EUCLIDEAN ? MEAN_PLANES : ALL_PLANES;
}

typedef struct {
  gint16 planes[ALL_PLANES][PADDED_RUNS];
} RowSummary;

/* An index stores planes two to a word, since a loop over 16 words fills the widest vectors and needs no shuffles. */
typedef guint32 Pair;

static inline int pairs_of(MosaicDistance distance) {
  return planes_of(distance) / 2;
}

static inline Pair pair_of(gint16 even, gint16 odd) {
  return (guint16)even | (Pair)(guint16)odd << 16;
}

/* One plane of a summary whose pairs are `stride` apart. */
MOSAIC_SHARED gint32 plane_at(const Pair *pairs, int stride, int plane) {
  return (gint32)(pairs[plane / 2 * stride] << (plane % 2 ? 0 : 16)) >> 16;
}

/* A stencil, with what summarising needs of it. */
typedef struct {
  int samples;
  const guint8 *weights;
  float run_weights[PADDED_RUNS], inverse_weights[PADDED_RUNS];
  float total;
} Weighing;

/* A look's summary, ready to be compared. */
typedef struct {
  float planes[PLANE_HUES][PADDED_RUNS];
  gint32 risky_hues[PADDED_RUNS];
  float shares[PADDED_RUNS]; /* each run's part of the total weight; 0 for a run that must not be counted */
  float total_weight;
} Probe;

/* A node's children lie side by side, one to a lane. A leaf has tiles' coarse summaries: [pair][run][lane]. A branch
 * has boxes round whole-row summaries: [pair][lane]. */
enum { LANES = 16 };

/* A tile that may yet win. */
typedef struct {
  gint64 bound; /* its cost is no lower; without the penalty */
  gint64 penalty;
  int slot; /* its place in the index */
  guint16 hue;
  guint16 parts_scored; /* then `bound` is their cost and the bound of the rest */
} Candidate;

static inline void prefetch(const Pair *values, gsize count) {
  for (gsize i = 0; i < count; i += 64 / sizeof *values)
    __builtin_prefetch(values + i);
}

/* Sums of this many weighted costs fit 31 bits. */
enum { LONGEST_SUM = 1024 };

typedef struct {
  void (*summarise)(const gint16 *row, const Weighing *weighing, RowSummary *summary);
  /* The bounds of a leaf's tiles, and of a branch's boxes. */
  void (*bound_tiles)(const Probe *probe, const Pair *leaf, float bounds[LANES]);
  void (*bound_boxes)(const Probe *probe, const Pair *branch, float bounds[LANES]);
  /* Takes out the lanes up to `limit`, as bits, and writes the lowest of the rest. */
  unsigned (*take_lanes)(float bounds[LANES], float limit, float *lowest);
  /* Raises each candidate's bound by the summaries of a level: [slot][pair][run]. `probes` is by hue. */
  void (*tighten)(const Probe *probes, Level level, const Pair *summaries, Candidate *candidates, int count);
  /* The bound of each sixteenth of a row, from one tile's summary at a level. */
  void (*bound_parts)(const Probe *probe, Level level, const Pair *summary, float bounds[MIDDLE_RUNS]);
  /* The exact cost of samples `from` … `to` − 1; both are multiples of MOSAIC_SAMPLE_MULTIPLE. */
  gint64 (*cost)(const gint16 *look, const gint16 *tile, const guint8 *weights, int samples, int from, int to);
} Kernels;

/* Each by MosaicDistance. */
extern const Kernels mosaic_kernels_portable[], mosaic_kernels_neon[], mosaic_kernels_avx2[], mosaic_kernels_avx512[];
