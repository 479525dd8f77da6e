#include "library/fingerprint.h"

#include "library/pixels.h"

#include <math.h>

enum { SIDE = 32, FREQUENCIES = 8, LARGEST_EXPOSURE_CHANGE = 28, LARGEST_COLOUR_CHANGE = 9 };

/* 256 cos(iπ / 64), for a quarter turn. */
static const gint16 cosines[SIDE + 1] = {256, 256, 255, 253, 251, 248, 245, 241, 237, 231, 226,
                                         220, 213, 206, 198, 190, 181, 172, 162, 152, 142, 132,
                                         121, 109, 98,  86,  74,  62,  50,  38,  25,  13,  0};

static int cosine_basis(int frequency, int position) {
  int angle = frequency * (2 * position + 1) % (4 * SIDE);
  angle = MIN(angle, 4 * SIDE - angle);
  return angle <= SIDE ? cosines[angle] : -cosines[2 * SIDE - angle];
}

/* The cosine transform of the luma, from frequency 1 up: those of 0 say little more than that the sky is bright. */
static void transform(const MosaicPicture *square, gint64 coefficients[FREQUENCIES * FREQUENCIES]) {
  int basis[FREQUENCIES][SIDE], rows[SIDE][FREQUENCIES] = {{0}};
  for (int u = 0; u < FREQUENCIES; u++)
    for (int x = 0; x < SIDE; x++)
      basis[u][x] = cosine_basis(u + 1, x);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      for (int u = 0, luma = mosaic_luma(mosaic_picture_at(square, x, y)); u < FREQUENCIES; u++)
        rows[y][u] += basis[u][x] * luma;
  for (int i = 0; i < FREQUENCIES * FREQUENCIES; i++) {
    coefficients[i] = 0;
    for (int y = 0; y < SIDE; y++)
      coefficients[i] += (gint64)basis[i / FREQUENCIES][y] * rows[y][i % FREQUENCIES];
  }
}

static guint64 pattern_of(const MosaicPicture *square) {
  /* A wave of one level gives SIDE² / 4 × 256²; the signs of waves well below that are noise. */
  const gint64 noise = SIDE * SIDE / 4 * 256 * 256 / 2;
  gint64 coefficients[FREQUENCIES * FREQUENCIES];
  transform(square, coefficients);
  guint64 pattern = 0;
  int telling = 0;
  for (int i = 0; i < FREQUENCIES * FREQUENCIES; i++) {
    pattern |= (guint64)(coefficients[i] > 0) << i;
    telling += ABS(coefficients[i]) > noise;
  }
  return telling >= FREQUENCIES * FREQUENCIES / 3 ? pattern : 0;
}

MosaicFingerprint mosaic_fingerprint_of(const MosaicPicture *picture) {
  g_autoptr(MosaicPicture) square =
      mosaic_picture_averaged(picture, mosaic_picture_area(picture, MOSAIC_WHOLE_AREA), SIDE, SIDE);
  MosaicFingerprint fingerprint = {.pattern = pattern_of(square)};
  MosaicPicture colours = {MOSAIC_FINGERPRINT_GRID, MOSAIC_FINGERPRINT_GRID, 3, fingerprint.colours};
  mosaic_picture_average(square, (MosaicArea){0, 0, SIDE, SIDE}, &colours);
  return fingerprint;
}

gboolean mosaic_fingerprints_share_colours(const MosaicFingerprint *first, const MosaicFingerprint *second) {
  const int count = sizeof first->colours;
  int brighter = 0, change = 0;
  for (int i = 0; i < count; i++)
    brighter += first->colours[i] - second->colours[i];
  brighter /= count;
  for (int i = 0; i < count; i++)
    change += abs(first->colours[i] - second->colours[i] - brighter);
  return abs(brighter) <= LARGEST_EXPOSURE_CHANGE && change <= LARGEST_COLOUR_CHANGE * count;
}

enum { BLOCKS = MOSAIC_FINGERPRINT_GRID * MOSAIC_FINGERPRINT_GRID };

