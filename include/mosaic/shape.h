/* A cell's outline and how it repeats, in the pixels of its own mask. */
#pragma once

#include "mosaic/picture.h"

/* Counted, and not changed once it is shared. */
typedef struct MosaicShape MosaicShape;

/* The built-in shapes' names, ending in NULL. */
const char *const *mosaic_shape_names(void);
gboolean mosaic_shape_is_built_in(const char *name);

/* A built-in shape, or a `.mcs` file. */
MosaicShape *mosaic_shape_open(const char *name_or_path, GError **error);
gboolean mosaic_shape_save(const MosaicShape *shape, const char *path, GError **error);

MosaicShape *mosaic_shape_copy(const MosaicShape *shape);
MosaicShape *mosaic_shape_ref(MosaicShape *shape);
void mosaic_shape_unref(MosaicShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicShape, mosaic_shape_unref)

const char *mosaic_shape_name(const MosaicShape *shape);
/* Square, with one band; on where above 127. */
MosaicPicture *mosaic_shape_mask(const MosaicShape *shape);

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
