/* The kinds of file that Mosaic writes, told by their first bytes. A kind is named by a suffix, such as ".tsv". */
#pragma once

#include "mosaic/result.h"

/* FALSE also if it cannot be read, or if Mosaic writes nothing with that suffix. */
gboolean mosaic_file_is_of_kind(const char *path, const char *kind);
