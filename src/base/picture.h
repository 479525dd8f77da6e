/* Pictures, and runs of their pixels. */
#pragma once

#include "mosaic/picture.h"

/* Part of a row: the pixels from `start` to before `end`. */
typedef struct {
  int start, end;
} MosaicRun;
