#include "library/fingerprint.h"

#include "library/pixels.h"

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

int mosaic_fingerprints_distance(const MosaicFingerprint *first, const MosaicFingerprint *second) {
  int change = 0;
  for (gsize i = 0; i < sizeof first->colours; i++)
    change += abs(first->colours[i] - second->colours[i]);
  if (!first->pattern || !second->pattern)
    return 30 * change / (int)sizeof first->colours;
  return 5 * __builtin_popcountll(first->pattern ^ second->pattern) + change / (int)sizeof first->colours;
}
