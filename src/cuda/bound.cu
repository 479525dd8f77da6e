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

/* Adds the penalties that are certain, rounding down throughout, and stores the bounds. */
DEVICE void store_bounds(Batch batch, const MosaicGpuSlot *states, int first_slot, int position,
                         const float (&sums)[SLOTS]) {
  int tiles = mosaic_gpu_piece_tiles(&batch), slots = batch.slot_count - first_slot;
  int photo = batch.piece.first_photo + position % batch.piece.photos;
  int tile = photo * batch.variants + position / batch.piece.photos;
  Standing standing = standing_of(batch, photo);
  /* All the loads come before their first use, so that they overlap. */
  guint32 counts[SLOTS] = {};
  if (batch.counts) {
    const guint32 *count = counts_of(batch, first_slot) + standing.group;
#pragma unroll
    for (int i = 0; i < SLOTS; i++, count += batch.photos)
      counts[i] = i < slots ? *count : 0;
  }

  /* Brute force heeds only bans. */
  float addition = batch.runs ? __ll2float_rd(batch.rules.repeat_addition) : 0.0f;
  float *stored = bounds_of(batch, first_slot) + position;
#pragma unroll
  for (int i = 0; i < SLOTS; i++, stored += tiles) {
    guint32 count = total_count(standing, counts[i]);
    float bound = mosaic_greater(mosaic_bound_after_rounding(sums[i], states[i].weight), 0.0f);
    bound = __fmaf_rd(addition, (float)count, bound);
    int pin = states[i].pin;
    bool is_allowed = pin == MOSAIC_NO_TILE ? !(count & BANNED) : tile == pin;
    if (i < slots)
      *stored = is_allowed ? (pin == MOSAIC_NO_TILE ? bound : 0.0f) : INFINITY;
  }
}

/* x: SLOTS slots a block. y: a position a thread. */
template <MosaicDistance distance> DEVICE void bound_piece(Batch batch) {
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

  if (wanted < tiles)
    store_bounds(batch, states, first_slot, position, lowest);
}

KERNEL_BY_DISTANCE(bound, MOSAIC_GPU_BLOCK, bound_piece)