/* A fingerprint's colours, parted into what an edit changes at will and what it leaves. */
typedef struct {
  double mean[3], contrast;
  double lights[BLOCKS], tints[BLOCKS * 3]; /* about their means, and of about unit spread */
} Blocks;

/* Gives the spread that they had. One well below `noise` is not blown up. */
static double normalise(double *values, int count, double noise) {
  double squares = 0;
  for (int i = 0; i < count; i++)
    squares += values[i] * values[i] / count;
  for (int i = 0; i < count; i++)
    values[i] /= sqrt(squares + noise * noise);
  return sqrt(squares);
}

static Blocks blocks_of(const MosaicFingerprint *fingerprint) {
  Blocks blocks = {0};
  double mean_light = 0;
  for (int i = 0; i < BLOCKS * 3; i++)
    blocks.mean[i % 3] += (double)fingerprint->colours[i] / BLOCKS;
  for (int block = 0; block < BLOCKS; block++)
    mean_light += (double)mosaic_luma(fingerprint->colours + 3 * block) / BLOCKS;
  for (int block = 0; block < BLOCKS; block++)
    blocks.lights[block] = mosaic_luma(fingerprint->colours + 3 * block) - mean_light;
  for (int i = 0; i < BLOCKS * 3; i++)
    blocks.tints[i] = fingerprint->colours[i] - blocks.mean[i % 3] - blocks.lights[i / 3];
  blocks.contrast = normalise(blocks.lights, BLOCKS, 3);
  normalise(blocks.tints, BLOCKS * 3, 4);
  return blocks;
}

static double root_mean_square_difference(const double *first, const double *second, int count) {
  double squares = 0;
  for (int i = 0; i < count; i++)
    squares += (first[i] - second[i]) * (first[i] - second[i]);
  return sqrt(squares / count);
}

/* In bits. Those of fine waves count for less, since a trim turns them first. */
static double pattern_difference(guint64 first, guint64 second) {
  int total = 0, differing = 0;
  for (int i = 0; i < FREQUENCIES * FREQUENCIES; i++) {
    int weight = MAX(12 - i / FREQUENCIES - i % FREQUENCIES, 1);
    total += weight;
    differing += (first ^ second) >> i & 1 ? weight : 0;
  }
  return (double)differing * FREQUENCIES * FREQUENCIES / total;
}

/* Plain pictures have nothing but their colours to tell them apart, so those must hardly change. */
static double plain_distance(const MosaicFingerprint *first, const MosaicFingerprint *second, double contrast) {
  int worst = 0;
  for (int i = 0; i < BLOCKS * 3; i++)
    worst = MAX(worst, abs(first->colours[i] - second->colours[i]));
  return MOSAIC_SAME_PHOTO_DISTANCE * (worst / (4 + 0.15 * contrast) + (first->pattern || second->pattern ? 0.4 : 0));
}

/* docs/libraries.md gives what these weights were measured to recognise. */
int mosaic_fingerprints_distance(const MosaicFingerprint *first, const MosaicFingerprint *second) {
  Blocks one = blocks_of(first), other = blocks_of(second);
  double contrast = MIN(one.contrast, other.contrast);
  if (!first->pattern || !second->pattern)
    return (int)ceil(plain_distance(first, second, contrast));
  double plainness = 1 / (1 + contrast * contrast / 4);
  double bits = pattern_difference(first->pattern, second->pattern);
  double lights = root_mean_square_difference(one.lights, other.lights, BLOCKS);
  double tints = root_mean_square_difference(one.tints, other.tints, BLOCKS * 3);
  double exposure = root_mean_square_difference(one.mean, other.mean, 3);
  /* Taking all colour away changes the tints by 1; only other colours change them by more. */
  return (int)ceil(bits * (1.7 + bits / 6 + 6 * plainness) + 110 * lights + 22 * tints + 200 * MAX(tints - 1, 0) +
                   exposure * (0.2 + 20 * plainness));
}
