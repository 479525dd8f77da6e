/* What deciding and scoring both do with a job. */
#include "cuda/backend.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

gsize mosaic_gpu_room(MosaicCudaBackend *backend) {
  gsize available = mosaic_gpu_available(&backend->link);
  return backend->options.memory ? MIN(backend->options.memory, available) : available;
}

gboolean mosaic_gpu_refuse(const MosaicCudaBackend *backend, gsize bytes, GError **error) {
  g_autofree char *needed = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
  return mosaic_fail(error, MOSAIC_ERROR_DEVICE,
                     _("This mosaic needs %s of free memory on %s; a lower --detail needs less."), needed,
                     backend->link.gpu.name);
}

void mosaic_gpu_launch_scoring(MosaicGpuLink *link, MosaicKernel kernel, const MosaicGpuBatch *batch) {
  /* Rows from these lengths on are scored by a warp, and by a block. */
  enum { MEDIUM_ROW = 512, LONG_ROW = 8192, BLOCKS_A_MULTIPROCESSOR = 48 };
  int length = (batch->samples >= MEDIUM_ROW) + (batch->samples >= LONG_ROW);
  int blocks = MIN(batch->end - batch->start, link->gpu.multiprocessors * BLOCKS_A_MULTIPROCESSOR);
  mosaic_gpu_launch(link, kernel + 2 * length + batch->distance, blocks, 1,
                    batch->samples >= LONG_ROW ? MOSAIC_GPU_WIDE_BLOCK : MOSAIC_GPU_BLOCK, batch);
}

void mosaic_gpu_end_job(MosaicGpuLink *link) {
  enum { MOST_KEPT_BYTES = 1 << 30 };
  if (link->memory_bytes <= MOST_KEPT_BYTES)
    return;
  mosaic_gpu_enter(link);
  mosaic_gpu_allocate(link, 0);
}
