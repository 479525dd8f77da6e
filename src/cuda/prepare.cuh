/* What comes before the search: summaries of the tiles and of the cells, and the penalties that are certain. */
#pragma once

#include "cuda/samples.cuh"

/* A run under the weights of `base`. It has no weight unless `own` weighs every sample at least as much. */
DEVICE MosaicGpuLookRun summarise_run(Batch batch, const gint16 *row, const guint8 *base, const guint8 *own, int run) {
  /* Integer sums stay accurate however long the run is. */
  const float fine = 16.0f;
  gint64 l = 0, a = 0, b = 0, spread = 0;
  int total = 0;
  bool is_covered = true;
  MosaicGpuLookRun summary = {};
  for (int i = run * batch.run_length; i < min((run + 1) * batch.run_length, batch.samples); i += QUAD) {
    Quad quad = quad_at(row, batch.samples, i);
    guint32 weights = weights_at(base, i), own_weights = weights_at(own, i);
    int lightnesses[QUAD], least_weight = MOSAIC_MAX_WEIGHT;
#pragma unroll
    for (int k = 0; k < QUAD; k++) {
      MosaicColour sample = colour_of(quad, k), point = mosaic_bound_point(batch.distance, sample);
      int weight = weight_of(weights, k);
      is_covered &= weight_of(own_weights, k) >= weight;
      total += weight;
      least_weight = min(least_weight, weight);
      lightnesses[k] = __float2int_rn(fine * point.l);
      l += weight * lightnesses[k];
      a += weight * __float2int_rn(fine * point.a);
      b += weight * __float2int_rn(fine * point.b);
      if (weight && batch.distance == MOSAIC_DISTANCE_CIEDE2000) {
        summary.reach = mosaic_greater(summary.reach, ceilf(mosaic_bound_reach(sample)));
        summary.hues |= mosaic_hue_bit(sample);
      }
    }
    spread += least_weight * mosaic_spread(lightnesses[0], lightnesses[1], lightnesses[2], lightnesses[3]);
  }
  float share = 1.0f / (fine * (float)max(total, 1));
  summary.mean = MosaicColour{(float)l * share, (float)a * share, (float)b * share};
  summary.spread = (float)spread * share;
  summary.weight = is_covered ? (float)total : 0.0f;
  return summary;
}

DEVICE gint16 whole(float value) {
  return (gint16)__float2int_rn(value);
}

/* x: a run of a tile a thread. y: a base a block. */
KERNEL(summarise_tiles, MOSAIC_GPU_BLOCK) {
  int index = blockIdx.x * MOSAIC_GPU_BLOCK + threadIdx.x, position = index / batch.runs, run = index % batch.runs;
  if (position >= mosaic_gpu_piece_tiles(&batch))
    return;
  const gint16 *row = batch.piece.rows + (gsize)tile_at(batch, position) * 3 * batch.samples;
  const guint8 *base = stencil_at(batch, batch.bases[blockIdx.y]);
  MosaicGpuLookRun summary = summarise_run(batch, row, base, base, run);
  tile_run_at(batch, blockIdx.y, run, position) =
      MosaicGpuTileRun{whole(summary.mean.l), whole(summary.mean.a),  whole(summary.mean.b),
                       whole(summary.spread), (guint16)summary.reach, (guint16)summary.hues};
}

/* Returns the weight of this thread's share of the runs. */
DEVICE int summarise_looks(Batch batch, int slot, int stencil, int base) {
  int weight = 0;
  for (int i = threadIdx.x; i < batch.hues * batch.runs; i += MOSAIC_GPU_BLOCK) {
    int hue = i / batch.runs, run = i % batch.runs;
    MosaicGpuLookRun summary = summarise_run(batch, look_of(batch, slot, hue), stencil_at(batch, batch.bases[base]),
                                             stencil_at(batch, stencil), run);
    int32_t risky = 0;
    for (int32_t bins = summary.hues; bins; bins &= bins - 1)
      risky |= batch.risky_hues[__ffs(bins) - 1];
    summary.hues = risky;
    look_runs_of(batch, slot, hue)[run] = summary;
    weight += hue == 0 ? (int)summary.weight : 0;
  }
  return weight;
}

