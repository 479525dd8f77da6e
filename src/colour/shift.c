#include "colour/shift.h"

#include "colour/lab.h"

#include <pthread.h>

enum { LANES = 8, BATCH = 32 * LANES, ROOT_STEPS = 4096 };

/* The sRGB level of a light, by its square root, which is near enough to sRGB's own curve for a small table. */
static uint8_t levels_by_root[ROOT_STEPS + 1];

static void fill_levels_by_root(void) {
  const float *linear = mosaic_linear_levels();
  for (int step = 0, level = 0; step <= ROOT_STEPS; step++) {
    float root = (float)step / ROOT_STEPS;
    while (level < 255 && 2 * root * root > linear[level] + linear[level + 1])
      level++;
    levels_by_root[step] = level;
  }
}

MOSAIC_SHARED int32_t root_step(float light) {
  return (int32_t)(sqrtf(mosaic_lesser(mosaic_greater(light, 0.0f), 1.0f)) * ROOT_STEPS + 0.5f);
}

typedef struct {
  float light[3][BATCH];
  int32_t steps[3][BATCH];
} Batch;

/* In three loops, since one long chain of dependent steps would leave the processor mostly waiting. */
MOSAIC_VECTORISED static void shift_batch(Batch *batch, int vectors, MosaicColour shift) {
  float(*planes)[BATCH] = batch->light;
  for (int i = 0; i < vectors * LANES; i++) {
    MosaicColour lab = mosaic_lab_from_light((MosaicLight){planes[0][i], planes[1][i], planes[2][i]});
    planes[0][i] = lab.l + shift.l;
    planes[1][i] = lab.a + shift.a;
    planes[2][i] = lab.b + shift.b;
  }
  for (int i = 0; i < vectors * LANES; i++) {
    MosaicLight light = mosaic_light_from_lab((MosaicColour){planes[0][i], planes[1][i], planes[2][i]});
    planes[0][i] = light.red;
    planes[1][i] = light.green;
    planes[2][i] = light.blue;
  }
  for (int band = 0; band < 3; band++)
    for (int i = 0; i < vectors * LANES; i++)
      batch->steps[band][i] = root_step(planes[band][i]);
}

void mosaic_shift_colours(uint8_t *pixels, int count, MosaicColour shift) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fill_levels_by_root);
  const float *linear = mosaic_linear_levels();
  Batch batch;
  for (; count > 0; count -= BATCH, pixels += 3 * BATCH) {
    int length = count < BATCH ? count : BATCH, vectors = (length + LANES - 1) / LANES;
    for (int band = 0; band < 3; band++)
      memset(batch.light[band] + (vectors - 1) * LANES, 0, LANES * sizeof(float));
    for (int i = 0; i < length; i++)
      for (int band = 0; band < 3; band++)
        batch.light[band][i] = linear[pixels[3 * i + band]];
    shift_batch(&batch, vectors, shift);
    for (int i = 0; i < length; i++)
      for (int band = 0; band < 3; band++)
        pixels[3 * i + band] = levels_by_root[batch.steps[band][i]];
  }
}
