#include "cuda/backend.h"

#include "cuda/scorer.h"
#include "cuda/search.h"

/* What the slowest multiprocessor that we support, with 64 lanes at 1.4 GHz, executes in 30 ms. */
#define INSTRUCTIONS_A_MULTIPROCESSOR (64 * 1.4e9 * 0.030)

static void free_backend(MosaicBackend *backend) {
  mosaic_gpu_close(&((MosaicCudaBackend *)backend)->link);
  g_free(backend);
}

MosaicBackend *mosaic_cuda_backend_new_with(int index, MosaicCudaOptions options, GError **error) {
  static const MosaicBackendTable table = {mosaic_gpu_decide, mosaic_gpu_open_scorer, free_backend};
  MosaicGpu gpu;
  if (!mosaic_cuda_describe(index, &gpu, error))
    return NULL;
  MosaicCudaBackend *self = g_new0(MosaicCudaBackend, 1);
  g_autoptr(MosaicBackend) backend = &self->base;
  mosaic_gpu_open(&self->link, index, &gpu);
  /* An `auto` backend may still show the name after this one has gone. */
  self->base = (MosaicBackend){.table = &table, .name = "cuda", .device = g_intern_string(gpu.name)};
  self->options = options;
  if (options.launch_instructions == 0)
    self->options.launch_instructions = gpu.multiprocessors * INSTRUCTIONS_A_MULTIPROCESSOR;
  return mosaic_gpu_check(&self->link, error) ? g_steal_pointer(&backend) : NULL;
}
