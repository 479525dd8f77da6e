/* The kernels, as loops that the compiler vectorises. Each instruction set's file names KERNELS and includes this. */
#include "cpu/kernels.h"

/* Vectorising comes after unrolling, which would leave it no loop to work on. */
#define KEEP_LOOP _Pragma("GCC unroll 1")

MOSAIC_SHARED void add_up_runs(const gint16 *restrict values, const guint8 *restrict weights, int runs, int length,
                               float *restrict sums) {
  for (int run = 0; run < runs; run++, values += length, weights += length) {
    gint32 sum = 0;
    for (int i = 0; i < length; i++)
      sum += values[i] * (gint16)weights[i];
    sums[run] = (float)sum;
  }
}

/* Four samples at a time vectorise across runs; longer runs then fold. */
MOSAIC_SHARED void add_up_plane(const gint16 *values, const guint8 *weights, int runs, int length, float *sums) {
  if (length == 4) {
    add_up_runs(values, weights, runs, 4, sums);
  } else if (length == 16) {
    float quarters[4 * FINE_RUNS];
    add_up_runs(values, weights, 4 * runs, 4, quarters);
    for (int run = 0; run < runs; run++)
      sums[run] = (quarters[4 * run] + quarters[4 * run + 1]) + (quarters[4 * run + 2] + quarters[4 * run + 3]);
  } else if (length == 6) {
    add_up_runs(values, weights, runs, 6, sums);
  } else {
    for (int run = 0; run < runs; run++) {
      gint64 sum = 0;
      for (int i = run * length; i < (run + 1) * length; i++)
        sum += values[i] * weights[i];
      sums[run] = (float)sum;
    }
  }
}

/* Each four samples come one from each quarter of a run, and weigh as much as the lightest of them. */
MOSAIC_SHARED void add_up_spreads(const gint16 *restrict values, const guint8 *restrict weights, int runs, int length,
                                  float *restrict sums) {
  int quarter = length / 4, counted = MIN(quarter, LONGEST_SUM / 2);
  for (int run = 0; run < runs; run++, values += length, weights += length) {
    gint32 sum = 0;
    KEEP_LOOP
    for (int i = 0; i < counted; i++) {
      int j = i + quarter, k = j + quarter, l = k + quarter;
      sum += MIN(MIN(weights[i], weights[j]), MIN(weights[k], weights[l])) *
             mosaic_spread(values[i], values[j], values[k], values[l]);
    }
    sums[run] = (float)sum;
  }
}

/* Short runs vectorise only when their length is a constant. */
MOSAIC_SHARED void spread_level(const gint16 *values, const guint8 *weights, int runs, int length, float *sums) {
  if (length == 4)
    add_up_spreads(values, weights, runs, 4, sums);
  else if (length == 6)
    add_up_spreads(values, weights, runs, 6, sums);
  else if (length == 16)
    add_up_spreads(values, weights, runs, 16, sums);
  else if (length == 64)
    add_up_spreads(values, weights, runs, 64, sums);
  else
    add_up_spreads(values, weights, runs, length, sums);
}

MOSAIC_SHARED void find_extremes(const gint16 *restrict reaches, const gint16 *restrict hues, int runs, int length,
                                 gint16 *restrict run_reaches, gint16 *restrict run_hues) {
  for (int run = 0; run < runs; run++, reaches += length, hues += length) {
    gint16 reach = 0, bits = 0;
    for (int i = 0; i < length; i++) {
      reach = MAX(reach, reaches[i]);
      bits |= hues[i];
    }
    run_reaches[run] = reach;
    run_hues[run] = bits;
  }
}

MOSAIC_SHARED void describe_samples(const gint16 *restrict row, const guint8 *restrict weights, int samples,
                                    gint16 *restrict lightness, gint16 *restrict reaches, gint16 *restrict hues) {
  for (int i = 0; i < samples; i++) {
    MosaicColour sample = mosaic_sample_at(row, samples, i);
    float bent = mosaic_bound_point(MOSAIC_DISTANCE_CIEDE2000, sample).l;
    gint32 counted = weights[i] ? -1 : 0;
    lightness[i] = (gint16)(gint32)(bent + copysignf(0.5f, bent));
    reaches[i] = (gint16)(((gint32)mosaic_bound_reach(sample) + 1) & counted);
    hues[i] = (gint16)(mosaic_hue_bit(sample) & counted);
  }
}

