/* The CUDA backend, behind a C interface. A build without CUDA has the same interface, and finds no GPU. */
#pragma once

#include "match/backend.h"

typedef struct {
  char name[256];
  gsize memory;
  int multiprocessors;
  int major, minor; /* the compute capability */
} MosaicGpu;

/* A GPU that is absent or unfit is G_IO_ERROR_NOT_FOUND; one that fails is MOSAIC_ERROR_DEVICE. */

/* The number of GPUs; or 0, with the reason. */
int mosaic_cuda_count(GError **error);

/* Fails, with the reason, for a GPU that cannot be used, but fills in what it knows even then. */
gboolean mosaic_cuda_describe(int index, MosaicGpu *gpu, GError **error);

/* For tests and benchmarks. None of them changes a result, and 0 is the default of each. */
typedef struct {
  gsize memory;               /* use no more than this */
  double launch_instructions; /* what one launch may execute */
  gboolean is_brute_force;    /* score every sample of every tile that is not forbidden */
} MosaicCudaOptions;

MosaicBackend *mosaic_cuda_backend_new_with(int index, MosaicCudaOptions options, GError **error);

static inline MosaicBackend *mosaic_cuda_backend_new(int index, GError **error) {
  return mosaic_cuda_backend_new_with(index, (MosaicCudaOptions){0}, error);
}
