/* The `.mosaic` file: a document and its plan, as JSON with relative paths. */
#pragma once

#include "pipeline/result.h"

#define MOSAIC_PROJECT_SUFFIX ".mosaic"

/* Reads only the project itself: its inputs are opened by a pipeline. */
MosaicDocument *mosaic_project_open(const char *path, GError **error);

/* The same from memory. `path` is where the bytes stand, for relative paths and messages. */
MosaicDocument *mosaic_project_parse(const char *bytes, gsize length, const char *path, GError **error);

/* `result` may be NULL; its plan is saved if it is finished and has the document's cells and photos. A library or shape
 * that was edited in memory is saved beside the project, as PATH.mil or PATH.mcs. */
gboolean mosaic_project_save(const MosaicDocument *document, const MosaicResult *result, const char *path,
                             MosaicTask *task, GError **error);
