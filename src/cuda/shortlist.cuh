/* Chooses the pairs to score, and keeps each cell's shortlist and its limit. */
#pragma once

#include "cuda/batch.cuh"

enum { POOL = MOSAIC_GPU_WIDE_BLOCK, SPARE_SEEDS = 6, TILES_A_SEED = 512 };

/* Tiles of one family always have the same penalty, so a shortlist needs only the best of each. */
DEVICE int family_of(Batch batch, int photo) {
  return batch.rules.uses_left ? photo : mosaic_rules_group(&batch.rules, photo);
}

DEVICE guint32 queue_item(Batch batch, int slot, int position) {
  return (guint32)slot << MOSAIC_GPU_TILE_BITS | tile_at(batch, position);
}

/* How far the winner's cost can lie above the first entry that outlasts the bans. The repeats, however they fall on
 * the next n entries, leave one at or below the mean of those costs and additions; any n will do. `rises` are the
 * sorted entries' costs less that of any one of them. A wrong level could only make the walk stop early. */
DEVICE float water_level(Batch batch, const MosaicGpuSlot &state, const float *rises, int count) {
  __shared__ unsigned lowest;
  if (threadIdx.x == 0)
    lowest = __float_as_uint(INFINITY);
  __syncthreads();
  int n = threadIdx.x + 1;
  if (state.bans + n <= count) {
    float sum = (float)state.repeats * (float)batch.rules.repeat_addition;
    for (int i = 1; i < n; i++)
      sum += rises[state.bans + i] - rises[state.bans];
    atomicMin(&lowest, __float_as_uint(sum / (float)n));
  }
  __syncthreads();
  return __uint_as_float(lowest);
}

DEVICE bool has_water_level(const MosaicGpuSlot &state, int count) {
  return state.repeats > 0 && state.bans < count;
}

/* The position of the lowest bound among this thread's photos, or −1. */
DEVICE int most_promising(Batch batch, const float *bounds, float &lowest) {
  enum { AT_ONCE = 8 };
  int best = -1, photos = batch.piece.photos;
  for (int variant = 0; variant < batch.variants; variant++)
    for (int first = threadIdx.x; first < photos; first += AT_ONCE * POOL) {
      float loaded[AT_ONCE];
#pragma unroll
      for (int i = 0; i < AT_ONCE; i++)
        loaded[i] = first + i * POOL < photos ? bounds[variant * photos + first + i * POOL] : INFINITY;
#pragma unroll
      for (int i = 0; i < AT_ONCE; i++) {
        best = loaded[i] < lowest ? variant * photos + first + i * POOL : best;
        lowest = mosaic_lesser(loaded[i], lowest);
      }
    }
  return best;
}

/* Queues a few promising tiles of different families, whose costs give a first limit. A block a slot. */
KERNEL(seed, POOL) {
  __shared__ unsigned owners[2 * POOL];
  __shared__ MOSAIC_GPU_ALIGNED unsigned keys[POOL];
  __shared__ float sorted[POOL];
  __shared__ int first_item;
  const unsigned none = G_MAXUINT;
  int slot = blockIdx.x;
  MosaicGpuSlot state = batch.slots[slot];
  if (state.limit.tile != MOSAIC_NO_TILE)
    return;
  owners[threadIdx.x] = owners[POOL + threadIdx.x] = none;
  float bound = INFINITY;
  int position = most_promising(batch, bounds_of(batch, slot), bound);
  __syncthreads();

  /* Bounds are not negative, so their bits sort like them. The thread's number makes each key unique. */
  unsigned key = __float_as_uint(bound) / POOL * POOL + threadIdx.x;
  int bucket =
      position < 0 ? 0 : family_of(batch, batch.piece.first_photo + position % batch.piece.photos) % (2 * POOL);
  if (position >= 0)
    atomicMin(&owners[bucket], key);
  __syncthreads();
  bool is_candidate = owners[bucket] == key;
  keys[threadIdx.x] = is_candidate ? key : none;
  int candidates = __syncthreads_count(is_candidate), place = 0;
  if (is_candidate) {
#pragma unroll 16
    for (unsigned other : keys)
      place += other < key;
    sorted[place] = __uint_as_float(key);
  }
  __syncthreads();

  int needed = min(state.depth, candidates);
  if (has_water_level(state, needed)) {
    float level = sorted[state.bans] + water_level(batch, state, sorted, needed);
    needed = __syncthreads_count(is_candidate && place < needed && sorted[place] <= level);
  }
  /* The more tiles there are, the more a tight limit saves. */
  int seeds = min(needed * 3 / 2 + SPARE_SEEDS + mosaic_gpu_piece_tiles(&batch) / TILES_A_SEED, candidates);
  if (threadIdx.x == 0)
    first_item = atomicAdd(&batch.report->queued, seeds);
  __syncthreads();
  if (is_candidate && place < seeds) {
    batch.queue[first_item + place] = queue_item(batch, slot, position);
    bounds_of(batch, slot)[position] = INFINITY;
  }
}

