/* The distance between two pixels: the one definition that every backend compiles. */
#pragma once

#include "colour/portable.h"

/* Samples and costs are integers, in this fraction of a colour's own unit. */
#define MOSAIC_UNIT 128

typedef enum { MOSAIC_DISTANCE_EUCLIDEAN, MOSAIC_DISTANCE_CIEDE2000 } MosaicDistance;

/* Named for CIELAB; Euclidean distances also take other spaces. */
typedef struct {
  float l, a, b;
} MosaicColour;

typedef struct {
  float cosine, sine;
} MosaicAngle;

MOSAIC_SHARED float mosaic_euclidean(MosaicColour p, MosaicColour q) {
  float l = p.l - q.l, a = p.a - q.a, b = p.b - q.b;
  return sqrtf(l * l + a * a + b * b);
}

/* √(C⁷ / (C⁷ + 25⁷)): 0 for greys, 1 for vivid colours. */
MOSAIC_SHARED float mosaic_vividness(float chroma) {
  float square = chroma * chroma, seventh = square * square * square * chroma;
  return sqrtf(seventh / (seventh + 6103515625.0f));
}

MOSAIC_SHARED MosaicAngle mosaic_angle_sum(MosaicAngle x, MosaicAngle y) {
  MosaicAngle sum = {x.cosine * y.cosine - x.sine * y.sine, x.sine * y.cosine + x.cosine * y.sine};
  return sum;
}

/* T = 1 − 0.17 cos(h − 30°) + 0.24 cos 2h + 0.32 cos(3h + 6°) − 0.20 cos(4h − 63°) */
MOSAIC_SHARED float mosaic_hue_weight(MosaicAngle hue) {
  MosaicAngle twice = mosaic_angle_sum(hue, hue), thrice = mosaic_angle_sum(twice, hue);
  MosaicAngle fourfold = mosaic_angle_sum(twice, twice);
  return (1.0f + 0.24f * twice.cosine) - (0.14722432f * hue.cosine + 0.085f * hue.sine) +
         ((0.31824701f * thrice.cosine - 0.03344911f * thrice.sine) -
          (0.09079810f * fourfold.cosine + 0.17820130f * fourfold.sine));
}

/* sin(60° exp(−((h − 275°) / 25°)²)), from the series of arccos², of the 16th root of exp, and of sin. */
MOSAIC_SHARED float mosaic_blue_rotation(MosaicAngle hue) {
  float u = 1.0f - (0.08715574f * hue.cosine - 0.99619470f * hue.sine);
  float w = mosaic_lesser(u * ((0.65656127f + 0.10942688f * u) + u * u * (0.02918050f + 0.00937945f * u)), 1.0f);
  float e = (1.0f - w) + w * w * ((0.5f - 0.16666667f * w) + 0.04166667f * (w * w));
  e *= e;
  e *= e;
  e *= e;
  e *= e;
  /* Nested, since a fourth power could be subnormal, which some processors take a hundred cycles over. */
  float square = e * e;
  return e * (1.04719755f + square * (square * (0.01049450f - 0.00027401f * square) - 0.19139677f));
}

/* CIEDE2000 with kL = kC = kH = 1, without trigonometry. */
MOSAIC_SHARED float mosaic_ciede2000(MosaicColour p, MosaicColour q) {
  const float tiny = 1e-20f; /* keeps greys, whose hue does not count, from dividing by zero */
  float pb2 = p.b * p.b, qb2 = q.b * q.b;
  float stretch = 1.5f - 0.5f * mosaic_vividness(0.5f * (sqrtf(p.a * p.a + pb2) + sqrtf(q.a * q.a + qb2)));
  float pa = stretch * p.a, qa = stretch * q.a;
  float pc = sqrtf(pa * pa + pb2), qc = sqrtf(qa * qa + qb2), chroma = 0.5f * (pc + qc);

  /* The way that the hue turns from p to q. Exactly opposite hues turn from the lower angle to the higher. */
  float cross = p.a * q.b - q.a * p.b, upper = p.b != 0.0f ? p.b : p.a;
  float turn = (cross != 0.0f ? cross : upper) < 0.0f ? -1.0f : 1.0f;

  /* With both hue vectors brought to the length pc × qc, their sum and the normal of their chord both point along the
   * mean hue. They never vanish together, so adding them is accurate for equal and for opposite hues. */
  float px = qc * pa, py = qc * p.b, qx = pc * qa, qy = pc * q.b;
  float chord_x = qx - px, chord_y = qy - py;
  float mean_x = (px + qx) + turn * chord_y, mean_y = (py + qy) - turn * chord_x;
  float inverse_length = 1.0f / sqrtf(mean_x * mean_x + mean_y * mean_y + tiny);
  MosaicAngle hue = {mean_x * inverse_length, mean_y * inverse_length};

  float off_middle = 0.5f * (p.l + q.l) - 50.0f, off_square = off_middle * off_middle;
  float root = sqrtf(20.0f + off_square), hue_scale = 1.0f + 0.015f * chroma * mosaic_hue_weight(hue);
  float l = (q.l - p.l) * root / (root + 0.015f * off_square);
  float c = (qc - pc) / (1.0f + 0.045f * chroma);
  float h2 = (chord_x * chord_x + chord_y * chord_y) / (pc * qc * (hue_scale * hue_scale) + tiny);
  float rotation = 2.0f * mosaic_vividness(chroma) * mosaic_blue_rotation(hue);
  return sqrtf(l * l + c * c + h2 - rotation * (c * turn) * sqrtf(h2));
}

/* The cost of one pixel, from samples in 1/MOSAIC_UNIT. It is below 2¹⁷. */
MOSAIC_SHARED int32_t mosaic_pixel_cost(MosaicDistance distance, MosaicColour p, MosaicColour q) {
  if (distance == MOSAIC_DISTANCE_EUCLIDEAN)
    return (int32_t)(mosaic_euclidean(p, q) + 0.5f);
  const float step = 1.0f / MOSAIC_UNIT;
  MosaicColour first = {p.l * step, p.a * step, p.b * step}, second = {q.l * step, q.a * step, q.b * step};
  return (int32_t)(mosaic_ciede2000(first, second) * MOSAIC_UNIT + 0.5f);
}

/* Sample `index` of three planes of `count` samples each. */
MOSAIC_SHARED MosaicColour mosaic_sample_at(const int16_t *planes, int count, int index) {
  MosaicColour colour = {(float)planes[index], (float)planes[count + index], (float)planes[2 * count + index]};
  return colour;
}
