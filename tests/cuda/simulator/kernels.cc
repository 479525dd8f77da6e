/* The backend's kernels, as plain C++. */
#include "built-ins.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "cuda/bound.cu"
#include "cuda/kernels.cu"
// NOLINTEND(bugprone-suspicious-include)

MosaicGpuFunction *simulator_kernel(MosaicGpuCode code, const char *name) {
#define FIND(kernel)                                                                                                   \
  if (strcmp(name, #kernel) == 0)                                                                                      \
    return (MosaicGpuFunction *)(kernel);
  if (code == MOSAIC_GPU_CODE_EXACT) {
    MOSAIC_EXACT_KERNELS(FIND)
  } else {
    MOSAIC_FAST_KERNELS(FIND)
  }
  return NULL;
}
