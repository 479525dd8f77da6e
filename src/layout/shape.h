/* A cell's outline and how it repeats, in the pixels of its own mask. */
#pragma once

#include "base/picture.h"
#include "mosaic/shape.h"

/* A mask with fewer pixels a side is meant to look blocky when it is enlarged. */
#define MOSAIC_SMOOTH_MASK_SIDE 64

struct MosaicShape {
  char *name;
  MosaicPicture *mask; /* square, one band; on where above 127 */
  int row_spacing, column_spacing;
  int alternate_row_spacing, alternate_column_spacing;
  int odd_row_offset, odd_column_offset;
  gboolean odd_column_flips_horizontally, odd_column_flips_vertically;
  gboolean odd_row_flips_horizontally, odd_row_flips_vertically;
};

/* Whether a level of a mask, or of transparency, counts as inside. */
static inline gboolean mosaic_is_on(guint8 level) {
  return level > 127;
}

/* With the weights of ITU-R BT.601. */
static inline guint8 mosaic_grey(const guint8 rgb[3]) {
  return (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] + 500) / 1000;
}

/* Takes a reference to `mask`. The spacings start as its side. */
MosaicShape *mosaic_shape_new(const char *name, MosaicPicture *mask);
