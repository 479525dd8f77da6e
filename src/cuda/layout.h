/* Fits a job into the GPU's memory, and its launches into their time. It is plain arithmetic, with no CUDA call. */
#pragma once

#include "cuda/kernels.h"

typedef struct {
  /* What is asked. */
  int cells, stencils;
  gboolean has_groups, has_uses, has_pins, has_counts;
  double launch_instructions; /* what one launch may execute */

  int slots;        /* cells in a batch, at most */
  int piece_photos; /* photos in a piece, at most */
  int pieces;
  int stores; /* pieces that are held at once. If they are too few, the last store takes all later pieces in turn */
  gsize store_bytes, bytes;
} MosaicGpuLayout;

/* Completes a layout that has its first part and the most `slots` wanted, for a batch that has its job's sizes and its
 * bases. Returns FALSE if even the least layout, which it leaves, takes more than `memory`. */
gboolean mosaic_gpu_layout_fit(MosaicGpuLayout *layout, const MosaicGpuBatch *batch, gsize memory);

/* Points the batch's arrays into `memory`, and its piece at a store. */
void mosaic_gpu_layout_place(const MosaicGpuLayout *layout, MosaicGpuBatch *batch, char *memory);
void mosaic_gpu_layout_place_piece(const MosaicGpuLayout *layout, MosaicGpuBatch *batch, char *memory, int piece);

/* Points a batch's arrays for scoring given pairs into `memory`, and returns their size. NULL only measures. It holds
 * the rows of the batch's `shelf_cells` and `photos`, and has room for `slot_count` pairs. */
gsize mosaic_gpu_layout_place_pairs(MosaicGpuBatch *batch, int stencils, char *memory);

/* How many tiles one launch may score, each in one cell. */
int mosaic_gpu_layout_slice(double launch_instructions, const MosaicGpuBatch *batch);
