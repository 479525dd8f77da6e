/* The insides of the two kinds of samples, which come together in a job. */
#pragma once

#include "sample/reduction.h"

/* One step's tiles. Counted, since steps and later requests share it. */
typedef struct {
  MosaicLibrary *library;
  Reduction reduction;
  MosaicFraming framing;
  MosaicVariantSet variants;
  MosaicCorrection correction;
  MosaicPicture *shown; /* the pixels of a tile that the step's cells usually show */
  MosaicRows rows;
} StepTiles;

struct MosaicTileSamples {
  int step_count;
  StepTiles *steps[];
};