MOSAIC_SHARED void summarise(MosaicDistance distance, const gint16 *row, const Weighing *weighing,
                             RowSummary *summary) {
  enum { SHORT_ROW = 4096 };
  int samples = weighing->samples;
  Level finest = finest_level(samples);
  int runs = runs_of(finest), length = samples / runs, first = first_run_of(finest);
  gint16 *run_reaches = summary->planes[PLANE_REACH], *run_hues = summary->planes[PLANE_HUES];
  const gint16 *planes[COLOUR_PLANES] = {row, row + samples, row + 2 * samples};

  gint16 on_stack[3 * SHORT_ROW], *on_heap = NULL;
  if (distance == MOSAIC_DISTANCE_CIEDE2000) {
    gint16 *lightness = samples <= SHORT_ROW ? on_stack : (on_heap = g_new(gint16, 3 * samples));
    gint16 *reaches = lightness + samples, *hues = reaches + samples;
    describe_samples(row, weighing->weights, samples, lightness, reaches, hues);
    planes[PLANE_L] = lightness;
    if (length == 4)
      find_extremes(reaches, hues, runs, 4, run_reaches + first, run_hues + first);
    else
      find_extremes(reaches, hues, runs, length, run_reaches + first, run_hues + first);
    for (Level level = finest; level > LEVEL_WHOLE; level--)
      find_extremes(run_reaches + first_run_of(level), run_hues + first_run_of(level), runs_of(level - 1), 4,
                    run_reaches + first_run_of(level - 1), run_hues + first_run_of(level - 1));
  }

  float sums[MEAN_PLANES][PADDED_RUNS] = {0};
  for (int plane = 0; plane < COLOUR_PLANES; plane++) {
    add_up_plane(planes[plane], weighing->weights, runs, length, sums[plane] + first);
    /* Each run's four parts stand at four times its place after the finest level. */
    for (int run = first + runs; run < ALL_RUNS; run++) {
      const float *parts = sums[plane] + 4 * (run - FINE_RUNS);
      sums[plane][run] = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    }
  }
  for (Level level = LEVEL_WHOLE; level <= finest; level++)
    spread_level(planes[PLANE_L], weighing->weights, runs_of(level), samples / runs_of(level),
                 sums[PLANE_SPREAD] + first_run_of(level));
  for (int plane = 0; plane < MEAN_PLANES; plane++)
    for (int run = first; run < PADDED_RUNS; run++)
      summary->planes[plane][run] =
          (gint16)(gint32)(sums[plane][run] * weighing->inverse_weights[run] + copysignf(0.5f, sums[plane][run]));
  g_free(on_heap);
}

/* How far a look's run is from one plane of a stored run, or from the nearest in a box of them. */
MOSAIC_SHARED float gap_to(const Probe *probe, int place, const Pair *pairs, const Pair *tops, int plane, int stride) {
  float own = probe->planes[plane][place], other = (float)plane_at(pairs, stride, plane);
  return own - (tops ? mosaic_lesser(mosaic_greater(own, other), (float)plane_at(tops, stride, plane)) : other);
}

/* One run's part of the bound on the mean cost. Its stored pairs are `stride` apart. */
MOSAIC_SHARED float share_of_bound(MosaicDistance distance, const Probe *probe, int place, const Pair *pairs,
                                   const Pair *tops, int stride) {
  MosaicColour gap = {mosaic_greater(fabsf(gap_to(probe, place, pairs, tops, PLANE_L, stride)),
                                     fabsf(gap_to(probe, place, pairs, tops, PLANE_SPREAD, stride))),
                      gap_to(probe, place, pairs, tops, PLANE_A, stride),
                      gap_to(probe, place, pairs, tops, PLANE_B, stride)};
  gboolean is_plain = distance == MOSAIC_DISTANCE_EUCLIDEAN;
  float reaches = is_plain ? 0 : probe->planes[PLANE_REACH][place] + (float)plane_at(pairs, stride, PLANE_REACH);
  gint32 risky_hues = is_plain ? 0 : probe->risky_hues[place] & plane_at(pairs, stride, PLANE_HUES);
  return probe->shares[place] * mosaic_gap_bound(distance, gap, reaches, risky_hues);
}

