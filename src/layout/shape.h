/* A cell's outline and how it repeats, in the pixels of its own mask. */
#pragma once

#include "base/picture.h"

/* A mask with fewer pixels a side is meant to look blocky when it is enlarged. */
#define MOSAIC_SMOOTH_MASK_SIDE 64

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

/* One of a shape's spacings, offsets and flips. */
typedef struct {
  const char *name; /* as a flag */
  gsize offset;
  gboolean is_flip;
} MosaicShapeField;

enum { MOSAIC_SHAPE_FIELD_COUNT = 10 };

/* In the order of a `.mcs` file, ending in one with no name. */
const MosaicShapeField *mosaic_shape_fields(void);

static inline int mosaic_shape_get(const MosaicShape *shape, const MosaicShapeField *field) {
  return G_STRUCT_MEMBER(int, shape, field->offset);
}

static inline void mosaic_shape_set(MosaicShape *shape, const MosaicShapeField *field, int value) {
  G_STRUCT_MEMBER(int, shape, field->offset) = value;
}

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
MosaicShape *mosaic_shape_copy(const MosaicShape *shape);
MosaicShape *mosaic_shape_ref(MosaicShape *shape);
void mosaic_shape_unref(MosaicShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicShape, mosaic_shape_unref)

/* How many of the mask's pixels are on. */
int mosaic_shape_area(const MosaicShape *shape);

/* Refuses an empty mask, and spacings that never advance or are past the limits. */
gboolean mosaic_shape_check(const MosaicShape *shape, GError **error);

/* What a mask picture shows, in one band: its opacity if part of it is transparent, else its greys. */
MosaicPicture *mosaic_shape_levels(const MosaicPicture *picture);

/* The shape in those levels. The picture is centred in a square, and the spacings start as its width and height. */
MosaicShape *mosaic_shape_from_picture(const char *name, const MosaicPicture *picture);

/* How a checked shape repeats: each cell in a tint of its own, overlaps in red and gaps transparent. A mask's side is
 * `cell_pixels` long. Four bands. */
MosaicPicture *mosaic_shape_preview(const MosaicShape *shape, int width, int height, double cell_pixels);

/* The share of the plane that a checked shape's cells cover: exactly 1 if they leave no gap. */
double mosaic_shape_coverage(const MosaicShape *shape);
