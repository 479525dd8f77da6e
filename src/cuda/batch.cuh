/* How every kernel reads a batch. */
#pragma once

#include "cuda/kernels.h"

/* The driver finds a kernel by its name, so none is a template. */
#define KERNEL(name, threads)                                                                                          \
  extern "C" __global__ void __launch_bounds__(threads) name(const __grid_constant__ MosaicGpuBatch batch)
#define KERNEL_BY_DISTANCE(name, threads, work, ...)                                                                   \
  KERNEL(name##_euclidean, threads) {                                                                                  \
    work<MOSAIC_DISTANCE_EUCLIDEAN, ##__VA_ARGS__>(batch);                                                             \
  }                                                                                                                    \
  KERNEL(name##_ciede2000, threads) {                                                                                  \
    work<MOSAIC_DISTANCE_CIEDE2000, ##__VA_ARGS__>(batch);                                                             \
  }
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

/* Exactly (float)value, by way of the last bits of 1.5 × 2²³: the GPU's own conversion has an eighth of the speed. */
DEVICE float float_of(int value) {
  return __fadd_rn(__uint_as_float(0x4B400000 + value), -12582912.0f);
}

DEVICE float weighted_run_bound(MosaicDistance distance, MosaicGpuLookRun look, MosaicGpuTileRun tile) {
  float lightness = fmaxf(fabsf(look.mean.l - float_of(tile.l)), fabsf(look.spread - float_of(tile.spread)));
  MosaicColour gap = {lightness, look.mean.a - float_of(tile.a), look.mean.b - float_of(tile.b)};
  return look.weight * mosaic_gap_bound(distance, gap, look.reach + float_of(tile.reach), look.hues & tile.hues);
}

/* What is sure to weigh on a photo in every slot, whatever the batch's cells choose. */
struct Standing {
  int group;
  guint32 count; /* of repeats, and BANNED if it is forbidden */
};

DEVICE Standing standing_of(Batch batch, int photo) {
  int group = mosaic_rules_group(&batch.rules, photo);
  bool is_out = batch.rules.uses_left && batch.rules.uses_left[photo] <= 0;
  guint32 count = batch.counts ? counts_of(batch, batch.slot_count)[group] : 0;
  return Standing{group, count | (is_out ? BANNED : 0)};
}

/* Adds a slot's own count to the standing one. */
DEVICE guint32 total_count(Standing standing, guint32 own) {
  return (own + (standing.count & ~BANNED)) | (standing.count & BANNED);
}
