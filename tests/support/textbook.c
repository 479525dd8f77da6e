#include "support/textbook.h"

#include <math.h>

#define DEGREE (M_PI / 180)

double textbook_light(double level) {
  level /= 255;
  return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

void textbook_lab(const double srgb[3], double lab[3]) {
  textbook_lab_from_light((double[]){textbook_light(srgb[0]), textbook_light(srgb[1]), textbook_light(srgb[2])}, lab);
}

void textbook_lab_from_light(const double light[3], double lab[3]) {
  static const double to_xyz[3][3] = {
      {0.4124564, 0.3575761, 0.1804375}, {0.2126729, 0.7151522, 0.0721750}, {0.0193339, 0.1191920, 0.9503041}};
  double curved[3];
  for (int axis = 0; axis < 3; axis++) {
    double value = 0, white = 0;
    for (int band = 0; band < 3; band++) {
      value += to_xyz[axis][band] * light[band];
      white += to_xyz[axis][band];
    }
    value /= white;
    curved[axis] = value > pow(6.0 / 29, 3) ? cbrt(value) : value / (3 * pow(6.0 / 29, 2)) + 4.0 / 29;
  }
  lab[0] = 116 * curved[1] - 16;
  lab[1] = 500 * (curved[0] - curved[1]);
  lab[2] = 200 * (curved[1] - curved[2]);
}

static double square(double x) {
  return x * x;
}

double textbook_euclidean(const double first[3], const double second[3]) {
  return sqrt(square(first[0] - second[0]) + square(first[1] - second[1]) + square(first[2] - second[2]));
}

static double seventh_power_ratio(double chroma) {
  double power = pow(chroma, 7);
  return sqrt(power / (power + pow(25, 7)));
}

/* The steps of Sharma, Wu and Dalal (2005). */
double textbook_ciede2000(const double first[3], const double second[3]) {
  const double *colours[2] = {first, second};
  double plain_chroma = (sqrt(square(first[1]) + square(first[2])) + sqrt(square(second[1]) + square(second[2]))) / 2;
  double g = (1 - seventh_power_ratio(plain_chroma)) / 2, chroma[2], hue[2];
  for (int i = 0; i < 2; i++) {
    double a = (1 + g) * colours[i][1], b = colours[i][2];
    chroma[i] = sqrt(a * a + b * b);
    hue[i] = atan2(b, a) / DEGREE;
    hue[i] += hue[i] < 0 ? 360 : 0;
  }

  double hue_step = hue[1] - hue[0], mean_hue = (hue[0] + hue[1]) / 2;
  if (fabs(hue_step) > 180) {
    hue_step += hue_step > 0 ? -360 : 360;
    mean_hue += mean_hue < 180 ? 180 : -180;
  }
  double mean_chroma = (chroma[0] + chroma[1]) / 2, from_middle = square((first[0] + second[0]) / 2 - 50);
  double t = 1 - 0.17 * cos((mean_hue - 30) * DEGREE) + 0.24 * cos(2 * mean_hue * DEGREE) +
             0.32 * cos((3 * mean_hue + 6) * DEGREE) - 0.20 * cos((4 * mean_hue - 63) * DEGREE);
  double lightness_term = (second[0] - first[0]) / (1 + 0.015 * from_middle / sqrt(20 + from_middle));
  double chroma_term = (chroma[1] - chroma[0]) / (1 + 0.045 * mean_chroma);
  double hue_term = 2 * sqrt(chroma[0] * chroma[1]) * sin(hue_step / 2 * DEGREE) / (1 + 0.015 * mean_chroma * t);
  double angle = 30 * exp(-square((mean_hue - 275) / 25));
  double rotation = -sin(2 * angle * DEGREE) * 2 * seventh_power_ratio(mean_chroma);
  return sqrt(square(lightness_term) + square(chroma_term) + square(hue_term) + rotation * chroma_term * hue_term);
}
