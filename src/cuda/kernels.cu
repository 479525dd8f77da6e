/* The kernels whose arithmetic is exact, compiled as one. */
#include "cuda/prepare.cuh"
#include "cuda/score.cuh"
#include "cuda/shortlist.cuh"
#include "cuda/walk.cuh"

const void *mosaic_gpu_kernel(MosaicKernel kernel) {
  if (kernel >= MOSAIC_KERNEL_BOUND)
    return mosaic_gpu_bound_kernel((MosaicDistance)(kernel - MOSAIC_KERNEL_BOUND));
  /* In the order of MosaicKernel. */
  void (*const kernels[MOSAIC_KERNEL_BOUND])(MosaicGpuBatch) = {
      summarise_tiles,
      open_slots,
      count_neighbours,
      strike_listed,
      seed,
      sift,
      merge,
      walk_batch,
      score<MOSAIC_DISTANCE_EUCLIDEAN, MOSAIC_GPU_WARP / 4>,
      score<MOSAIC_DISTANCE_CIEDE2000, MOSAIC_GPU_WARP / 4>,
      score<MOSAIC_DISTANCE_EUCLIDEAN, MOSAIC_GPU_WARP>,
      score<MOSAIC_DISTANCE_CIEDE2000, MOSAIC_GPU_WARP>,
      score<MOSAIC_DISTANCE_EUCLIDEAN, MOSAIC_GPU_WIDE_BLOCK>,
      score<MOSAIC_DISTANCE_CIEDE2000, MOSAIC_GPU_WIDE_BLOCK>,
  };
  return (const void *)kernels[kernel];
}
