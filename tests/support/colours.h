/* Samples from the parts of CIELAB where bounds are most likely to fail. */
#pragma once

#include "colour/distance.h"

#include <glib.h>

/* Two runs of `count` samples in whole units, from a family that `random` picks: anything, blues, near-greys, opposite
 * hues, darks, lights, or two runs that differ by one small step. */
void test_awkward_runs(GRand *random, int count, MosaicColour *first, MosaicColour *second);
