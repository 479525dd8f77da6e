/* The colour formulas as textbooks give them, in double precision with libm. They share nothing with src/colour, so
 * tests can check it by them, and benchmarks take them as the baseline. */
#pragma once

#include <stdint.h>

typedef double (*TextbookDistance)(const double first[3], const double second[3]);

/* sRGB levels are 0–255, and linear light 0–1. */
double textbook_light(double level);
void textbook_lab_from_light(const double light[3], double lab[3]);
void textbook_lab(const double srgb[3], double lab[3]);
double textbook_euclidean(const double first[3], const double second[3]);
double textbook_ciede2000(const double first[3], const double second[3]);
