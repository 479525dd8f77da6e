/* The CUDA backend, behind a C interface. A build without CUDA has the same interface, and finds no GPU. */
#pragma once

#include "match/backend.h"

typedef struct {
  char name[256];
  gsize memory;
  int multiprocessors;
  int major, minor; /* the compute capability */
} MosaicGpu;

/* The number of GPUs; or 0, with the reason. */
int mosaic_cuda_count(GError **error);

/* Fails, with the reason, for a GPU that cannot be used, but fills in what it knows even then. */
gboolean mosaic_cuda_describe(int index, MosaicGpu *gpu, GError **error);

MosaicBackend *mosaic_cuda_backend_new(int index, GError **error);
