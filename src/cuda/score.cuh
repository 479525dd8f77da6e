/* Works out the exact costs of pairs of a cell and a tile. A team of threads shares each pair: part of a warp, a warp
 * or a block, by the length of the rows. */
#pragma once

#include "cuda/samples.cuh"

#define BLOCK_OF_TEAM(team) ((team) > MOSAIC_GPU_WARP ? (team) : MOSAIC_GPU_BLOCK)

/* Every member gets the sum. */
template <int team, typename Number> DEVICE Number team_sum(Number value) {
  constexpr int lanes = team < MOSAIC_GPU_WARP ? team : MOSAIC_GPU_WARP;
  unsigned members = WHOLE_WARP >> (MOSAIC_GPU_WARP - lanes) << (threadIdx.x % MOSAIC_GPU_WARP / lanes * lanes);
#pragma unroll
  for (int stride = lanes / 2; stride > 0; stride /= 2)
    value += __shfl_xor_sync(members, value, stride);
  if constexpr (team > lanes) {
    __shared__ Number parts[team / lanes];
    __syncthreads();
    if (threadIdx.x % lanes == 0)
      parts[threadIdx.x / lanes] = value;
    __syncthreads();
    value = 0;
    for (Number part : parts)
      value += part;
  }
  return value;
}

struct Pair {
  const gint16 *look, *tile;
  const guint8 *stencil;
  const MosaicGpuLookRun *look_runs;
  int base, position;
  float room; /* from its bound up to the limit */
};

template <MosaicDistance distance> DEVICE int quad_cost(const Pair &pair, int samples, int index) {
  guint32 weights = weights_at(pair.stencil, index);
  Quad look = quad_at(pair.look, samples, index), tile = quad_at(pair.tile, samples, index);
  int cost = 0;
  if (weights) {
#pragma unroll
    for (int k = 0; k < QUAD; k++)
      cost += weight_of(weights, k) * mosaic_pixel_cost(distance, colour_of(look, k), colour_of(tile, k));
  }
  return cost;
}

/* Returns MOSAIC_FORBIDDEN once the costs so far exceed their runs' bounds by more than the room: with the other runs'
 * bounds the pair is then past the limit. That test pays only for CIEDE2000. */
template <MosaicDistance distance, int team> DEVICE gint64 row_cost(Batch batch, const Pair &pair, gint64 &scored) {
  gint64 cost = 0;
  float excess = 0;
  for (int first = 0; first < batch.samples; first += team * QUAD) {
    int index = first + threadIdx.x % team * QUAD;
    int part = index < batch.samples ? quad_cost<distance>(pair, batch.samples, index) : 0;
    cost += part;
    scored += min(team * QUAD, batch.samples - first);
    if (distance == MOSAIC_DISTANCE_CIEDE2000 && pair.room < INFINITY && first + team * QUAD < batch.samples) {
      int run = index / batch.run_length;
      float bound = 0;
      if (index == run * batch.run_length)
        bound = weighted_run_bound(distance, pair.look_runs[run], tile_run_at(batch, pair.base, run, pair.position));
      excess += team_sum<team>((float)part - bound);
      if (excess * MOSAIC_BOUND_FACTOR > pair.room)
        return MOSAIC_FORBIDDEN;
    }
  }
  return team_sum<team>(cost);
}

