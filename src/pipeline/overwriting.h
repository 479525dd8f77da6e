/* Keeps an output from replacing an input, a photo, or a file of another kind. */
#pragma once

#include "pipeline/document.h"

/* Whether two paths lead to one file, which need not exist yet. */
gboolean mosaic_same_file(const char *path, const char *other);

/* The paths that a document reads. */
GStrv mosaic_document_inputs(const MosaicDocument *document);

/* Fails if `output` is the same file as one of `inputs`, which ends in NULL, or cannot be written, or holds something
 * that is not of its kind. `kind` is the usual suffix of what will be written, such as ".tsv"; NULL for its own. */
gboolean mosaic_check_output(const char *output, const char *kind, const char *const *inputs, GError **error);

/* Whether `output` lies in one of the folders that a document takes its photos from. */
gboolean mosaic_is_among_photos(const char *output, const MosaicDocument *document);

/* Fails if `output` would replace a picture of the document's library, be it used, excluded or skipped. */
gboolean mosaic_check_photos_spared(const char *output, const MosaicDocument *document, const MosaicLibrary *library,
                                    GError **error);
