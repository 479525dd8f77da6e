/* What the host and the kernels share. Every kernel takes one MosaicGpuBatch, in which all pointers are the device's.
 * docs/internals/gpu.md tells how the kernels work together. */
#pragma once

/* CUDA 12 defines a macro of this name, which breaks GLib's test for the attribute. */
#pragma push_macro("__noinline__")
#undef __noinline__
#include <glib.h>
#pragma pop_macro("__noinline__")

#include "colour/bound.h"
#include "match/rules.h"

G_BEGIN_DECLS

enum {
  MOSAIC_GPU_WARP = 32,
  MOSAIC_GPU_QUAD = 4,        /* samples that are read at once */
  MOSAIC_GPU_MAX_SLOTS = 512, /* cells in a batch */
  MOSAIC_GPU_MAX_DEPTH = 256, /* entries in a shortlist */
  MOSAIC_GPU_MAX_BASES = 8,   /* stencils under which the tiles are summarised */
  MOSAIC_GPU_TILE_BITS = 22,  /* a queued pair is its slot, above this many bits for its tile within the piece */

  /* Threads in a block. */
  MOSAIC_GPU_BLOCK = 128,
  MOSAIC_GPU_WIDE_BLOCK = 512,
  /* What one thread takes on. */
  MOSAIC_GPU_SLOTS_A_BOUND = 16,
  MOSAIC_GPU_SLOTS_A_COUNT = 32,
  MOSAIC_GPU_TILES_A_SIFT = 16,
};

#define MOSAIC_GPU_ALIGNED __attribute__((aligned(16)))

typedef struct MOSAIC_GPU_ALIGNED {
  gint64 cost;
  int tile, group;
} MosaicGpuEntry;

typedef struct MOSAIC_GPU_ALIGNED {
  gint16 l, a, b, spread;
  guint16 reach, hues;
} MosaicGpuTileRun;

typedef struct MOSAIC_GPU_ALIGNED {
  MosaicColour mean;
  float spread; /* the mean of mosaic_spread, over samples in fours */
  float weight; /* the base's; 0 where the cell's own stencil falls short of the base */
  float reach;
  int32_t hues;
} MosaicGpuLookRun;

/* One cell of a batch. Its shortlist accounts for every tile that is no worse than `limit`. */
typedef struct {
  MosaicChoice limit;
  int length, depth; /* of the shortlist: now, and at most */
  int found;         /* scored tiles that wait to be merged into it */
  int repeats, bans; /* the batch's earlier cells that may yet penalise a group here, and that may forbid one */
  int base, pin;
  float weight; /* of all its runs */
} MosaicGpuSlot;

/* Some of the library's photos. A tile's `position` in it is variant × photos + photo, so that neighbouring threads
 * have different photos. */
typedef struct {
  int first_photo, photos;
  gint16 *rows;
  MosaicGpuTileRun *runs; /* by base, run and position */
} MosaicGpuPiece;

typedef struct {
  unsigned long long samples_scored;
  int queued;
  int decided;
  MosaicChoice choices[MOSAIC_GPU_MAX_SLOTS];
} MosaicGpuReport;

typedef struct {
  /* The job. */
  MosaicDistance distance;
  int photos, variants, samples, hues;
  MosaicJobCell *cells;
  guint8 *stencils;
  int shelf_cells;
  gint16 *looks; /* a ring that holds `shelf_cells` cells */

  /* Bounds. Brute force has no runs. */
  int runs, run_length;
  int base_count, bases[MOSAIC_GPU_MAX_BASES];
  guint8 *base_of_stencil;
  int32_t risky_hues[MOSAIC_HUE_BINS];

  /* Penalties. */
  MosaicRules rules; /* `uses_left` counts down */
  int *taken;        /* by cell: the tile chosen or pinned */
  guint32 *counts;   /* by slot and group, with one more row for what all slots share; NULL if nothing is counted */

  /* The batch. */
  int first, slot_count;
  int left, right; /* the least and the greatest x of its cells */
  int depth;       /* of the longest shortlist */
  MosaicGpuSlot *slots;
  MosaicGpuLookRun *look_runs; /* by slot, hue and run */
  MosaicGpuEntry *lists;       /* `depth` a slot, best first */
  MosaicGpuReport *report;

  /* The batch against one piece. */
  MosaicGpuPiece piece;
  float *bounds; /* by slot and position, with the penalty; infinite for a tile that is forbidden or already scored */
  guint32 *queue;
  MosaicGpuEntry *found; /* as many a slot as the piece has tiles */

  /* Given pairs, which need only the job's rows. */
  MosaicPair *pairs;
  MosaicChoice *best_variants;

  int start, end; /* what this launch covers of the queue, the pairs, or the cells to count */
} MosaicGpuBatch;

/* For short, medium and long rows, in each distance. */
enum { MOSAIC_GPU_SCORE_KERNELS = 3 * 2 };

/* Where the distances have a kernel each, CIEDE2000's follows the Euclidean one. */
typedef enum {
  MOSAIC_KERNEL_SUMMARISE_TILES,
  MOSAIC_KERNEL_OPEN_SLOTS,
  MOSAIC_KERNEL_COUNT_NEIGHBOURS,
  MOSAIC_KERNEL_SEED,
  MOSAIC_KERNEL_SIFT,
  MOSAIC_KERNEL_MERGE,
  MOSAIC_KERNEL_WALK,
  MOSAIC_KERNEL_SCORE_QUEUE,
  MOSAIC_KERNEL_SCORE_PAIRS = MOSAIC_KERNEL_SCORE_QUEUE + MOSAIC_GPU_SCORE_KERNELS,
  MOSAIC_KERNEL_BOUND = MOSAIC_KERNEL_SCORE_PAIRS + MOSAIC_GPU_SCORE_KERNELS,
  MOSAIC_KERNEL_COUNT = MOSAIC_KERNEL_BOUND + 2,
} MosaicKernel;

/* Their names, in that order: those of kernels.cu, and those of bound.cu. */
// clang-format off
#define MOSAIC_BY_DISTANCE(X, name) X(name##_euclidean) X(name##_ciede2000)
#define MOSAIC_BY_ROW(X, name) \
  MOSAIC_BY_DISTANCE(X, name##_short) MOSAIC_BY_DISTANCE(X, name##_medium) MOSAIC_BY_DISTANCE(X, name##_long)
#define MOSAIC_EXACT_KERNELS(X) \
  X(summarise_tiles) X(open_slots) X(count_neighbours) X(seed) X(sift) X(merge) X(walk_batch) \
  MOSAIC_BY_ROW(X, score_queue) MOSAIC_BY_ROW(X, score_pairs)
#define MOSAIC_FAST_KERNELS(X) MOSAIC_BY_DISTANCE(X, bound)
// clang-format on

MOSAIC_SHARED int mosaic_gpu_piece_tiles(const MosaicGpuBatch *batch) {
  return batch->piece.photos * batch->variants;
}

G_END_DECLS