/* Queues every tile whose bound is within the limit. x: positions. y: a slot a block. */
KERNEL(sift, MOSAIC_GPU_BLOCK) {
  __shared__ int count, first_item;
  if (threadIdx.x == 0)
    count = 0;
  __syncthreads();
  int slot = blockIdx.y, first = blockIdx.x * MOSAIC_GPU_BLOCK * MOSAIC_GPU_TILES_A_SIFT + threadIdx.x;
  float limit = __ll2float_ru(batch.slots[slot].limit.cost);
  unsigned passed = 0;
#pragma unroll
  for (int i = 0; i < MOSAIC_GPU_TILES_A_SIFT; i++) {
    int position = first + i * MOSAIC_GPU_BLOCK;
    float bound = position < mosaic_gpu_piece_tiles(&batch) ? bounds_of(batch, slot)[position] : INFINITY;
    passed |= (unsigned)(bound <= limit) << i;
  }
  int item = passed ? atomicAdd(&count, __popc(passed)) : 0;
  __syncthreads();
  if (threadIdx.x == 0 && count)
    first_item = atomicAdd(&batch.report->queued, count);
  __syncthreads();
  for (; passed; passed &= passed - 1)
    batch.queue[first_item + item++] = queue_item(batch, slot, first + (__ffs(passed) - 1) * MOSAIC_GPU_BLOCK);
}

/* Sorts the pool and keeps the best `depth` families, each once. In the pool, `group` holds the family. */
DEVICE int settle(Batch batch, MosaicGpuEntry *pool, int count, int depth) {
  bool is_kept = (int)threadIdx.x < count;
  MosaicGpuEntry own = is_kept ? pool[threadIdx.x] : MosaicGpuEntry{};
  if (batch.variants > 1 || batch.rules.groups) {
    bool is_outdone = false;
    if (is_kept)
      for (int i = 0; i < count; i++)
        is_outdone |= pool[i].group == own.group && mosaic_choice_beats(choice_of(pool[i]), choice_of(own));
    __syncthreads();
    if (is_outdone)
      pool[threadIdx.x].cost = G_MAXINT64;
    is_kept &= !is_outdone;
    __syncthreads();
  }
  int place = 0;
  if (is_kept) {
#pragma unroll 4
    for (int i = 0; i < count; i++)
      place += mosaic_choice_beats(choice_of(pool[i]), choice_of(own));
  }
  __syncthreads();
  is_kept &= place < depth;
  if (is_kept)
    pool[place] = own;
  return __syncthreads_count(is_kept);
}

DEVICE MosaicGpuEntry with_family(Batch batch, MosaicGpuEntry entry) {
  entry.group = batch.rules.uses_left ? entry.tile / batch.variants : entry.group;
  return entry;
}

DEVICE void lower_limit(MosaicGpuSlot &state, MosaicChoice limit) {
  if (mosaic_choice_beats(limit, state.limit))
    state.limit = limit;
}

/* Pours the found tiles through the pool, which starts as the shortlist and ends as the new one. */
DEVICE void pour(Batch batch, int slot, MosaicGpuSlot &state, MosaicGpuEntry *pool) {
  __shared__ int added;
  const MosaicGpuEntry *found = batch.found + (gsize)slot * mosaic_gpu_piece_tiles(&batch);
  for (int next = 0; next < state.found;) {
    if (threadIdx.x == 0)
      added = 0;
    __syncthreads();
    int amount = min(POOL - state.length, state.found - next);
    bool is_wanted = false;
    if ((int)threadIdx.x < amount) {
      MosaicGpuEntry entry = found[next + threadIdx.x];
      is_wanted = !mosaic_choice_beats(state.limit, choice_of(entry));
      if (is_wanted)
        pool[state.length + atomicAdd(&added, 1)] = with_family(batch, entry);
    }
    state.length += __syncthreads_count(is_wanted);
    next += amount;
    if (next == state.found || state.length > POOL * 3 / 4) {
      state.length = settle(batch, pool, state.length, state.depth);
      if (state.length == state.depth)
        lower_limit(state, choice_of(pool[state.length - 1]));
    }
  }
  state.found = 0;
}

/* Merges the found tiles into the shortlists, lowers the limits and empties the queue. A block a slot. */
KERNEL(merge, POOL) {
  __shared__ MosaicGpuEntry pool[POOL];
  __shared__ float rises[MOSAIC_GPU_MAX_DEPTH];
  int slot = blockIdx.x, own = threadIdx.x;
  if (slot == 0 && own == 0)
    batch.report->queued = 0;
  MosaicGpuSlot state = batch.slots[slot];
  MosaicGpuEntry *list = batch.lists + slot * batch.depth;
  if (state.found == 0)
    return;
  if (own < state.length)
    pool[own] = with_family(batch, list[own]);
  pour(batch, slot, state, pool);

  if (own < state.length) {
    MosaicGpuEntry entry = pool[own];
    entry.group = mosaic_rules_group(&batch.rules, entry.tile / batch.variants);
    list[own] = entry;
    rises[own] = (float)(entry.cost - pool[0].cost);
  }
  if (has_water_level(state, state.length)) {
    float level = water_level(batch, state, rises, state.length);
    lower_limit(state, MosaicChoice{pool[state.bans].cost + (gint64)(level * 1.001f) + 1, G_MAXINT});
  }
  /* The walk has no use for entries past the limit. */
  state.length = __syncthreads_count(own < state.length && !mosaic_choice_beats(state.limit, choice_of(pool[own])));
  if (own == 0)
    batch.slots[slot] = state;
}