MOSAIC_SHARED float whole_bound(const Probe *probe, float mean) {
  return mosaic_greater(mosaic_bound_after_rounding(mean, 1) * probe->total_weight, 0);
}

MOSAIC_SHARED float quarter_share(MosaicDistance distance, const Probe *probe, const Pair *lane, int run) {
  return share_of_bound(distance, probe, first_run_of(LEVEL_COARSE) + run, lane + run * LANES, NULL,
                        COARSE_RUNS * LANES);
}

MOSAIC_SHARED void bound_tiles(MosaicDistance distance, const Probe *restrict probe, const Pair *restrict leaf,
                               float *restrict bounds) {
  KEEP_LOOP
  for (int i = 0; i < LANES; i++)
    bounds[i] = whole_bound(
        probe, (quarter_share(distance, probe, leaf + i, 0) + quarter_share(distance, probe, leaf + i, 1)) +
                   (quarter_share(distance, probe, leaf + i, 2) + quarter_share(distance, probe, leaf + i, 3)));
}

MOSAIC_SHARED void bound_boxes(MosaicDistance distance, const Probe *restrict probe, const Pair *restrict branch,
                               float *restrict bounds) {
  KEEP_LOOP
  for (int i = 0; i < LANES; i++)
    bounds[i] = whole_bound(probe, share_of_bound(distance, probe, first_run_of(LEVEL_WHOLE), branch + i,
                                                  branch + pairs_of(distance) * LANES + i, LANES));
}

#ifndef HAS_OWN_TAKE_LANES
static unsigned take_lanes(float *restrict bounds, float limit, float *restrict lowest) {
  static const guint32 bits[LANES] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  /* Floats that are not negative order as their bits do, and the least of integers vectorises. */
  union {
    float number;
    gint32 bits;
  } least = {INFINITY}, left;
  guint32 taken = 0;
  gint32 least_bits = least.bits;
  KEEP_LOOP
  for (int lane = 0; lane < LANES; lane++) {
    gboolean is_taken = bounds[lane] <= limit;
    taken |= bits[lane] & -(guint32)is_taken;
    bounds[lane] = left.number = is_taken ? INFINITY : bounds[lane];
    least_bits = MIN(least_bits, left.bits);
  }
  least.bits = least_bits;
  *lowest = least.number;
  return taken;
}
#endif

MOSAIC_SHARED float run_share(MosaicDistance distance, const Probe *probe, Level level, const Pair *summary, int run) {
  return share_of_bound(distance, probe, first_run_of(level) + run, summary + run, NULL, runs_of(level));
}

MOSAIC_SHARED void tighten_level(MosaicDistance distance, const Probe *restrict probes, Level level,
                                 const Pair *restrict summaries, Candidate *restrict candidates, int count) {
  /* Integers may be added in any order, so their sum vectorises; cutting off fractions only lowers it. */
  enum { FRACTIONS = 4096, AHEAD = 6 };
  gsize length = (gsize)pairs_of(distance) * runs_of(level);
  for (int i = 0; i < count; i++) {
    prefetch(summaries + candidates[MIN(i + AHEAD, count - 1)].slot * length, length);
    const Pair *summary = summaries + candidates[i].slot * length;
    const Probe *probe = &probes[candidates[i].hue];
    gint32 mean = 0;
    KEEP_LOOP
    for (int run = 0; run < runs_of(level); run++)
      mean += (gint32)(FRACTIONS * run_share(distance, probe, level, summary, run));
    gint64 bound = (gint64)whole_bound(probe, (float)mean / FRACTIONS);
    candidates[i].bound = MAX(candidates[i].bound, bound);
  }
}

