/* What the CUDA backend's parts share. */
#pragma once

#include "cuda/cuda.h"
#include "cuda/link.h"

typedef struct {
  MosaicBackend base;
  MosaicCudaOptions options;
  MosaicGpuLink link;
} MosaicCudaBackend;

static inline int mosaic_gpu_blocks(gint64 count, int each) {
  return (int)((count + each - 1) / each);
}

/* The memory that a job may take. */
gsize mosaic_gpu_room(MosaicCudaBackend *backend);
/* For a job that takes at least `bytes`, which is more. */
gboolean mosaic_gpu_refuse(const MosaicCudaBackend *backend, gsize bytes, GError **error);

/* Launches a scoring kernel for the batch's `start` to `end`: `kernel` is the first of its MOSAIC_GPU_SCORE_KERNELS. */
void mosaic_gpu_launch_scoring(MosaicGpuLink *link, MosaicKernel kernel, const MosaicGpuBatch *batch);

/* Gives back the memory, unless it is little. */
void mosaic_gpu_end_job(MosaicGpuLink *link);
