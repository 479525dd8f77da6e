#include "colour/lab.h"

#include <pthread.h>

static float linear_levels[256];

static void fill_linear_levels(void) {
  for (int level = 0; level < 256; level++) {
    double value = level / 255.0;
    linear_levels[level] = (float)(value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92);
  }
}

const float *mosaic_linear_levels(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fill_linear_levels);
  return linear_levels;
}

MosaicColour mosaic_lab_from_srgb(const uint8_t rgb[3]) {
  const float *linear = mosaic_linear_levels();
  return mosaic_lab_from_light((MosaicLight){linear[rgb[0]], linear[rgb[1]], linear[rgb[2]]});
}
