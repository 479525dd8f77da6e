/* Turns a `.mil` back into picture files. */
#pragma once

#include "base/task.h"

/* Saves each stored square, a cut-out's with its transparency, directly in `folder`, which is created if need be, and
 * replaces no file. Of a damaged library it saves the photos that are whole and warns of the rest; it fails if there
 * are none. */
gboolean mosaic_library_extract(const char *path, const char *folder, int *saved, MosaicTask *task, GError **error);
