/* The `.mosaic` file: a document and its plan, as JSON with relative paths. */
#pragma once

#include "pipeline/result.h"

/* The project alone, from memory. `path` is where the bytes stand, for relative paths and messages. */
MosaicDocument *mosaic_project_parse(const char *bytes, gsize length, const char *path, GError **error);
