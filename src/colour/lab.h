/* sRGB to linear light and to CIELAB (D65, L 0–100). The inline functions vectorise. */
#pragma once

#include "colour/distance.h"

#include <string.h>

typedef struct {
  float red, green, blue;
} MosaicLight;

/* The linear light, 0–1, of each 8-bit sRGB level. */
const float *mosaic_linear_levels(void);

/* For x above 0.008, within 2 parts in 10⁷. libm's cbrtf neither vectorises nor rounds alike everywhere. */
MOSAIC_SHARED float mosaic_cube_root(float x) {
  /* A third of the exponent gives x^(−1/3) within 4%; each step cubes the error. */
  int32_t bits;
  memcpy(&bits, &x, sizeof bits);
  bits = 0x54A21D2A - (int32_t)((float)bits * (1.0f / 3));
  float inverse;
  memcpy(&inverse, &bits, sizeof inverse);
  float miss = 1.0f - x * inverse * (inverse * inverse);
  inverse += inverse * miss * (1.0f / 3 + 2.0f / 9 * miss);
  miss = 1.0f - x * inverse * (inverse * inverse);
  inverse += inverse * miss * (1.0f / 3 + 2.0f / 9 * miss);
  return x * inverse * inverse;
}

MOSAIC_SHARED float mosaic_lab_curve(float t) {
  const float knee = 216.0f / 24389;
  float root = mosaic_cube_root(mosaic_greater(t, knee)), line = 841.0f / 108 * t + 4.0f / 29;
  return t > knee ? root : line;
}

MOSAIC_SHARED MosaicColour mosaic_lab_from_light(MosaicLight light) {
  /* X, Y and Z over the white's, written around green so that a grey has no colour at all. */
  float red = light.red - light.green, blue = light.blue - light.green;
  float x = mosaic_lab_curve(light.green + (0.4339499f * red + 0.1898403f * blue));
  float y = mosaic_lab_curve(light.green + (0.2126729f * red + 0.0721750f * blue));
  float z = mosaic_lab_curve(light.green + (0.0177566f * red + 0.8727755f * blue));
  MosaicColour lab = {116.0f * y - 16.0f, 500.0f * (x - y), 200.0f * (y - z)};
  return lab;
}

MOSAIC_SHARED float mosaic_undo_lab_curve(float f) {
  return f > 6.0f / 29 ? f * f * f : 108.0f / 841 * (f - 4.0f / 29);
}

/* How much of a colour's distance from the grey of its luminance can stay. Keeping all would flatten the texture of
 * vivid areas when the channels are clipped, and keeping only what fits would bleach them: this goes half way. */
MOSAIC_SHARED float mosaic_share_to_keep(float grey, MosaicLight tint) {
  float above = mosaic_greater(tint.red, mosaic_greater(tint.green, tint.blue));
  float below = -mosaic_lesser(tint.red, mosaic_lesser(tint.green, tint.blue));
  const float tiny = 1e-6f;
  float fits = mosaic_lesser((1.0f - grey) / mosaic_greater(above, tiny), grey / mosaic_greater(below, tiny));
  return 0.5f + 0.5f * mosaic_lesser(mosaic_greater(fits, 0.0f), 1.0f);
}

/* The inverse of mosaic_lab_from_light, brought toward sRGB. */
MOSAIC_SHARED MosaicLight mosaic_light_from_lab(MosaicColour lab) {
  float f = (lab.l + 16.0f) * (1.0f / 116), grey = mosaic_undo_lab_curve(f);
  float x = mosaic_undo_lab_curve(f + lab.a * (1.0f / 500)) - grey,
        z = mosaic_undo_lab_curve(f - lab.b * (1.0f / 200)) - grey;
  MosaicLight tint = {3.079954f * x - 0.542816f * z, -0.921259f * x + 0.045247f * z, 0.052887f * x + 1.151138f * z};
  float share = mosaic_share_to_keep(grey, tint);
  return (MosaicLight){grey + share * tint.red, grey + share * tint.green, grey + share * tint.blue};
}

MosaicColour mosaic_lab_from_srgb(const uint8_t rgb[3]);
