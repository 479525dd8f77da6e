/* Keeps an output from replacing one of its own inputs. */
#pragma once

#include "pipeline/document.h"

/* Whether two paths lead to one file, which need not exist yet. */
gboolean mosaic_same_file(const char *path, const char *other);

/* The paths that a document reads, and `project` unless that is NULL. */
GStrv mosaic_document_inputs(const MosaicDocument *document, const char *project);

/* Fails if `output` is the same file as one of `inputs`, which ends in NULL, or cannot be written. */
gboolean mosaic_check_output(const char *output, const char *const *inputs, GError **error);

/* Whether `output` lies in one of the folders that a document takes its photos from. */
gboolean mosaic_is_among_photos(const char *output, const MosaicDocument *document);

/* Fails if `output` is the original of one of the photos. */
gboolean mosaic_check_photos_spared(const char *output, const MosaicLibrary *library, GError **error);
