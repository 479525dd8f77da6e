/* The insides of the two kinds of samples, which come together in a job. */
#pragma once

#include "sample/reduction.h"

/* One class's tiles. Counted, since classes and later requests share it. */
typedef struct {
  MosaicLibrary *library;
  GArray *photos; /* those of its kind */
  Reduction reduction;
  MosaicFraming framing;
  MosaicVariantSet variants;
  MosaicCorrection correction;
  MosaicPicture *shown; /* the pixels of a tile that the class's cells usually show */
  MosaicRows rows;
} ClassTiles;

struct MosaicTileSamples {
  int class_count;
  ClassTiles *classes[];
};
