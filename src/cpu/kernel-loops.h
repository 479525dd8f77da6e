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
    for (Level level = finest; level > LEVEL_COARSE; level--)
      find_extremes(run_reaches + first_run_of(level), run_hues + first_run_of(level), runs_of(level - 1), 4,
                    run_reaches + first_run_of(level - 1), run_hues + first_run_of(level - 1));
  }

  for (int plane = 0; plane < COLOUR_PLANES; plane++) {
    float sums[ALL_RUNS] = {0};
    add_up_plane(planes[plane], weighing->weights, runs, length, sums + first);
    /* Each run's four parts stand at four times its place after the finest level. */
    for (int run = first + runs; run < ALL_RUNS; run++) {
      const float *parts = sums + 4 * (run - FINE_RUNS);
      sums[run] = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    }
    for (int run = first; run < ALL_RUNS; run++)
      summary->planes[plane][run] =
          (gint16)(gint32)(sums[run] * weighing->inverse_weights[run] + copysignf(0.5f, sums[run]));
  }
  g_free(on_heap);
}

MOSAIC_SHARED MosaicRunSummary probe_run(const Probe *probe, int run) {
  MosaicColour mean = {probe->planes[PLANE_L][run], probe->planes[PLANE_A][run], probe->planes[PLANE_B][run]};
  return (MosaicRunSummary){mean, probe->planes[PLANE_REACH][run], probe->risky_hues[run]};
}

MOSAIC_SHARED MosaicRunSummary stored_run(MosaicDistance distance, const gint16 *planes, int stride, int index) {
  MosaicRunSummary run = {mosaic_sample_at(planes, stride, index), 0, 0};
  if (distance == MOSAIC_DISTANCE_CIEDE2000) {
    run.reach = planes[PLANE_REACH * stride + index];
    run.hues = planes[PLANE_HUES * stride + index];
  }
  return run;
}

MOSAIC_SHARED float nearest_in(float value, float low, float high) {
  return mosaic_lesser(mosaic_greater(value, low), high);
}

MOSAIC_SHARED float lane_bound(MosaicDistance distance, gboolean is_box, const Probe *probe, const gint16 *node,
                               int run, int lane) {
  int place = first_run_of(LEVEL_COARSE) + run;
  MosaicRunSummary look = probe_run(probe, place), tile = stored_run(distance, node, PLANE_STRIDE, run * LANES + lane);
  if (is_box) {
    MosaicColour top = mosaic_sample_at(node + planes_of(distance) * PLANE_STRIDE, PLANE_STRIDE, run * LANES + lane);
    tile.mean = (MosaicColour){nearest_in(look.mean.l, tile.mean.l, top.l), nearest_in(look.mean.a, tile.mean.a, top.a),
                               nearest_in(look.mean.b, tile.mean.b, top.b)};
  }
  return probe->shares[place] * mosaic_run_bound(distance, look, tile);
}

MOSAIC_SHARED void bound_lanes(MosaicDistance distance, gboolean is_box, const Probe *restrict probe,
                               const gint16 *restrict node, float *restrict bounds) {
  KEEP_LOOP
  for (int lane = 0; lane < LANES; lane++) {
    float mean =
        (lane_bound(distance, is_box, probe, node, 0, lane) + lane_bound(distance, is_box, probe, node, 1, lane)) +
        (lane_bound(distance, is_box, probe, node, 2, lane) + lane_bound(distance, is_box, probe, node, 3, lane));
    bounds[lane] = mosaic_greater(mosaic_bound_after_rounding(mean, 1) * probe->total_weight, 0);
  }
}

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

MOSAIC_SHARED float share_of_bound(MosaicDistance distance, const Probe *probe, Level level, const gint16 *summary,
                                   int run) {
  int place = first_run_of(level) + run;
  return probe->shares[place] *
         mosaic_run_bound(distance, probe_run(probe, place), stored_run(distance, summary, runs_of(level), run));
}

MOSAIC_SHARED void tighten_level(MosaicDistance distance, const Probe *restrict probes, Level level,
                                 const gint16 *restrict summaries, Candidate *restrict candidates, int count) {
  /* Integers may be added in any order, so their sum vectorises; cutting off fractions only lowers it. */
  enum { FRACTIONS = 4096, CACHE_LINE = 64 / sizeof(gint16), AHEAD = 6 };
  gsize length = (gsize)planes_of(distance) * runs_of(level);
  for (int i = 0; i < count; i++) {
    const gint16 *coming = summaries + candidates[MIN(i + AHEAD, count - 1)].slot * length;
    for (gsize line = 0; line < length; line += CACHE_LINE)
      __builtin_prefetch(coming + line);
    const gint16 *summary = summaries + candidates[i].slot * length;
    const Probe *probe = &probes[candidates[i].hue];
    gint32 mean = 0;
    KEEP_LOOP
    for (int run = 0; run < runs_of(level); run++)
      mean += (gint32)(FRACTIONS * share_of_bound(distance, probe, level, summary, run));
    gint64 bound = (gint64)(mosaic_bound_after_rounding((float)mean / FRACTIONS, 1) * probe->total_weight);
    candidates[i].bound = MAX(candidates[i].bound, bound);
  }
}

MOSAIC_SHARED void bound_parts(MosaicDistance distance, const Probe *restrict probe, Level level,
                               const gint16 *restrict summary, float *restrict bounds) {
  float shares[FINE_RUNS];
  KEEP_LOOP
  for (int run = 0; run < runs_of(level); run++)
    shares[run] = share_of_bound(distance, probe, level, summary, run);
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
  static void bound_tiles_##name(const Probe *probe, const gint16 *leaf, float bounds[LANES]) {                        \
    bound_lanes(distance, FALSE, probe, leaf, bounds);                                                                 \
  }                                                                                                                    \
  static void bound_boxes_##name(const Probe *probe, const gint16 *branch, float bounds[LANES]) {                      \
    bound_lanes(distance, TRUE, probe, branch, bounds);                                                                \
  }                                                                                                                    \
  static void tighten_##name(const Probe *probes, Level level, const gint16 *summaries, Candidate *candidates,         \
                             int count) {                                                                              \
    if (level == LEVEL_FINE)                                                                                           \
      tighten_level(distance, probes, LEVEL_FINE, summaries, candidates, count);                                       \
    else                                                                                                               \
      tighten_level(distance, probes, LEVEL_MIDDLE, summaries, candidates, count);                                     \
  }                                                                                                                    \
  static void bound_parts_##name(const Probe *probe, Level level, const gint16 *summary, float bounds[MIDDLE_RUNS]) {  \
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
