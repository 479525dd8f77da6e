/* The `.mosaic` file: a document and its plan, as JSON with relative paths. */
#pragma once

#include "pipeline/result.h"

#define MOSAIC_PROJECT_SUFFIX ".mosaic"

/* It reads what was saved with the project into memory, so that the document outlasts later saves. The other inputs
 * are opened by a pipeline. */
MosaicDocument *mosaic_project_open(const char *path, GError **error);

/* The project alone, from memory. `path` is where the bytes stand, for relative paths and messages. */
MosaicDocument *mosaic_project_parse(const char *bytes, gsize length, const char *path, GError **error);

/* The project is replaced whole or not at all, with a library that was edited in memory, which goes beside it.
 * `result` may be NULL, or be behind the document: it is then kept as the last mosaic that there was. */
gboolean mosaic_project_save(const MosaicDocument *document, const MosaicResult *result, const char *path,
                             MosaicTask *task, GError **error);

/* The same, but unless `*edition` is 0, a file of any other edition is left alone, with MOSAIC_ERROR_NEWER. `*edition`
 * becomes that of the new file. */
gboolean mosaic_project_replace(const MosaicDocument *document, const MosaicResult *result, const char *path,
                                guint32 *edition, MosaicTask *task, GError **error);

/* As in MosaicDocument, for the file as it is now; 0 if there is none. */
guint32 mosaic_project_edition(const char *path);

/* If the document's saved plan is behind it, the document that the plan was made from, with that plan. Else NULL. */
MosaicDocument *mosaic_document_of_plan(const MosaicDocument *document);

/* Whether the saved plan is so far behind that it must not be drawn. One of version 1 always could be. */
gboolean mosaic_document_plan_is_behind(const MosaicDocument *document);
