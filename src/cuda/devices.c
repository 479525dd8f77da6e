/* Which GPUs there are, and whether they can be used. */
#include "cuda/cuda.h"

#include "cuda/code.h"
#include "cuda/driver.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

/* Turing. */
enum { OLDEST_MAJOR = 7, OLDEST_MINOR = 5 };

#define FAIL_AS_UNFIT(error, ...) (g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, __VA_ARGS__), FALSE)

static gboolean check(const MosaicGpuDriver *driver, MosaicGpuStatus status, GError **error) {
  if (status == MOSAIC_GPU_NO_DEVICE)
    return FAIL_AS_UNFIT(error, _("The NVIDIA driver finds no GPU."));
  return status == MOSAIC_GPU_SUCCESS ||
         mosaic_fail(error, MOSAIC_ERROR_DEVICE, _("The NVIDIA driver has failed (%s)."),
                     mosaic_gpu_explain(driver, status));
}

static const MosaicGpuDriver *start_driver(GError **error) {
  const MosaicGpuDriver *driver = mosaic_gpu_driver();
  int version = 0, needed = mosaic_gpu_code_version();
  MosaicGpuStatus status = driver ? driver->get_version(&version) : MOSAIC_GPU_DRIVER_IS_STUB;
  if (status == MOSAIC_GPU_DRIVER_IS_STUB || (status == MOSAIC_GPU_SUCCESS && version / 1000 < needed)) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("There is no NVIDIA driver for CUDA %d or later."), needed);
    return NULL;
  }
  MOSAIC_GPU_TRY(status, driver->init(0));
  return check(driver, status, error) ? driver : NULL;
}

int mosaic_cuda_count(GError **error) {
  const MosaicGpuDriver *driver = start_driver(error);
  if (!driver)
    return 0;
  int count = 0;
  MosaicGpuStatus status = driver->count_devices(&count);
  return check(driver, status == MOSAIC_GPU_SUCCESS && count == 0 ? MOSAIC_GPU_NO_DEVICE : status, error) ? count : 0;
}

gboolean mosaic_cuda_describe(int index, MosaicGpu *gpu, GError **error) {
  *gpu = (MosaicGpu){0};
  const MosaicGpuDriver *driver = start_driver(error);
  if (!driver)
    return FALSE;
  MosaicGpu found = {0};
  int device = 0, mode = 0;
  MosaicGpuStatus status = driver->get_device(&device, index);
  MOSAIC_GPU_TRY(status, driver->get_name(found.name, sizeof found.name - 1, device));
  MOSAIC_GPU_TRY(status, driver->get_memory(&found.memory, device));
  MOSAIC_GPU_TRY(status, driver->get_attribute(&found.multiprocessors, MOSAIC_GPU_MULTIPROCESSORS, device));
  MOSAIC_GPU_TRY(status, driver->get_attribute(&found.major, MOSAIC_GPU_MAJOR, device));
  MOSAIC_GPU_TRY(status, driver->get_attribute(&found.minor, MOSAIC_GPU_MINOR, device));
  MOSAIC_GPU_TRY(status, driver->get_attribute(&mode, MOSAIC_GPU_COMPUTE_MODE, device));
  if (!check(driver, status, error))
    return FALSE;

  *gpu = found;
  if (gpu->major * 10 + gpu->minor < OLDEST_MAJOR * 10 + OLDEST_MINOR)
    return FAIL_AS_UNFIT(error, _("%s is too old: Mosaic needs compute capability %d.%d or later."), gpu->name,
                         OLDEST_MAJOR, OLDEST_MINOR);
  return mode != MOSAIC_GPU_MODE_PROHIBITED ||
         FAIL_AS_UNFIT(error, _("The compute mode of %s forbids its use."), gpu->name);
}
