/* The JSON sidecars of a Google Takeout that lies unpacked in folders. An archive's listing has its own. */
#pragma once

#include "sources/file.h"

/* Gives each such file its note. `root` is the folder that they were found in, for which the notes are remembered. */
void mosaic_takeout_read_notes(GArray *files, const char *root, MosaicTask *task);
