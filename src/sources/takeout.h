/* The rules for an export of Google Photos: the bin is left out, and an edited copy stands for its original. */
#pragma once

#include "sources/file.h"

/* `folders` are as mosaic_joined_folders gives them. Each photo also gets the note of its sidecar. */
void mosaic_takeout_apply(GArray *files, const char *const *folders);
