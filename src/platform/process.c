#include "platform/process.h"

#include "config.h"

static char *own_folder(void) {
  g_autofree char *file = mosaic_process_file();
  return file ? g_path_get_dirname(file) : g_build_path("/", MOSAIC_PREFIX, MOSAIC_PROGRAM_DIR, NULL);
}

char *mosaic_installed_path(const char *relative) {
  if (g_path_is_absolute(relative))
    return g_strdup(relative);
  g_autofree char *folder = own_folder();
  if (!g_str_has_suffix(folder, "/" MOSAIC_PROGRAM_DIR))
    return g_build_path("/", MOSAIC_PREFIX, relative, NULL);
  folder[strlen(folder) - strlen(MOSAIC_PROGRAM_DIR)] = '\0';
  return g_strconcat(folder, relative, NULL);
}

char *mosaic_other_program(const char *name) {
  g_autofree char *folder = own_folder(), *beside = g_build_path("/", folder, name, NULL);
  return g_find_program_in_path(beside) ?: g_strdup(name);
}
