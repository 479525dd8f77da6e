/* Decides a batch's cells in the rule's order. To each entry of a shortlist it adds what the batch's earlier choices
 * add, and takes the minimum. It stops at the first cell whose minimum lies past its limit.
 *
 * A round gives each warp a cell. All warps catch up with the earlier rounds at once; then they take turns, and those
 * that wait need only heed each new choice. */
#pragma once

#include "cuda/batch.cuh"

enum {
  WALKERS = MOSAIC_GPU_WIDE_BLOCK / MOSAIC_GPU_WARP,
  ENTRIES_A_THREAD = MOSAIC_GPU_MAX_DEPTH / MOSAIC_GPU_WARP,
  BUCKETS = 2048,
  NO_SLOT = -1,
  /* In place of a group. */
  NOTHING_USED = -1,
  STOPPED = -2,
};

struct MOSAIC_GPU_ALIGNED Use {
  int x, y, group;
  int spent; /* the first tile of its photo if that has no use left, or else G_MININT */
};

struct Walk {
  Use uses[MOSAIC_GPU_MAX_SLOTS];
  /* The uses are chained by a hash of their groups. */
  short latest[BUCKETS], earlier[MOSAIC_GPU_MAX_SLOTS];
};

/* One thread's share of a cell's shortlist. A forbidden entry has no tile. */
struct Walker {
  MosaicJobCell cell;
  MosaicChoice limit;
  int length;
  bool is_pinned;
  MosaicGpuEntry entries[ENTRIES_A_THREAD];
};

/* Unrolled, so that the entries stay in registers. */
#define FOR_EACH_ENTRY(walker, i)                                                                                      \
  _Pragma("unroll") for (int i = 0; i < ENTRIES_A_THREAD && i * MOSAIC_GPU_WARP < (walker).length; i++)

DEVICE MosaicGpuEntry no_entry() {
  return MosaicGpuEntry{G_MAXINT64, MOSAIC_NO_TILE, G_MAXINT};
}

DEVICE void heed(Batch batch, const Walker &walker, Use use, MosaicGpuEntry &entry) {
  MosaicJobCell place = {{use.x, use.y, walker.cell.footprint.width, walker.cell.footprint.height}, 0};
  bool is_same = use.group == entry.group, is_spent = (unsigned)entry.tile - use.spent < (unsigned)batch.variants;
  if (is_same & mosaic_cells_within(walker.cell, place, batch.rules.repeat_range))
    entry.cost += batch.rules.repeat_addition;
  if (is_same & !walker.is_pinned & (is_spent | mosaic_cells_within(walker.cell, place, batch.rules.min_distance)))
    entry = no_entry();
}

DEVICE void catch_up(Batch batch, const Walk &walk, int slot, Walker &walker) {
  const MosaicGpuSlot &state = batch.slots[slot];
  walker.cell = batch.cells[batch.first + slot];
  walker.limit = state.limit;
  walker.length = state.length;
  walker.is_pinned = state.pin != MOSAIC_NO_TILE;
  FOR_EACH_ENTRY(walker, i) {
    int index = i * MOSAIC_GPU_WARP + threadIdx.x % MOSAIC_GPU_WARP;
    walker.entries[i] = index < walker.length ? batch.lists[slot * batch.depth + index] : no_entry();
  }
  FOR_EACH_ENTRY(walker, i) {
    MosaicGpuEntry &entry = walker.entries[i];
    int other = entry.tile == MOSAIC_NO_TILE ? (short)NO_SLOT : walk.latest[(unsigned)entry.group % BUCKETS];
    for (; other != NO_SLOT; other = walk.earlier[other])
      heed(batch, walker, walk.uses[other], entry);
  }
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

/* Counts one use of the tile's photo, and returns what Use.spent holds. */
DEVICE int spend(Batch batch, int tile) {
  if (!batch.rules.uses_left)
    return G_MININT;
  int photo = tile / batch.variants;
  return --const_cast<int *>(batch.rules.uses_left)[photo] > 0 ? G_MININT : photo * batch.variants;
}

DEVICE void take_turn(Batch batch, Walk &walk, int slot, const Walker &walker) {
  MosaicGpuEntry own = no_entry();
  FOR_EACH_ENTRY(walker, i) {
    own = i == 0 || mosaic_choice_beats(choice_of(walker.entries[i]), choice_of(own)) ? walker.entries[i] : own;
  }
  MosaicChoice best = warp_best(choice_of(own));
  bool has_winner = best.tile != MOSAIC_NO_TILE;
  if (has_winner ? own.tile != best.tile : threadIdx.x % MOSAIC_GPU_WARP != 0)
    return;

  /* Pins were counted before the batch began. */
  bool is_proved = walker.is_pinned || !mosaic_choice_beats(walker.limit, best);
  bool is_use = is_proved && has_winner && !walker.is_pinned;
  int group = is_use ? own.group : is_proved ? NOTHING_USED : STOPPED;
  walk.uses[slot] =
      Use{walker.cell.footprint.x, walker.cell.footprint.y, group, is_use ? spend(batch, best.tile) : G_MININT};
  if (is_use) {
    walk.earlier[slot] = walk.latest[(unsigned)group % BUCKETS];
    walk.latest[(unsigned)group % BUCKETS] = (short)slot;
  }
  if (is_proved) {
    batch.report->choices[slot] = best;
    batch.taken[batch.first + slot] = best.tile;
  }
}

/* Returns how many slots are decided. */
DEVICE int decide_slots(Batch batch, Walk &walk) {
  for (int first = 0; first < batch.slot_count; first += WALKERS) {
    int own = first + threadIdx.x / MOSAIC_GPU_WARP;
    Walker walker;
    catch_up(batch, walk, min(own, batch.slot_count - 1), walker);
    __syncthreads();
    for (int slot = first; slot < min(first + WALKERS, batch.slot_count); slot++) {
      if (slot == own)
        take_turn(batch, walk, slot, walker);
      __syncthreads();
      Use use = walk.uses[slot];
      if (use.group == STOPPED)
        return slot;
      if (own > slot) {
        FOR_EACH_ENTRY(walker, i) {
          heed(batch, walker, use, walker.entries[i]);
        }
      }
    }
  }
  return batch.slot_count;
}

/* One block. */
KERNEL(walk_batch, MOSAIC_GPU_WIDE_BLOCK) {
  __shared__ Walk walk;
  for (int i = threadIdx.x; i < BUCKETS; i += MOSAIC_GPU_WIDE_BLOCK)
    walk.latest[i] = NO_SLOT;
  __syncthreads();
  int decided = decide_slots(batch, walk);
  if (threadIdx.x == 0)
    batch.report->decided = decided;
}
