/* An edited library is saved beside its project, under a name that tells its content: NAME.mosaic.CHECKSUM.mil. So
 * saving a project never changes a file that its earlier edition needs. */
#pragma once

#include "pipeline/document.h"

/* Reads the document's library and shape into memory, if they are among some project's side files: those of today, or
 * the NAME.mosaic.mil and NAME.mosaic.mcs of version 1. What cannot be read stays a path. Several libraries are read
 * only with `merges`, as that can take long. */
void mosaic_side_files_read(MosaicDocument *document, gboolean merges, MosaicTask *task);

char *mosaic_side_library_path(const MosaicLibrary *library, const char *project);
/* It writes nothing if the library is there already. */
gboolean mosaic_side_library_save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error);

/* Removes the side libraries that no project in their folder needs: those named after this one, and `former`, which
 * may be NULL or any path. Those of version 1 stay, since projects in any folder may point at them. */
void mosaic_side_libraries_tidy(const char *project, const char *former);
