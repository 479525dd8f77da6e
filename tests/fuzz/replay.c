/* Stands in for libFuzzer in an ordinary build: gives a harness each file of a folder, once. */
#include "fuzz/fuzz.h"

int main(int argc, char **argv) {
  g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
  int replayed = 0;
  for (const char *name; folder && (name = g_dir_read_name(folder)); replayed++) {
    g_autofree char *path = g_build_path("/", argv[1], name, NULL), *data = NULL;
    gsize size;
    if (!g_file_get_contents(path, &data, &size, NULL))
      g_error("Cannot read %s", path);
    g_print("%s\n", name);
    LLVMFuzzerTestOneInput((const uint8_t *)data, size);
  }
  if (!replayed)
    g_printerr("Name a folder that holds some inputs.\n");
  return !replayed;
}
