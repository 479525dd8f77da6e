#include "support/colours.h"

typedef struct {
  double lightness, chroma, degrees;
} Polar;

static double around(GRand *random, double middle, double reach) {
  return middle + reach * g_rand_double_range(random, -1, 1);
}

static MosaicColour sample_near(GRand *random, Polar centre, double spread) {
  double l = around(random, centre.lightness, spread), angle = centre.degrees * G_PI / 180;
  double a = around(random, centre.chroma * cos(angle), spread), b = around(random, centre.chroma * sin(angle), spread);
  return (MosaicColour){(float)round(CLAMP(l, 0, 100) * MOSAIC_UNIT), (float)round(CLAMP(a, -128, 128) * MOSAIC_UNIT),
                        (float)round(CLAMP(b, -128, 128) * MOSAIC_UNIT)};
}

static Polar any_colour(GRand *random) {
  Polar colour = {.lightness = around(random, 50, 50)};
  colour.chroma = 181 * pow(g_rand_double(random), 2);
  colour.degrees = around(random, 180, 180);
  return colour;
}

void test_awkward_runs(GRand *random, int count, MosaicColour *first, MosaicColour *second) {
  enum { ANY, BLUES, GREYS, OPPOSITES, EXTREMES, CLOSE, FAMILIES };
  Polar one = any_colour(random), other = any_colour(random);
  /* With equal lightness, the bound has only its weaker part left. */
  if (g_rand_boolean(random))
    other.lightness = one.lightness;
  switch (g_rand_int_range(random, ANY, FAMILIES)) {
  case BLUES:
    one.degrees = around(random, 275, 70);
    other.degrees = around(random, one.degrees, 40);
    break;
  case GREYS:
    one.chroma /= 60;
    other.chroma /= 60;
    break;
  case OPPOSITES:
    other.degrees = around(random, one.degrees + 180, g_rand_boolean(random) ? 0 : 3);
    break;
  case EXTREMES:
    one.lightness = g_rand_boolean(random) ? 0 : 100;
    other.chroma = one.chroma = 0;
    break;
  case CLOSE:
    other.lightness = around(random, one.lightness, 0.5);
    other.chroma = around(random, one.chroma, 3);
    other.degrees = around(random, one.degrees, 3);
    break;
  default:
    break;
  }
  double spread = g_rand_boolean(random) ? 0 : 20 * pow(g_rand_double(random), 4);
  for (int i = 0; i < count; i++) {
    first[i] = sample_near(random, one, spread);
    second[i] = sample_near(random, other, spread);
  }
}
