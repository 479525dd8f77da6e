#include "fuzz/fuzz.h"

#include "support/support.h"

const char *fuzz_file(const char *name, const uint8_t *data, size_t size) {
  static const char *folder;
  static char *path;
  if (!folder)
    folder = test_folder();
  g_free(path);
  path = g_build_path("/", folder, name, NULL);
  if (!g_file_set_contents_full(path, (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
    g_error("Cannot write %s", path);
  return path;
}
