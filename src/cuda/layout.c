#include "cuda/layout.h"

enum {
  /* These keep the arrays that have an element a pair, or a slot and photo, to a few hundred megabytes. */
  MOST_PIECE_TILES = 1 << 17,
  MOST_COUNTS = 1 << 26,
  MOST_SHELF_BYTES = 1 << 28,

  /* Time, counted in instructions: for one sample's cost, one run's bound, and one sample of a summary. */
  EUCLIDEAN_WORK = 120,
  CIEDE2000_WORK = 450,
  BOUND_WORK = 30,
  SUMMARY_WORK = 100,
};

typedef struct {
  char *memory; /* NULL only measures */
  gsize used;
} Shelves;

static void *take(Shelves *shelves, gsize count, gsize size) {
  gsize start = shelves->used;
  shelves->used += (count * size + 255) / 256 * 256;
  return shelves->memory && count ? shelves->memory + start : NULL;
}

#define TAKE(shelves, array, count) ((array) = take(shelves, count, sizeof *(array)))

static gsize place_store(const MosaicGpuLayout *layout, MosaicGpuBatch *batch, char *memory) {
  Shelves shelves = {memory, 0};
  gsize tiles = (gsize)layout->piece_photos * batch->variants;
  TAKE(&shelves, batch->piece.rows, tiles * 3 * batch->samples);
  TAKE(&shelves, batch->piece.runs, tiles * batch->base_count * batch->runs);
  return shelves.used;
}

/* All but the stores. */
static gsize place_arrays(const MosaicGpuLayout *layout, MosaicGpuBatch *batch, char *memory) {
  Shelves shelves = {memory, 0};
  gsize slots = layout->slots, photos = batch->photos, pairs = slots * layout->piece_photos * batch->variants;
  batch->shelf_cells = MIN(2 * layout->slots, layout->cells);
  TAKE(&shelves, batch->cells, layout->cells);
  TAKE(&shelves, batch->stencils, (gsize)layout->stencils * batch->samples);
  TAKE(&shelves, batch->looks, (gsize)batch->shelf_cells * batch->hues * 3 * batch->samples);
  TAKE(&shelves, batch->base_of_stencil, layout->stencils);
  TAKE(&shelves, batch->rules.groups, layout->has_groups ? photos : 0);
  TAKE(&shelves, batch->rules.uses_left, layout->has_uses ? photos : 0);
  TAKE(&shelves, batch->rules.pins, layout->has_pins ? layout->cells : 0);
  TAKE(&shelves, batch->taken, layout->cells);
  TAKE(&shelves, batch->counts, layout->has_counts ? (slots + 1) * photos : 0);
  TAKE(&shelves, batch->slots, slots);
  TAKE(&shelves, batch->look_runs, slots * batch->hues * batch->runs);
  TAKE(&shelves, batch->lists, slots * MOSAIC_GPU_MAX_DEPTH);
  TAKE(&shelves, batch->report, 1);
  TAKE(&shelves, batch->bounds, pairs);
  TAKE(&shelves, batch->queue, pairs);
  TAKE(&shelves, batch->found, pairs);
  return shelves.used;
}

static MosaicGpuLayout resized(MosaicGpuLayout layout, MosaicGpuBatch batch, int slots, int piece_photos) {
  layout.slots = MAX(slots, 1);
  layout.pieces = (batch.photos - 1) / MAX(piece_photos, 1) + 1;
  layout.piece_photos = (batch.photos - 1) / layout.pieces + 1;
  layout.stores = 1;
  layout.store_bytes = place_store(&layout, &batch, NULL);
  layout.bytes = place_arrays(&layout, &batch, NULL) + layout.store_bytes;
  return layout;
}

/* The launches that bound a piece, and that summarise it, are kept short by its size. */
static int most_piece_photos(const MosaicGpuLayout *layout, const MosaicGpuBatch *batch, int slots) {
  double bounding = (double)slots * batch->hues * batch->runs * BOUND_WORK;
  double tile_work = MAX(bounding, (double)batch->samples * SUMMARY_WORK) * MAX(batch->base_count, 1);
  return (int)MIN(layout->launch_instructions / tile_work, MOST_PIECE_TILES) / batch->variants;
}

gboolean mosaic_gpu_layout_fit(MosaicGpuLayout *layout, const MosaicGpuBatch *batch, gsize memory) {
  gsize cell_bytes = (gsize)batch->hues * 3 * batch->samples * sizeof(gint16);
  int slots = (int)MIN((gsize)MIN(layout->slots, layout->cells), MOST_SHELF_BYTES / 2 / cell_bytes);
  slots = layout->has_counts ? MIN(slots, MOST_COUNTS / batch->photos) : slots;
  *layout = resized(*layout, *batch, slots, most_piece_photos(layout, batch, slots));

  /* Half of the memory is left for further stores, unless the library needs none. */
  while (layout->bytes > (layout->pieces > 1 ? memory / 2 : memory) &&
         (layout->slots > 1 || layout->piece_photos > 1)) {
    MosaicGpuLayout fewer_slots = resized(*layout, *batch, layout->slots / 2, layout->piece_photos);
    MosaicGpuLayout fewer_photos = resized(*layout, *batch, layout->slots, layout->piece_photos / 2);
    gboolean keeps_photos = layout->piece_photos == 1 || fewer_slots.bytes < fewer_photos.bytes;
    *layout = keeps_photos ? fewer_slots : fewer_photos;
  }
  if (layout->bytes > memory)
    return FALSE;
  int further = (int)MIN((memory - layout->bytes) / layout->store_bytes, (gsize)layout->pieces - 1);
  layout->stores += further;
  layout->bytes += further * layout->store_bytes;
  return TRUE;
}

void mosaic_gpu_layout_place(const MosaicGpuLayout *layout, MosaicGpuBatch *batch, char *memory) {
  place_arrays(layout, batch, memory + layout->stores * layout->store_bytes);
}

void mosaic_gpu_layout_place_piece(const MosaicGpuLayout *layout, MosaicGpuBatch *batch, char *memory, int piece) {
  place_store(layout, batch, memory + MIN(piece, layout->stores - 1) * layout->store_bytes);
  batch->piece.first_photo = piece * layout->piece_photos;
  batch->piece.photos = MIN(layout->piece_photos, batch->photos - batch->piece.first_photo);
}

gsize mosaic_gpu_layout_place_pairs(MosaicGpuBatch *batch, int stencils, char *memory) {
  Shelves shelves = {memory, 0};
  TAKE(&shelves, batch->cells, batch->shelf_cells);
  TAKE(&shelves, batch->stencils, (gsize)stencils * batch->samples);
  TAKE(&shelves, batch->looks, (gsize)batch->shelf_cells * batch->hues * 3 * batch->samples);
  TAKE(&shelves, batch->piece.rows, (gsize)batch->photos * batch->variants * 3 * batch->samples);
  TAKE(&shelves, batch->pairs, batch->slot_count);
  TAKE(&shelves, batch->best_variants, batch->slot_count);
  return shelves.used;
}

int mosaic_gpu_layout_slice(double launch_instructions, const MosaicGpuBatch *batch) {
  double sample_work = batch->distance == MOSAIC_DISTANCE_EUCLIDEAN ? EUCLIDEAN_WORK : CIEDE2000_WORK;
  return (int)CLAMP(launch_instructions / (sample_work * batch->samples * batch->hues), 1, 1 << 30);
}
