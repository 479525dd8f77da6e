/* Rough libraries to look at while a long one is prepared. Nothing in them reaches the real one. */
#pragma once

#include "library/library-private.h"
#include "sources/file.h"

/* Quickly, from the camera's thumbnail where there is one. It leaves the record empty if it fails. */
void mosaic_draft_sketch(const MosaicFile *file, MosaicStore *store, MosaicTask *task, MosaicRecord *record);

/* The photos that `library` has, and then each of `prepared` that has a name, or else its sketch. NULL if that is none.
 */
MosaicLibrary *mosaic_draft_library(const MosaicLibrary *library, const GArray *prepared, const GArray *sketches);
