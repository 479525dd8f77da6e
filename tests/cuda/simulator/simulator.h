/* GPUs simulated on the CPU. The backend's own kernels run on them, so its tests need neither a GPU nor nvcc. They
 * cannot show races or speed. */
#pragma once

#include "cuda/cuda.h"

/* The major version of CUDA that the kernels ask of the driver. */
enum { SIMULATOR_CUDA = 13 };

typedef struct {
  MosaicGpu properties;
  int compute_mode;
} SimulatedGpu;

/* Replaces the machine's driver and GPUs, and borrows the array. CUDA 12.4 is version 12040, and 0 is no driver. At
 * first there is one small GPU. */
void simulator_install(int version, const SimulatedGpu *gpus, int count);

/* Like faulty memory, flips a low bit in some samples of every large upload, and reports nothing. */
void simulator_garble_uploads(gboolean garbles);
