/* Which GPUs there are, and whether they can be used. */
#include "cuda/cuda.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <cuda_runtime_api.h>

/* Turing. */
enum { OLDEST_MAJOR = 7, OLDEST_MINOR = 5 };

#define FAIL_AS_UNFIT(error, ...) (g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, __VA_ARGS__), FALSE)

static gboolean fail_in_driver(cudaError_t status, GError **error) {
  if (status == cudaErrorNoDevice)
    return FAIL_AS_UNFIT(error, _("The NVIDIA driver finds no GPU."));
  if (status == cudaErrorInsufficientDriver)
    return FAIL_AS_UNFIT(error, _("There is no NVIDIA driver for CUDA %d or later."), CUDART_VERSION / 1000);
  return mosaic_fail(error, MOSAIC_ERROR_DEVICE, _("The NVIDIA driver has failed (%s)."), cudaGetErrorString(status));
}

int mosaic_cuda_count(GError **error) {
  int count = 0;
  cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0)
    return count;
  fail_in_driver(status == cudaSuccess ? cudaErrorNoDevice : status, error);
  return 0;
}

gboolean mosaic_cuda_describe(int index, MosaicGpu *gpu, GError **error) {
  *gpu = (MosaicGpu){0};
  struct cudaDeviceProp properties;
  int mode = cudaComputeModeDefault;
  cudaError_t status = cudaGetDeviceProperties(&properties, index);
  if (status == cudaSuccess)
    status = cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, index);
  if (status != cudaSuccess)
    return fail_in_driver(status, error);

  *gpu = (MosaicGpu){"", properties.totalGlobalMem, properties.multiProcessorCount, properties.major, properties.minor};
  g_strlcpy(gpu->name, properties.name, sizeof gpu->name);
  if (gpu->major * 10 + gpu->minor < OLDEST_MAJOR * 10 + OLDEST_MINOR)
    return FAIL_AS_UNFIT(error, _("%s is too old: Mosaic needs compute capability %d.%d or later."), gpu->name,
                         OLDEST_MAJOR, OLDEST_MINOR);
  return mode != cudaComputeModeProhibited ||
         FAIL_AS_UNFIT(error, _("The compute mode of %s forbids its use."), gpu->name);
}
