/* The shell's patterns, with *, ? and […], none of which stands for a slash. Case does not count. */
#pragma once

#include <glib.h>

/* A relative pattern may start at any folder of a path. NULL for one that can fit nothing, such as [z-a]. */
GRegex *mosaic_path_pattern_new(const char *text);

/* Whether it fits the path, or a folder on the way. `path` may be NULL. */
gboolean mosaic_path_pattern_fits(const GRegex *pattern, const char *path);

/* A pattern in which only the last part of `path` is one, and its folders stand for themselves. */
char *mosaic_path_pattern_in_folder(const char *path);
