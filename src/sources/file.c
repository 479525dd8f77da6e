#include "sources/file.h"

static void clear_file(gpointer file) {
  g_free(((MosaicFile *)file)->path);
}

GArray *mosaic_files_new(void) {
  GArray *files = g_array_new(FALSE, FALSE, sizeof(MosaicFile));
  g_array_set_clear_func(files, clear_file);
  return files;
}