/* A block a slot. */
KERNEL(open_slots, MOSAIC_GPU_BLOCK) {
  __shared__ int weight, repeats, bans;
  if (threadIdx.x == 0)
    weight = repeats = bans = 0;
  __syncthreads();

  const MosaicRules &rules = batch.rules;
  int slot = blockIdx.x;
  MosaicJobCell cell = batch.cells[batch.first + slot];
  int base = batch.base_of_stencil[cell.stencil], pin = mosaic_rules_pin(&rules, batch.first + slot);
  atomicAdd(&weight, summarise_looks(batch, slot, cell.stencil, base));
  if (pin == MOSAIC_NO_TILE)
    for (int earlier = batch.first + threadIdx.x; earlier < batch.first + slot; earlier += MOSAIC_GPU_BLOCK) {
      if (rules.uses_left || mosaic_cells_within(cell, batch.cells[earlier], rules.min_distance))
        atomicAdd(&bans, 1);
      else if (mosaic_cells_within(cell, batch.cells[earlier], rules.repeat_range))
        atomicAdd(&repeats, 1);
    }
  __syncthreads();

  /* Each of those cells can spoil only one entry of the shortlist. */
  int depth = min(batch.depth, repeats + bans + 1);
  if (threadIdx.x == 0)
    batch.slots[slot] = MosaicGpuSlot{MOSAIC_NO_CHOICE, 0, depth, 0, repeats, bans, base, pin, (float)weight};
}

DEVICE bool is_near_all(Batch batch, MosaicJobCell cell, int range) {
  MosaicJobCell top_left = batch.cells[batch.first], bottom_right = batch.cells[batch.first + batch.slot_count - 1];
  top_left.footprint.x = batch.left;
  bottom_right.footprint.x = batch.right;
  return mosaic_cells_within(cell, top_left, range) && mosaic_cells_within(cell, bottom_right, range);
}

/* Counts the decided and the pinned cells from `start` to `end`. What holds for the whole batch is counted once, which
 * keeps a huge range cheap. x: such a cell a thread. y: some slots a block. */
KERNEL(count_neighbours, MOSAIC_GPU_BLOCK) {
  int other = batch.start + blockIdx.x * MOSAIC_GPU_BLOCK + threadIdx.x;
  if (other >= batch.end || batch.taken[other] == MOSAIC_NO_TILE)
    return;
  const MosaicRules &rules = batch.rules;
  MosaicJobCell place = batch.cells[other];
  int group = mosaic_rules_group(&rules, batch.taken[other] / batch.variants);
  bool repeats_in_all = other < batch.first && is_near_all(batch, place, rules.repeat_range);
  bool bans_in_all = is_near_all(batch, place, rules.min_distance);
  if (blockIdx.y == 0 && repeats_in_all)
    atomicAdd(&counts_of(batch, batch.slot_count)[group], 1u);
  if (blockIdx.y == 0 && bans_in_all)
    atomicOr(&counts_of(batch, batch.slot_count)[group], BANNED);
  if ((repeats_in_all || rules.repeat_range == 0) && (bans_in_all || rules.min_distance == 0))
    return;

  /* A pinned cell bans its own group in its own slot, which does no harm: it heeds no ban. */
  int first_slot = blockIdx.y * MOSAIC_GPU_SLOTS_A_COUNT;
  for (int slot = first_slot; slot < min(first_slot + MOSAIC_GPU_SLOTS_A_COUNT, batch.slot_count); slot++) {
    MosaicJobCell cell = batch.cells[batch.first + slot];
    if (!repeats_in_all && other < batch.first + slot && mosaic_cells_within(cell, place, rules.repeat_range))
      atomicAdd(&counts_of(batch, slot)[group], 1u);
    if (!bans_in_all && mosaic_cells_within(cell, place, rules.min_distance))
      atomicOr(&counts_of(batch, slot)[group], BANNED);
  }
}
