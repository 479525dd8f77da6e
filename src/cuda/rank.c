/* Ranks photos for cells. A list longer than a shortlist is made of several, each without the photos of those before.
 */
#include "cuda/search.h"

/* In the inbox, the slots follow the lists. */
#define SLOTS_OFFSET (sizeof(MosaicGpuEntry) * MOSAIC_GPU_MAX_SLOTS * MOSAIC_GPU_MAX_DEPTH)
G_STATIC_ASSERT(SLOTS_OFFSET + sizeof(MosaicGpuSlot) * MOSAIC_GPU_MAX_SLOTS <= MOSAIC_GPU_INBOX_BYTES);

static void copy_lists(const MosaicGpuSearch *search, const MosaicRanking *ranking, int first_place) {
  const MosaicGpuBatch *batch = &search->batch;
  const MosaicGpuEntry *entry = (const MosaicGpuEntry *)search->link->inbox;
  const MosaicGpuSlot *slots = (const MosaicGpuSlot *)(search->link->inbox + SLOTS_OFFSET);
  for (int slot = 0; slot < batch->slot_count; slot++) {
    MosaicChoice *list = ranking->lists + (gsize)(batch->first + slot) * ranking->length + first_place;
    for (int i = 0; i < batch->depth; i++, entry++)
      list[i] = i < slots[slot].length ? (MosaicChoice){entry->cost, entry->tile} : MOSAIC_NO_CHOICE;
  }
}

static gboolean rank_batch(MosaicGpuSearch *search, const MosaicRanking *ranking, GError **error) {
  MosaicGpuBatch *batch = &search->batch;
  mosaic_gpu_search_clear_counts(search);
  for (int place = 0; place < ranking->length; place += MOSAIC_GPU_MAX_DEPTH) {
    if (place > 0)
      mosaic_gpu_launch(search->link, MOSAIC_KERNEL_STRIKE_LISTED, batch->slot_count, 1, MOSAIC_GPU_BLOCK, batch);
    batch->depth = MIN(ranking->length - place, MOSAIC_GPU_MAX_DEPTH);
    if (!mosaic_gpu_search_shortlist(search, error))
      return FALSE;
    mosaic_gpu_download(search->link, 0, batch->lists, batch->slot_count * batch->depth * sizeof *batch->lists);
    mosaic_gpu_download(search->link, SLOTS_OFFSET, batch->slots, batch->slot_count * sizeof *batch->slots);
    mosaic_gpu_search_send_looks(search, batch->first + 2 * search->layout.slots);
    if (!mosaic_gpu_search_wait(search, error))
      return FALSE;
    copy_lists(search, ranking, place);
  }
  mosaic_task_advance(search->task, batch->slot_count);
  return TRUE;
}

gboolean mosaic_gpu_rank(MosaicBackend *backend, const MosaicJob *job, const MosaicRanking *ranking, MosaicTask *task,
                         GError **error) {
  MosaicGpuSearch search = {.backend = (MosaicCudaBackend *)backend,
                            .job = job,
                            .cells = ranking->cells,
                            .task = task,
                            .layout = {.cells = ranking->cell_count,
                                       .has_prices = ranking->prices != NULL,
                                       .has_counts = ranking->length > MOSAIC_GPU_MAX_DEPTH,
                                       .slots = MOSAIC_GPU_MAX_SLOTS}};
  if (!mosaic_gpu_search_begin(&search, error))
    return FALSE;
  MosaicGpuBatch *batch = &search.batch;
  batch->is_rank = TRUE;
  if (ranking->prices)
    mosaic_gpu_upload(search.link, batch->prices, ranking->prices, job->photos * sizeof *ranking->prices, task);
  gboolean succeeded = TRUE;
  for (; succeeded && batch->first < ranking->cell_count; batch->first += batch->slot_count) {
    batch->slot_count = MIN(search.layout.slots, ranking->cell_count - batch->first);
    succeeded = rank_batch(&search, ranking, error);
  }
  return mosaic_gpu_search_end(&search, succeeded, error);
}
