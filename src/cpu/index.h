/* Every tile's summaries under one stencil, and a tree of boxes over the whole-row ones. */
#pragma once

#include "base/task.h"
#include "cpu/kernels.h"

enum { MOST_TIERS = 8 };

/* Tier 0 holds leaves, whose lanes are tiles. A lane of a higher tier is the box round a node of the tier below. */
typedef struct {
  int lane_count;
  Pair *nodes;
} Tier;

typedef struct {
  MosaicDistance distance;
  Weighing weighing;
  int *tiles, *photos;          /* by slot */
  Pair *summaries[LEVEL_COUNT]; /* the middle and fine levels: [slot][pair][run] */
  int tier_count;
  Tier tiers[MOST_TIERS];
} TileIndex;

TileIndex *mosaic_tile_index_new(const MosaicJob *job, const Kernels *kernels, int stencil, MosaicTask *task,
                                 GError **error);
void mosaic_tile_index_free(TileIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileIndex, mosaic_tile_index_free)

/* Roughly what an index of the job's tiles takes. */
gsize mosaic_tile_index_bytes(const MosaicJob *job);

static inline gsize tile_index_node_length(const TileIndex *index, int tier) {
  gsize pairs = pairs_of(index->distance);
  return (tier > 0 ? pairs + MEAN_PLANES / 2 : pairs * COARSE_RUNS) * LANES;
}

static inline Pair *tile_index_node(const TileIndex *index, int tier, int node) {
  return index->tiers[tier].nodes + node * tile_index_node_length(index, tier);
}

static inline Pair *tile_index_summary(const TileIndex *index, Level level, int slot) {
  return index->summaries[level] + (gsize)slot * pairs_of(index->distance) * runs_of(level);
}
