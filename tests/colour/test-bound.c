/* Each step of the proof in docs/internals/matching.md, and the bound as a whole. */
#include "support/support.h"

#include "colour/bound.h"
#include "support/colours.h"

#define DEGREE (G_PI / 180)

static double vividness(double chroma) {
  return sqrt(pow(chroma, 7) / (pow(chroma, 7) + pow(25, 7)));
}

static double bent(double lightness) {
  MosaicColour sample = {(float)(lightness * MOSAIC_UNIT), 0, 0};
  return mosaic_bound_point(MOSAIC_DISTANCE_CIEDE2000, sample).l / MOSAIC_UNIT;
}

static void bent_lightness_never_exceeds_the_lightness_term(void **state) {
  enum { STEPS = 1600 };
  for (int low = 0; low < STEPS; low++)
    for (int high = low + 1; high <= STEPS; high++) {
      double from = 100.0 * low / STEPS, to = 100.0 * high / STEPS, off = (from + to) / 2 - 50;
      assert_true(bent(to) - bent(from) <= (to - from) / (1 + 0.015 * off * off / sqrt(20 + off * off)));
    }
}

static void reach_is_no_less_than_any_stretched_chroma(void **state) {
  for (int step = 0; step <= 1820; step++)
    for (int degrees = 0; degrees <= 90; degrees += 5) {
      double chroma = step / 10.0, a = chroma * cos(degrees * DEGREE), b = chroma * sin(degrees * DEGREE);
      MosaicColour sample = {0, (float)(a * MOSAIC_UNIT), (float)(b * MOSAIC_UNIT)};
      assert_true(mosaic_bound_reach(sample) + 0.01 >= MOSAIC_UNIT * hypot((1.5 - vividness(chroma / 2) / 2) * a, b));
    }
}

static void a_stretched_hue_stays_between_its_bins_edges(void **state) {
  for (int step = 1; step < 7200; step++) {
    double a = 9000 * cos(step / 20.0 * DEGREE), b = 9000 * sin(step / 20.0 * DEGREE);
    int bin = g_bit_nth_lsf(mosaic_hue_bit((MosaicColour){0, (float)a, (float)b}), -1);
    for (int tenths = 10; tenths <= 15; tenths++) {
      double hue = fmod(atan2(b, a * tenths / 10) / DEGREE + 360, 360);
      assert_true(hue >= mosaic_hue_edge(bin, 0) && hue <= mosaic_hue_edge(bin + 1, 1));
    }
  }
}

static void a_spread_moves_no_more_than_its_four_values(void **state) {
  assert_int_equal(mosaic_spread(7, -3, 20, 1), (20 + 7) - (1 + -3));
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int trial = 0; trial < 100000; trial++) {
    int x[4], y[4], moved = 0;
    for (int i = 0; i < 4; i++) {
      x[i] = g_rand_int_range(random, -9, 10);
      y[i] = g_rand_int_range(random, -9, 10);
      moved += abs(x[i] - y[i]);
    }
    assert_true(abs(mosaic_spread(x[0], x[1], x[2], x[3]) - mosaic_spread(y[0], y[1], y[2], y[3])) <= moved);
  }
}

enum { LONGEST_RUN = 8 };

static MosaicRunSummary summary_of(MosaicDistance distance, const MosaicColour *samples, const int *weights,
                                   int count) {
  MosaicRunSummary summary = {0};
  double sums[3] = {0}, total = 0;
  for (int i = 0; i < count; i++) {
    if (weights[i] == 0)
      continue;
    MosaicColour point = mosaic_bound_point(distance, samples[i]);
    sums[0] += weights[i] * round((double)point.l);
    sums[1] += weights[i] * (double)point.a;
    sums[2] += weights[i] * (double)point.b;
    total += weights[i];
    summary.reach = MAX(summary.reach, ceilf(mosaic_bound_reach(samples[i])));
    summary.hues |= mosaic_hue_bit(samples[i]);
  }
  summary.mean =
      (MosaicColour){(float)round(sums[0] / total), (float)round(sums[1] / total), (float)round(sums[2] / total)};
  return summary;
}

static void check_runs(MosaicDistance distance, double least_tightness) {
  int risky[MOSAIC_HUE_BINS];
  for (int bin = 0; bin < MOSAIC_HUE_BINS; bin++)
    risky[bin] = mosaic_risky_hues(bin);
  g_autoptr(GRand) random = g_rand_new_with_seed(distance);
  double all_bounds = 0, all_costs = 0;
  for (int trial = 0; trial < 300000; trial++) {
    MosaicColour cell[LONGEST_RUN], tile[LONGEST_RUN];
    int count = g_rand_boolean(random) ? 1 : g_rand_int_range(random, 2, LONGEST_RUN + 1);
    int weights[LONGEST_RUN], total = 0, cost = 0;
    test_awkward_runs(random, count, cell, tile);
    for (int i = 0; i < count; i++) {
      total += weights[i] = g_rand_int_range(random, i == 0, 3);
      cost += weights[i] * mosaic_pixel_cost(distance, cell[i], tile[i]);
    }
    MosaicRunSummary look = summary_of(distance, cell, weights, count);
    int hues = look.hues;
    look.hues = 0;
    for (int bin = 0; bin < MOSAIC_HUE_BINS; bin++)
      look.hues |= hues >> bin & 1 ? risky[bin] : 0;
    MosaicRunSummary other = summary_of(distance, tile, weights, count);
    MosaicColour gap = {look.mean.l - other.mean.l, look.mean.a - other.mean.a, look.mean.b - other.mean.b};
    float mean = mosaic_gap_bound(distance, gap, look.reach + other.reach, look.hues & other.hues);
    float bound = mosaic_bound_after_rounding(mean * (float)total, (float)total);
    if (!(bound <= (float)cost))
      fail_msg("Trial %d: the bound %f exceeds the cost %d", trial, bound, cost);
    all_bounds += bound;
    all_costs += cost;
  }
  assert_true(all_bounds > least_tightness * all_costs);
}

static void the_euclidean_bound_never_exceeds_the_cost(void **state) {
  check_runs(MOSAIC_DISTANCE_EUCLIDEAN, 0.95);
}

static void the_ciede2000_bound_never_exceeds_the_cost(void **state) {
  check_runs(MOSAIC_DISTANCE_CIEDE2000, 0.6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bent_lightness_never_exceeds_the_lightness_term),
      cmocka_unit_test(reach_is_no_less_than_any_stretched_chroma),
      cmocka_unit_test(a_stretched_hue_stays_between_its_bins_edges),
      cmocka_unit_test(a_spread_moves_no_more_than_its_four_values),
      cmocka_unit_test(the_euclidean_bound_never_exceeds_the_cost),
      cmocka_unit_test(the_ciede2000_bound_never_exceeds_the_cost),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
