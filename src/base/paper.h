/* Sizes on paper. */
#pragma once

#include <glib.h>

#define MOSAIC_INCH 25.4 /* millimetres */

typedef struct {
  double width, height; /* millimetres; no width: not given */
  gboolean named;       /* a standard sheet such as A1, which turns to suit the picture */
} MosaicPaper;
