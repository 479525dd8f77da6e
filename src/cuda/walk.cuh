/* Decides a batch's cells in the rule's order. To each entry of a shortlist it adds what the batch's earlier choices
 * add, and takes the minimum. It stops at the first cell whose minimum lies past its limit. */
#pragma once

#include "cuda/batch.cuh"

enum { BUCKETS = 2048, NO_SLOT = -1 };

/* The batch's choices so far are chained by a hash of their groups. */
struct MOSAIC_GPU_ALIGNED Use {
  int col, row, group, earlier;
};

struct Walk {
  Use uses[MOSAIC_GPU_MAX_SLOTS];
  MosaicChoice choices[MOSAIC_GPU_MAX_SLOTS]; /* until a slot is decided, its limit */
  int lengths[MOSAIC_GPU_MAX_SLOTS];
  bool is_pinned[MOSAIC_GPU_MAX_SLOTS];
  short latest[BUCKETS];
};

DEVICE MosaicGpuEntry no_entry() {
  return MosaicGpuEntry{G_MAXINT64, MOSAIC_NO_TILE, 0};
}

DEVICE MosaicGpuEntry entry_at(Batch batch, const Walk &walk, int slot, int index) {
  return slot < batch.slot_count && index < walk.lengths[slot] ? batch.lists[slot * batch.depth + index] : no_entry();
}

DEVICE MosaicGpuEntry penalised(Batch batch, const Walk &walk, int slot, MosaicGpuEntry entry) {
  if (entry.tile == MOSAIC_NO_TILE)
    return entry;
  const MosaicRules &rules = batch.rules;
  MosaicJobCell cell = {walk.uses[slot].col, walk.uses[slot].row, 0};
  int repeats = 0, same_photo = 0;
  bool is_banned = false;
  for (int other = walk.latest[(unsigned)entry.group % BUCKETS]; other != NO_SLOT;) {
    Use use = walk.uses[other];
    MosaicJobCell place = {use.col, use.row, 0};
    bool is_same = use.group == entry.group;
    repeats += is_same & mosaic_cells_within(cell, place, rules.repeat_range);
    is_banned |= is_same & mosaic_cells_within(cell, place, rules.min_distance);
    if (rules.uses_left)
      same_photo += walk.choices[other].tile / batch.variants == entry.tile / batch.variants;
    other = use.earlier;
  }
  is_banned |= same_photo > 0 && same_photo >= rules.uses_left[entry.tile / batch.variants];
  entry.cost += rules.repeat_addition * repeats;
  return is_banned && !walk.is_pinned[slot] ? no_entry() : entry;
}

DEVICE unsigned warp_minimum(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(WHOLE_WARP, value);
#else
  for (int stride = MOSAIC_GPU_WARP / 2; stride > 0; stride /= 2)
    value = min(value, __shfl_xor_sync(WHOLE_WARP, value, stride));
  return value;
#endif
}

/* The warp's best choice, found 32 bits at a time. */
DEVICE MosaicChoice warp_best(MosaicChoice own) {
  unsigned high = warp_minimum((unsigned)(own.cost >> 32));
  unsigned low = warp_minimum((unsigned)(own.cost >> 32) == high ? (unsigned)own.cost : G_MAXUINT);
  gint64 cost = (gint64)high << 32 | low;
  return MosaicChoice{cost, (int)warp_minimum(own.cost == cost ? (unsigned)own.tile : G_MAXUINT)};
}

/* Returns whether the slot is decided. `entry` is this thread's among the first of the shortlist. */
DEVICE bool decide_slot(Batch batch, Walk &walk, int slot, MosaicGpuEntry entry) {
  MosaicGpuEntry own = penalised(batch, walk, slot, entry);
  MosaicChoice best = warp_best(choice_of(own));
  /* Penalties only add, so the sorted list matters only while it still beats the best. */
  for (int index = MOSAIC_GPU_WARP; index < walk.lengths[slot]; index += MOSAIC_GPU_WARP) {
    if (__any_sync(WHOLE_WARP, !mosaic_choice_beats(choice_of(entry), best)))
      break;
    entry = entry_at(batch, walk, slot, index + threadIdx.x);
    MosaicGpuEntry next = penalised(batch, walk, slot, entry);
    own = mosaic_choice_beats(choice_of(next), choice_of(own)) ? next : own;
    best = warp_best(choice_of(own));
  }
  if (mosaic_choice_beats(walk.choices[slot], best) && !walk.is_pinned[slot])
    return false;

  __syncwarp();
  /* Without a winner the limit is MOSAIC_NO_CHOICE already. Pins were counted before the batch began. */
  if (own.tile == best.tile && best.tile != MOSAIC_NO_TILE) {
    walk.choices[slot] = best;
    if (!walk.is_pinned[slot]) {
      walk.uses[slot].group = own.group;
      walk.uses[slot].earlier = walk.latest[(unsigned)own.group % BUCKETS];
      walk.latest[(unsigned)own.group % BUCKETS] = (short)slot;
    }
  }
  __syncwarp();
  return true;
}

DEVICE int decide_slots(Batch batch, Walk &walk) {
  MosaicGpuEntry entry = entry_at(batch, walk, 0, threadIdx.x);
  for (int slot = 0; slot < batch.slot_count; slot++) {
    MosaicGpuEntry coming = entry_at(batch, walk, slot + 1, threadIdx.x);
    if (!decide_slot(batch, walk, slot, entry))
      return slot;
    entry = coming;
  }
  return batch.slot_count;
}

/* One block. Its first warp decides; the others only fetch and store. */
KERNEL(walk_batch, MOSAIC_GPU_MAX_SLOTS) {
  __shared__ Walk walk;
  __shared__ int decided;
  int slot = threadIdx.x;
  for (int i = threadIdx.x; i < BUCKETS; i += MOSAIC_GPU_MAX_SLOTS)
    walk.latest[i] = NO_SLOT;
  if (slot < batch.slot_count) {
    MosaicJobCell cell = batch.cells[batch.first + slot];
    walk.uses[slot] = Use{cell.col, cell.row, 0, NO_SLOT};
    walk.choices[slot] = batch.slots[slot].limit;
    walk.lengths[slot] = batch.slots[slot].length;
    walk.is_pinned[slot] = batch.slots[slot].pin != MOSAIC_NO_TILE;
  }
  __syncthreads();
  if (threadIdx.x < MOSAIC_GPU_WARP) {
    int count = decide_slots(batch, walk);
    if (threadIdx.x == 0)
      batch.report->decided = decided = count;
  }
  __syncthreads();

  if (slot < decided) {
    MosaicChoice choice = batch.report->choices[slot] = walk.choices[slot];
    batch.taken[batch.first + slot] = choice.tile;
    if (batch.rules.uses_left && choice.tile != MOSAIC_NO_TILE && !walk.is_pinned[slot])
      atomicAdd(const_cast<int *>(batch.rules.uses_left) + choice.tile / batch.variants, -1);
  }
}
