/* A cell's outline and how it repeats, in the pixels of its own mask. */
#pragma once

#include "base/picture.h"

/* Counted, and not changed once it is shared. */
typedef struct {
  char *name;
  MosaicPicture *mask; /* square, one band; on where above 127 */
  int row_spacing, column_spacing;
  int alternate_row_spacing, alternate_column_spacing;
  int odd_row_offset, odd_column_offset;
  gboolean odd_column_flips_horizontally, odd_column_flips_vertically;
  gboolean odd_row_flips_horizontally, odd_row_flips_vertically;
} MosaicShape;

/* Takes a reference to `mask`. The spacings start as its side. */
MosaicShape *mosaic_shape_new(const char *name, MosaicPicture *mask);
MosaicShape *mosaic_shape_copy(const MosaicShape *shape);
MosaicShape *mosaic_shape_ref(MosaicShape *shape);
void mosaic_shape_unref(MosaicShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicShape, mosaic_shape_unref)

/* Refuses an empty mask, and spacings that never advance. */
gboolean mosaic_shape_check(const MosaicShape *shape, GError **error);
