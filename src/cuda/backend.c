#include "cuda/backend.h"

#include "base/error.h"
#include "base/i18n.h"
#include "cuda/scorer.h"
#include "cuda/search.h"

/* What the slowest multiprocessor that we support, with 64 lanes at 1.4 GHz, executes in 30 ms. */
#define INSTRUCTIONS_A_MULTIPROCESSOR (64 * 1.4e9 * 0.030)

gsize mosaic_gpu_room(MosaicCudaBackend *backend) {
  gsize available = mosaic_gpu_available(&backend->link);
  return backend->options.memory ? MIN(backend->options.memory, available) : available;
}

gboolean mosaic_gpu_refuse(const MosaicCudaBackend *backend, gsize bytes, GError **error) {
  g_autofree char *needed = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
  return mosaic_fail(error, MOSAIC_ERROR_DEVICE,
                     _("This mosaic needs %s of free memory on %s; a lower --detail needs less."), needed,
                     backend->link.properties.name);
}

void mosaic_gpu_launch_scoring(MosaicGpuLink *link, MosaicKernel kernel, const MosaicGpuBatch *batch) {
  /* Rows from these lengths on are scored by a warp, and by a block. */
  enum { MEDIUM_ROW = 512, LONG_ROW = 8192, BLOCKS_A_MULTIPROCESSOR = 48 };
  int length = (batch->samples >= MEDIUM_ROW) + (batch->samples >= LONG_ROW);
  int blocks = MIN(batch->end - batch->start, link->properties.multiProcessorCount * BLOCKS_A_MULTIPROCESSOR);
  mosaic_gpu_launch(link, kernel + 2 * length + batch->distance, blocks, 1,
                    batch->samples >= LONG_ROW ? MOSAIC_GPU_WIDE_BLOCK : MOSAIC_GPU_BLOCK, batch);
}

void mosaic_gpu_end_job(MosaicGpuLink *link) {
  enum { MOST_KEPT_BYTES = 1 << 30 };
  if (link->memory_bytes > MOST_KEPT_BYTES)
    mosaic_gpu_allocate(link, 0);
}

static void free_backend(MosaicBackend *backend) {
  mosaic_gpu_close(&((MosaicCudaBackend *)backend)->link);
  g_free(backend);
}

MosaicBackend *mosaic_cuda_backend_new_with(int index, MosaicCudaOptions options, GError **error) {
  static const MosaicBackendTable table = {mosaic_gpu_decide, mosaic_gpu_open_scorer, free_backend};
  MosaicCudaBackend *self = g_new0(MosaicCudaBackend, 1);
  g_autoptr(MosaicBackend) backend = &self->base;
  mosaic_gpu_open(&self->link, index);
  /* An `auto` backend may still show the name after this one has gone. */
  self->base = (MosaicBackend){.table = &table, .name = "cuda", .device = g_intern_string(self->link.properties.name)};
  self->options = options;
  if (options.launch_instructions == 0)
    self->options.launch_instructions = self->link.properties.multiProcessorCount * INSTRUCTIONS_A_MULTIPROCESSOR;
  return mosaic_gpu_check(&self->link, error) ? g_steal_pointer(&backend) : NULL;
}
