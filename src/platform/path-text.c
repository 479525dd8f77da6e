/* What is done to a path without a look at the disk. */
#include "platform/files.h"

char *mosaic_use_slashes(char *path) {
  return g_strdelimit(path, G_DIR_SEPARATOR_S, '/');
}

char *mosaic_canonical_path(const char *path, const char *folder) {
  return mosaic_use_slashes(g_canonicalize_filename(path, folder));
}

char *mosaic_hidden_name_in(const char *folder) {
  g_autofree char *name = g_strdup_printf(".mosaic-%08x%08x.part", g_random_int(), g_random_int());
  return g_build_path("/", folder, name, NULL);
}
