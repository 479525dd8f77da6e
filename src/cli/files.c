#include "cli/command.h"

#include <sys/stat.h>

/* With links resolved, for a file that need not exist yet. */
static char *real_location(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  g_autofree char *real_folder = realpath(folder, NULL);
  return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

gboolean cli_same_file(const char *path, const char *other) {
  struct stat status, other_status;
  if (stat(path, &status) == 0)
    return stat(other, &other_status) == 0 && status.st_dev == other_status.st_dev &&
           status.st_ino == other_status.st_ino;
  g_autofree char *location = real_location(path), *other_location = real_location(other);
  return g_str_equal(location, other_location);
}

gboolean cli_check_output(const char *output, const char *const *inputs, GError **error) {
  for (; *inputs; inputs++)
    if (g_file_test(output, G_FILE_TEST_EXISTS) && cli_same_file(output, *inputs)) {
      g_autofree char *name = mosaic_printable(output);
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("“%s” is also an input, and would be overwritten. Choose another name for the output."),
                         name);
    }
  return mosaic_check_writable(output, error);
}
