/* GPUs simulated on the CPU. The backend's own kernels run on them, so its tests need neither a GPU nor nvcc. They
 * cannot show races or speed. */
#pragma once

#include <cuda_runtime_api.h>
#include <glib.h>

typedef struct {
  struct cudaDeviceProp properties;
  int compute_mode;
} SimulatedGpu;

/* Replaces the machine's GPUs, and borrows the array. NULL takes the driver away. At first there is one small GPU. */
void simulator_install(const SimulatedGpu *gpus, int count);

/* Like faulty memory, flips a low bit in some samples of every large upload, and reports nothing. */
void simulator_garble_uploads(gboolean garbles);
