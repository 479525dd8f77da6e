/* How every kernel reads a batch. */
#pragma once

#include "cuda/kernels.h"

#include <cuda_runtime.h>

#define KERNEL(name, threads)                                                                                          \
  static __global__ void __launch_bounds__(threads) name(const __grid_constant__ MosaicGpuBatch batch)
#define DEVICE static __device__ __forceinline__

typedef const MosaicGpuBatch &Batch;

static const unsigned WHOLE_WARP = 0xFFFFFFFF;
/* In a count of repeats, this bit forbids the group. */
static const guint32 BANNED = 0x80000000;

DEVICE MosaicChoice choice_of(MosaicGpuEntry entry) {
  return MosaicChoice{entry.cost, entry.tile};
}

DEVICE const gint16 *look_of(Batch batch, int slot, int hue) {
  return batch.looks + ((gsize)((batch.first + slot) % batch.shelf_cells) * batch.hues + hue) * 3 * batch.samples;
}

DEVICE const guint8 *stencil_at(Batch batch, int index) {
  return batch.stencils + (gsize)index * batch.samples;
}

DEVICE MosaicGpuLookRun *look_runs_of(Batch batch, int slot, int hue) {
  return batch.look_runs + (slot * batch.hues + hue) * batch.runs;
}

DEVICE MosaicGpuTileRun &tile_run_at(Batch batch, int base, int run, int position) {
  return batch.piece.runs[(gsize)(base * batch.runs + run) * mosaic_gpu_piece_tiles(&batch) + position];
}

DEVICE float *bounds_of(Batch batch, int slot) {
  return batch.bounds + (gsize)slot * mosaic_gpu_piece_tiles(&batch);
}

DEVICE guint32 *counts_of(Batch batch, int slot) {
  return batch.counts + (gsize)slot * batch.photos;
}

/* Between a tile's position and its index, both within the piece. */
DEVICE int tile_at(Batch batch, int position) {
  return position % batch.piece.photos * batch.variants + position / batch.piece.photos;
}

DEVICE int position_of(Batch batch, int tile) {
  return tile % batch.variants * batch.piece.photos + tile / batch.variants;
}

DEVICE float weighted_run_bound(MosaicDistance distance, MosaicGpuLookRun look, MosaicGpuTileRun tile) {
  return look.weight * mosaic_run_bound(distance, MosaicRunSummary{look.mean, look.reach, look.hues},
                                        MosaicRunSummary{tile.mean, (float)tile.reach, tile.hues});
}

/* What is sure to be added to a photo's cost, whatever the batch's earlier cells choose; or MOSAIC_FORBIDDEN. */
DEVICE gint64 certain_penalty(Batch batch, int slot, int photo, bool is_pinned) {
  int group = mosaic_rules_group(&batch.rules, photo);
  guint32 own = batch.counts ? counts_of(batch, slot)[group] : 0;
  guint32 shared = batch.counts ? counts_of(batch, batch.slot_count)[group] : 0;
  bool is_used_up = batch.rules.uses_left && batch.rules.uses_left[photo] <= 0;
  if (!is_pinned && (((own | shared) & BANNED) || is_used_up))
    return MOSAIC_FORBIDDEN;
  return batch.prices ? batch.prices[photo] : batch.rules.repeat_addition * ((own + shared) & ~BANNED);
}
