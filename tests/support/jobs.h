/* Matching jobs straight from pictures in memory, with no library. Tests and benchmarks share it. */
#pragma once

#include "sample/sample.h"

/* A new reference to a tile's picture, which is averaged down whole. It is called from any thread. */
typedef MosaicPicture *(*TileMaker)(int tile, gconstpointer data);

typedef struct {
  const MosaicPicture *picture;
  MosaicGridOptions grid; /* `aspect` and `split_bits` may be left 0 */
  MosaicSampling sampling;
  int photos, variants; /* `variants` may be left 0 */
  TileMaker make_tile;
  gconstpointer data;
} JobRecipe;

typedef struct {
  int count;
  MosaicJob *steps;
  MosaicCellSamples *cells;
} Jobs;

Jobs *jobs_new(const JobRecipe *recipe, GError **error);
void jobs_free(Jobs *jobs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Jobs, jobs_free)

/* A TileMaker whose data is a GPtrArray of pictures. */
MosaicPicture *tile_from_array(int tile, gconstpointer pictures);
