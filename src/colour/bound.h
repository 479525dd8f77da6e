/* Lower bounds on the cost of a run of samples, from a small summary of the cell's run and one of the tile's.
 * docs/internals/matching.md proves them; tests/colour/test-bound.c checks them against true costs. */
#pragma once

#include "colour/distance.h"

#include <stdlib.h>

/* All in 1/MOSAIC_UNIT, and each fits 16 bits. CIEDE2000 samples must have L in 0–100, and a and b within ±128. */
typedef struct {
  MosaicColour mean; /* the weighted mean of mosaic_bound_point, which may be rounded to whole units before and after */
  /* The rest is for CIEDE2000, over the samples that have any weight. */
  float reach;  /* the greatest mosaic_bound_reach, rounded up */
  int32_t hues; /* a tile's: the union of mosaic_hue_bit. A cell's: the union of mosaic_risky_hues of those bits */
} MosaicRunSummary;

#define MOSAIC_HUE_BINS 16

/* Rounding can leave a bound too high by this factor and then this many units a sample, at most. */
#define MOSAIC_BOUND_FACTOR 0.999f
#define MOSAIC_BOUND_SLACK 4.0f

/* For CIEDE2000, lightness is bent so that plain differences never exceed ΔL / S_L. */
MOSAIC_SHARED MosaicColour mosaic_bound_point(MosaicDistance distance, MosaicColour sample) {
  if (distance == MOSAIC_DISTANCE_CIEDE2000) {
    float off_middle = sample.l - 50.0f * MOSAIC_UNIT;
    sample.l = 0.997f * off_middle / (1.0f + 0.0075f / MOSAIC_UNIT * fabsf(off_middle));
  }
  return sample;
}

/* The two highest of four lightnesses less the two lowest. It moves by no more than the four do together, so the gap
 * between two runs' mean spreads can stand in for the gap between their mean lightnesses. */
MOSAIC_SHARED int32_t mosaic_spread(int32_t first, int32_t second, int32_t third, int32_t fourth) {
  int32_t halves = abs((first + second) - (third + fourth)), pairs = abs(first - second) + abs(third - fourth);
  return halves > pairs ? halves : pairs;
}

/* No less than the sample's C′ in any pair: the pair's mean chroma is at least half its own, which limits a's stretch.
 */
MOSAIC_SHARED float mosaic_bound_reach(MosaicColour sample) {
  float a2 = sample.a * sample.a, b2 = sample.b * sample.b;
  /* The stretch squared lies below this line in the chroma squared, clamped. */
  const float slope = 1.12f / (60.0f * 60.0f * MOSAIC_UNIT * MOSAIC_UNIT);
  return sqrtf(mosaic_lesser(mosaic_greater(2.32f - slope * (a2 + b2), 1.13f), 2.25f) * a2 + b2);
}

/* One bit for each 22.5° of hue, counted from 0°. */
MOSAIC_SHARED int32_t mosaic_hue_bit(MosaicColour sample) {
  float a = fabsf(sample.a), b = fabsf(sample.b);
  int32_t bin = (b > 0.41421356f * a) + (b > a) + (b > 2.4142136f * a);
  bin = sample.a < 0.0f ? 7 - bin : bin;
  bin = sample.b < 0.0f ? 15 - bin : bin;
  return 1 << bin;
}

/* The least hue, in degrees, that a bin's lower edge has once a is stretched by 1 to 1.5, or the greatest. */
MOSAIC_SHARED float mosaic_hue_edge(int edge, int greatest) {
  /* Stretching turns hues toward the a axis: back in the first and third quadrants, on in the others. */
  int turns_on = edge / 4 % 2, from_axis = turns_on ? 4 - edge % 4 : edge % 4;
  float turn = from_axis == 1 ? 7.2f : from_axis == 2 ? 11.5f : from_axis == 3 ? 9.5f : 0.1f;
  return 22.5f * (float)edge + (greatest ? 1.0f : -1.0f) * (turns_on == greatest ? turn : 0.1f);
}

/* The bins that can, with a hue in `bin`, have a mean hue within 40° of the blue at 275°. It is slow: tabulate it. */
MOSAIC_SHARED int32_t mosaic_risky_hues(int bin) {
  float low = mosaic_hue_edge(bin, 0), high = mosaic_hue_edge(bin + 1, 1);
  int32_t risky = 0;
  for (int other = 0; other < MOSAIC_HUE_BINS; other++)
    for (int lap = -1; lap <= 1; lap++) {
      float other_low = mosaic_hue_edge(other, 0) + 360.0f * (float)lap;
      float other_high = mosaic_hue_edge(other + 1, 1) + 360.0f * (float)lap;
      float mean_low = 0.5f * (low + other_low), mean_high = 0.5f * (high + other_high);
      int is_shorter_way = other_low - high <= 180.0f && low - other_high <= 180.0f;
      if (is_shorter_way && ((mean_high > 235.0f && mean_low < 315.0f) || mean_low < -45.0f))
        risky |= 1 << other;
    }
  return risky;
}

/* A bound on the run's mean cost a sample, before the allowance for rounding. `gap` is the difference of the means; a
 * smaller gap, a greater reach and more hues only lower it, so it also bounds a whole box of tiles. */
MOSAIC_SHARED float mosaic_gap_bound(MosaicDistance distance, MosaicColour gap, float both_reaches,
                                     int32_t risky_hues) {
  if (distance == MOSAIC_DISTANCE_EUCLIDEAN)
    return sqrtf(gap.l * gap.l + gap.a * gap.a + gap.b * gap.b);
  float chroma = both_reaches * (0.5f / MOSAIC_UNIT);
  float vividness = mosaic_lesser(0.00114f * chroma * chroma, 1.0f);
  float a = (1.5f - 0.5f * vividness) * gap.a, scale = 1.0f + 0.045f * chroma;
  float unrotated = 1.0f - (risky_hues ? 0.8662f : 0.0812f) * vividness;
  return sqrtf(gap.l * gap.l + unrotated * (a * a + gap.b * gap.b) / (scale * scale));
}

/* Turns Σ run weight × run bound into a number that the integer cost is sure to reach. */
MOSAIC_SHARED float mosaic_bound_after_rounding(float weighted_bounds, float total_weight) {
  return weighted_bounds * MOSAIC_BOUND_FACTOR - MOSAIC_BOUND_SLACK * total_weight;
}
