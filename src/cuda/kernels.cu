/* The kernels whose arithmetic is exact, compiled as one. */
#include "cuda/prepare.cuh"
#include "cuda/score.cuh"
#include "cuda/shortlist.cuh"
#include "cuda/walk.cuh"

#define FOR_TEAM(kernel, team) kernel<MOSAIC_DISTANCE_EUCLIDEAN, team>, kernel<MOSAIC_DISTANCE_CIEDE2000, team>
#define SCORE_KERNELS(kernel)                                                                                          \
  FOR_TEAM(kernel, MOSAIC_GPU_WARP / 4), FOR_TEAM(kernel, MOSAIC_GPU_WARP), FOR_TEAM(kernel, MOSAIC_GPU_WIDE_BLOCK)

const void *mosaic_gpu_kernel(MosaicKernel kernel) {
  if (kernel >= MOSAIC_KERNEL_BOUND)
    return mosaic_gpu_bound_kernel((MosaicDistance)(kernel - MOSAIC_KERNEL_BOUND));
  /* In the order of MosaicKernel. */
  void (*const kernels[MOSAIC_KERNEL_BOUND])(MosaicGpuBatch) = {
      summarise_tiles,
      open_slots,
      count_neighbours,
      seed,
      sift,
      merge,
      walk_batch,
      SCORE_KERNELS(score_queue),
      SCORE_KERNELS(score_pairs),
  };
  return (const void *)kernels[kernel];
}
