#include "cuda/driver.h"

#include "cuda/driver-place.h"

#include <gmodule.h>

/* The working folder must not supply the driver. Windows would look there for a bare name, and GModule would follow a
 * libtool archive there. NULL if there is no safe path. */
static char *find_library(void) {
  if (!*MOSAIC_DRIVER_ROOT_VARIABLE)
    return g_file_test(MOSAIC_DRIVER_FILE ".la", G_FILE_TEST_EXISTS) ? NULL : g_strdup(MOSAIC_DRIVER_FILE);
  const char *root = g_getenv(MOSAIC_DRIVER_ROOT_VARIABLE);
  return root && g_path_is_absolute(root) ? g_build_path("/", root, MOSAIC_DRIVER_FILE, NULL) : NULL;
}

static gpointer load(gpointer unused) {
  static MosaicGpuDriver driver;
  g_autofree char *path = find_library();
  GModule *library = path ? g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL) : NULL;
#define FIND(member, symbol, ...) &&g_module_symbol(library, #symbol, (gpointer *)&driver.member)
  return library MOSAIC_GPU_CALLS(FIND) FIND(explain, cuGetErrorString) ? &driver : NULL;
}

const MosaicGpuDriver *mosaic_gpu_driver(void) {
  static GOnce once = G_ONCE_INIT;
  return g_once(&once, load, NULL);
}