template <MosaicDistance distance, int team> DEVICE void score_pair(Batch batch, int slot, int tile, gint64 &scored) {
  MosaicGpuSlot &state = batch.slots[slot];
  MosaicChoice limit = state.limit;
  Pair pair = {NULL,
               batch.piece.rows + (gsize)tile * 3 * batch.samples,
               stencil_at(batch, batch.cells[batch.first + slot].stencil),
               NULL,
               state.base,
               0,
               INFINITY};
  if (distance == MOSAIC_DISTANCE_CIEDE2000 && batch.runs && limit.tile != MOSAIC_NO_TILE) {
    pair.position = position_of(batch, tile);
    pair.room = __fadd_ru(__ll2float_ru(limit.cost), -bounds_of(batch, slot)[pair.position]);
  }
  Standing standing = standing_of(batch, batch.piece.first_photo + tile / batch.variants);
  guint32 repeats = total_count(standing, batch.counts ? counts_of(batch, slot)[standing.group] : 0) & ~BANNED;
  gint64 penalty = batch.rules.repeat_addition * repeats, cost = MOSAIC_FORBIDDEN;
  for (int hue = 0; hue < batch.hues; hue++) {
    pair.look = look_of(batch, slot, hue);
    pair.look_runs = look_runs_of(batch, slot, hue);
    gint64 own = row_cost<distance, team>(batch, pair, scored);
    cost = MIN(cost, own);
  }

  MosaicGpuEntry entry = {cost + penalty, batch.piece.first_photo * batch.variants + tile, standing.group};
  if (threadIdx.x % team == 0 && cost != MOSAIC_FORBIDDEN && !mosaic_choice_beats(limit, choice_of(entry)))
    batch.found[(gsize)slot * mosaic_gpu_piece_tiles(&batch) + atomicAdd(&state.found, 1)] = entry;
}

/* Any number of blocks share the queue from `start` to `end`. */
template <MosaicDistance distance, int team> DEVICE void score_queue(Batch batch) {
  constexpr int teams = BLOCK_OF_TEAM(team) / team;
  int end = min(batch.end, batch.report->queued);
  gint64 scored = 0;
  for (int i = batch.start + blockIdx.x * teams + threadIdx.x / team; i < end; i += gridDim.x * teams) {
    guint32 item = batch.queue[i];
    score_pair<distance, team>(batch, item >> MOSAIC_GPU_TILE_BITS, item % (1 << MOSAIC_GPU_TILE_BITS), scored);
  }
  scored = team_sum<MOSAIC_GPU_WARP>(threadIdx.x % team == 0 ? scored : 0);
  if (threadIdx.x % MOSAIC_GPU_WARP == 0 && scored)
    atomicAdd(&batch.report->samples_scored, (unsigned long long)scored);
}

/* The same for the given pairs, each with all its variants. */
template <MosaicDistance distance, int team> DEVICE void score_pairs(Batch batch) {
  constexpr int teams = BLOCK_OF_TEAM(team) / team;
  for (int i = batch.start + blockIdx.x * teams + threadIdx.x / team; i < batch.end; i += gridDim.x * teams) {
    MosaicPair given = batch.pairs[i];
    Pair pair = {NULL, NULL, stencil_at(batch, batch.cells[given.cell].stencil), NULL, 0, 0, INFINITY};
    MosaicChoice best = MosaicChoice{G_MAXINT64, 0};
    gint64 scored = 0;
    for (int variant = 0; variant < batch.variants; variant++)
      for (int hue = 0; hue < batch.hues; hue++) {
        pair.look = look_of(batch, given.cell, hue);
        pair.tile = batch.piece.rows + ((gsize)given.photo * batch.variants + variant) * 3 * batch.samples;
        gint64 cost = row_cost<distance, team>(batch, pair, scored);
        best = cost < best.cost ? MosaicChoice{cost, variant} : best;
      }
    if (threadIdx.x % team == 0)
      batch.best_variants[i] = best;
  }
}

#define KERNEL_BY_ROW(work)                                                                                            \
  KERNEL_BY_DISTANCE(work##_short, MOSAIC_GPU_BLOCK, work, MOSAIC_GPU_WARP / 4)                                        \
  KERNEL_BY_DISTANCE(work##_medium, MOSAIC_GPU_BLOCK, work, MOSAIC_GPU_WARP)                                           \
  KERNEL_BY_DISTANCE(work##_long, MOSAIC_GPU_WIDE_BLOCK, work, MOSAIC_GPU_WIDE_BLOCK)

KERNEL_BY_ROW(score_queue)
KERNEL_BY_ROW(score_pairs)
