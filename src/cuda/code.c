#include "cuda/code.h"

#include "cuda/code-resources.h"
#include "cuda/toolkit.h"

/* The kernels read the host's structures. */
G_STATIC_ASSERT(sizeof(void *) == 8);

const void *mosaic_gpu_code(MosaicGpuCode code) {
  static const char *const paths[MOSAIC_GPU_CODE_COUNT] = {"/cuda/kernels.fatbin", "/cuda/bound.fatbin"};
  /* An uncompressed resource is the program's own data, so it outlasts its GBytes. */
  g_autoptr(GBytes) bytes =
      g_resource_lookup_data(mosaic_gpu_code_get_resource(), paths[code], G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  return g_bytes_get_data(bytes, NULL);
}

int mosaic_gpu_code_version(void) {
  return MOSAIC_CUDA_MAJOR;
}
