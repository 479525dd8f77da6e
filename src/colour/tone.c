#include "colour/tone.h"

#include "colour/lab.h"

#include <pthread.h>

enum { LEVELS = 256, STEPS = 1 << 14 }; /* of linear light: enough to tell the darkest levels apart */

static uint32_t light_of[LEVELS];
static uint8_t level_of[STEPS + 1], sepia_of[LEVELS][3];

static void fill_tables(void) {
  static const int warmth[3] = {25, -4, -33}; /* added to a middle grey */
  for (int level = 0; level < LEVELS; level++) {
    light_of[level] = (uint32_t)(mosaic_linear_levels()[level] * STEPS + 0.5f);
    for (int band = 0; band < 3; band++)
      sepia_of[level][band] = level + warmth[band] * 4 * level * (255 - level) / (255 * 255);
  }
  for (uint32_t step = 0, level = 0; step <= STEPS; step++) {
    while (level + 1 < LEVELS && 2 * step > light_of[level] + light_of[level + 1])
      level++;
    level_of[step] = level;
  }
}

void mosaic_tone_apply(MosaicTone tone, uint8_t *pixels, size_t count, int bands) {
  static pthread_once_t filled = PTHREAD_ONCE_INIT;
  if (tone == MOSAIC_TONE_COLOUR)
    return;
  pthread_once(&filled, fill_tables);
  for (uint8_t *pixel = pixels; pixel < pixels + count * bands; pixel += bands) {
    uint8_t level =
        level_of[(13938 * light_of[pixel[0]] + 46868 * light_of[pixel[1]] + 4730 * light_of[pixel[2]]) >> 16];
    if (tone == MOSAIC_TONE_SEPIA)
      memcpy(pixel, sepia_of[level], 3);
    else
      memset(pixel, level, 3);
  }
}
