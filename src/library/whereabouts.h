/* Where a library's originals are. A `.mil` may be given away, so it names no folder: the user's state folder does. */
#pragma once

#include "library/library.h"

/* Leaves each photo of a library that is not shared yet with the name and path that a `.mil` at `path` may hold: the
 * file's name alone, and a coded path if the original lies under the library's own folder. */
void mosaic_whereabouts_conceal(MosaicLibrary *library, const char *path);

/* Remembers the names and paths of a library that is being saved. `edition` tells its content from any other's. */
gboolean mosaic_whereabouts_remember(const MosaicLibrary *library, const char *path, const char *edition,
                                     GError **error);

/* Gives them back to a library that was just read: as they were remembered, or else as far as its coded paths lead. */
void mosaic_whereabouts_recall(MosaicLibrary *library, const char *path, const char *edition);

/* For a library that is now at `path`, and whose paths are as they were when it was saved in `old_folder`. */
void mosaic_whereabouts_follow_move(MosaicLibrary *library, const char *old_folder, const char *path);
