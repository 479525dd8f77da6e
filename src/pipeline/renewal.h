/* Brings what a document says of photos and cells up to date, so that it will be found again after the next change. */
#pragma once

#include "pipeline/result.h"

/* Gives the document the roster of this library. */
void mosaic_document_note_photos(MosaicDocument *document, const MosaicLibrary *library);
/* The same, unless it knows them all. Call it before keys of the library are added. */
void mosaic_document_note_new_photos(MosaicDocument *document, const MosaicLibrary *library);

/* Rewrites its keys for the result's library, and its holds and edits for the result's grid. The mosaic that it makes
 * stays the same. What the result does not have stays as it is. */
void mosaic_document_renew(MosaicDocument *document, const MosaicResult *result);
