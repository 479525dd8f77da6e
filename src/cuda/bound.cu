/* Bounds every tile of a piece for every cell of a batch. This file alone is compiled with fast arithmetic: its errors
 * of a few parts in 10⁷ lie far inside MOSAIC_BOUND_FACTOR, and no cost comes from here. */
#include "cuda/batch.cuh"

enum { SLOTS = MOSAIC_GPU_SLOTS_A_BOUND, STAGED_RUNS = 32 };

/* Adds up one tile's bounds for several cells, so that each run of the tile is fetched once for all of them. */
template <MosaicDistance distance>
DEVICE void add_runs(Batch batch, int first_slot, int hue, int base, int position, float (&sums)[SLOTS]) {
  __shared__ MosaicGpuLookRun looks[STAGED_RUNS][SLOTS];
  for (int first_run = 0; first_run < batch.runs; first_run += STAGED_RUNS) {
    int runs = min(STAGED_RUNS, batch.runs - first_run);
    __syncthreads();
    for (int i = threadIdx.x; i < runs * SLOTS; i += MOSAIC_GPU_BLOCK) {
      int slot = min(first_slot + i % SLOTS, batch.slot_count - 1);
      looks[i / SLOTS][i % SLOTS] = look_runs_of(batch, slot, hue)[first_run + i / SLOTS];
    }
    MosaicGpuTileRun next = tile_run_at(batch, base, first_run, position);
    __syncthreads();
    for (int run = 0; run < runs; run++) {
      MosaicGpuTileRun tile = next;
      next = tile_run_at(batch, base, first_run + min(run + 1, runs - 1), position);
#pragma unroll
      for (int i = 0; i < SLOTS; i++)
        sums[i] += weighted_run_bound(distance, looks[run][i], tile);
    }
  }
}

/* Rounds down throughout. */
DEVICE float with_penalty(Batch batch, int slot, const MosaicGpuSlot &state, int photo, int tile, float sum) {
  if (state.pin != MOSAIC_NO_TILE)
    return tile == state.pin ? 0.0f : INFINITY;
  gint64 penalty = certain_penalty(batch, slot, photo, false);
  if (penalty == MOSAIC_FORBIDDEN)
    return INFINITY;
  float bound = mosaic_greater(mosaic_bound_after_rounding(sum, state.weight), 0.0f);
  return batch.runs ? __fadd_rd(bound, __ll2float_rd(penalty)) : 0.0f;
}

/* x: SLOTS slots a block. y: a position a thread. */
template <MosaicDistance distance> KERNEL(bound, MOSAIC_GPU_BLOCK) {
  __shared__ MosaicGpuSlot states[SLOTS];
  int first_slot = blockIdx.x * SLOTS, tiles = mosaic_gpu_piece_tiles(&batch);
  int wanted = blockIdx.y * MOSAIC_GPU_BLOCK + threadIdx.x, position = min(wanted, tiles - 1);
  if (threadIdx.x < SLOTS)
    states[threadIdx.x] = batch.slots[min(first_slot + (int)threadIdx.x, batch.slot_count - 1)];
  __syncthreads();

  float lowest[SLOTS];
  unsigned bases = 0;
#pragma unroll
  for (int i = 0; i < SLOTS; i++) {
    lowest[i] = INFINITY;
    bases |= 1u << states[i].base;
  }
  for (; bases; bases &= bases - 1)
    for (int hue = 0, base = __ffs(bases) - 1; hue < batch.hues; hue++) {
      float sums[SLOTS] = {};
      add_runs<distance>(batch, first_slot, hue, base, position, sums);
#pragma unroll
      for (int i = 0; i < SLOTS; i++)
        lowest[i] = states[i].base == base ? mosaic_lesser(lowest[i], sums[i]) : lowest[i];
    }

  int photo = batch.piece.first_photo + position % batch.piece.photos;
  int tile = photo * batch.variants + position / batch.piece.photos;
  /* All the loads come before the first store, so that they overlap. */
#pragma unroll
  for (int i = 0; i < SLOTS; i++)
    lowest[i] = with_penalty(batch, min(first_slot + i, batch.slot_count - 1), states[i], photo, tile, lowest[i]);
#pragma unroll
  for (int i = 0; i < SLOTS; i++)
    if (wanted < tiles && first_slot + i < batch.slot_count)
      bounds_of(batch, first_slot + i)[position] = lowest[i];
}

const void *mosaic_gpu_bound_kernel(MosaicDistance distance) {
  return distance == MOSAIC_DISTANCE_EUCLIDEAN ? (const void *)bound<MOSAIC_DISTANCE_EUCLIDEAN>
                                               : (const void *)bound<MOSAIC_DISTANCE_CIEDE2000>;
}
