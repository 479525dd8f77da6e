/* Small files that outlast a run and belong to this user alone. Each starts with a checksum of the rest. */
#pragma once

#include <glib.h>

/* Under Mosaic's part of the user's state folder. */
char *mosaic_state_path(const char *first, ...) G_GNUC_NULL_TERMINATED;

/* It makes the folders on the way, and replaces the file whole. */
gboolean mosaic_state_write(const char *path, const GByteArray *bytes, GError **error);

/* NULL if it is missing or damaged. */
GBytes *mosaic_state_read(const char *path);
