/* Google and Apple cut a large export into numbered archives, at any file. */
#pragma once

#include "sources/file.h"

/* What the names of all parts of the export start with, if this archive or folder is named as one of them. Else 0. */
gsize mosaic_export_name_length(const char *name, gsize length);

/* The folder that each file would be in if every export had been unpacked into one. Files of one such folder get the
 * very same string, which `strings` owns. */
const char **mosaic_joined_folders(const GArray *files, GStringChunk *strings);
