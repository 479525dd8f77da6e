/* Shapes by name and from files. */
#pragma once

#include "layout/shape.h"

/* The built-in shapes' names, ending in NULL. */
const char *const *mosaic_shape_names(void);

gboolean mosaic_shape_is_built_in(const char *name);

/* A built-in shape, or a `.mcs` file. */
MosaicShape *mosaic_shape_open(const char *name_or_path, GError **error);
gboolean mosaic_shape_save(const MosaicShape *shape, const char *path, GError **error);