MOSAIC_SHARED void bound_parts(MosaicDistance distance, const Probe *restrict probe, Level level,
                               const Pair *restrict summary, float *restrict bounds) {
  float shares[FINE_RUNS];
  KEEP_LOOP
  for (int run = 0; run < runs_of(level); run++)
    shares[run] = run_share(distance, probe, level, summary, run);
  for (int part = 0; part < MIDDLE_RUNS; part++) {
    const float *four = shares + 4 * part;
    bounds[part] =
        probe->total_weight * (level == LEVEL_FINE ? (four[0] + four[1]) + (four[2] + four[3]) : shares[part]);
  }
}

MOSAIC_SHARED gint64 cost(MosaicDistance distance, const gint16 *restrict look, const gint16 *restrict tile,
                          const guint8 *restrict weights, int samples, int from, int to) {
  gint64 total = 0;
  for (int start = from; start < to; start += LONGEST_SUM) {
    int length = MIN(to - start, LONGEST_SUM) / MOSAIC_SAMPLE_MULTIPLE * MOSAIC_SAMPLE_MULTIPLE;
    gint32 sum = 0;
    for (int i = 0; i < length; i++)
      sum += weights[start + i] * mosaic_pixel_cost(distance, mosaic_sample_at(look + start, samples, i),
                                                    mosaic_sample_at(tile + start, samples, i));
    total += sum;
  }
  return total;
}

/* The distance and the level are constants in each copy, so that no loop branches on them. */
#define DEFINE_KERNELS(name, distance)                                                                                 \
  static void summarise_##name(const gint16 *row, const Weighing *weighing, RowSummary *summary) {                     \
    summarise(distance, row, weighing, summary);                                                                       \
  }                                                                                                                    \
  static void bound_tiles_##name(const Probe *probe, const Pair *leaf, float bounds[LANES]) {                          \
    bound_tiles(distance, probe, leaf, bounds);                                                                        \
  }                                                                                                                    \
  static void bound_boxes_##name(const Probe *probe, const Pair *branch, float bounds[LANES]) {                        \
    bound_boxes(distance, probe, branch, bounds);                                                                      \
  }                                                                                                                    \
  static void tighten_##name(const Probe *probes, Level level, const Pair *summaries, Candidate *candidates,           \
                             int count) {                                                                              \
    if (level == LEVEL_FINE)                                                                                           \
      tighten_level(distance, probes, LEVEL_FINE, summaries, candidates, count);                                       \
    else                                                                                                               \
      tighten_level(distance, probes, LEVEL_MIDDLE, summaries, candidates, count);                                     \
  }                                                                                                                    \
  static void bound_parts_##name(const Probe *probe, Level level, const Pair *summary, float bounds[MIDDLE_RUNS]) {    \
    if (level == LEVEL_FINE)                                                                                           \
      bound_parts(distance, probe, LEVEL_FINE, summary, bounds);                                                       \
    else                                                                                                               \
      bound_parts(distance, probe, LEVEL_MIDDLE, summary, bounds);                                                     \
  }                                                                                                                    \
  static gint64 cost_##name(const gint16 *look, const gint16 *tile, const guint8 *weights, int samples, int from,      \
                            int to) {                                                                                  \
    return cost(distance, look, tile, weights, samples, from, to);                                                     \
  }

#define LIST_KERNELS(name)                                                                                             \
  {                                                                                                                    \
    summarise_##name, bound_tiles_##name, bound_boxes_##name, take_lanes, tighten_##name, bound_parts_##name,          \
        cost_##name                                                                                                    \
  }

DEFINE_KERNELS(euclidean, MOSAIC_DISTANCE_EUCLIDEAN)
DEFINE_KERNELS(ciede2000, MOSAIC_DISTANCE_CIEDE2000)

const Kernels KERNELS[] = {
    [MOSAIC_DISTANCE_EUCLIDEAN] = LIST_KERNELS(euclidean),
    [MOSAIC_DISTANCE_CIEDE2000] = LIST_KERNELS(ciede2000),
};
