#include "cuda/search.h"

#include "cuda/bases.h"

static gboolean fit(MosaicGpuSearch *search, gsize memory, int most_bases) {
  MosaicGpuLayout layout = search->layout;
  if (!search->backend->options.is_brute_force)
    mosaic_gpu_choose_bases(&search->batch, search->job, most_bases);
  gboolean fits = mosaic_gpu_layout_fit(&layout, &search->batch, memory);
  if (most_bases > 1 && (!fits || layout.stores < layout.pieces))
    return fit(search, memory, 1);
  search->layout = layout;
  return fits;
}

static gboolean find_room(MosaicGpuSearch *search, GError **error) {
  MosaicGpuLink *link = search->link;
  MosaicGpuLayout wish = search->layout;
  if (fit(search, search->backend->options.memory ?: G_MAXSIZE, MOSAIC_GPU_MAX_BASES) &&
      search->layout.bytes <= link->memory_bytes)
    return mosaic_gpu_check(link, error);

  search->layout = wish;
  gsize available = mosaic_gpu_room(search->backend);
  if (!mosaic_gpu_check(link, error))
    return FALSE;
  if (!fit(search, available, MOSAIC_GPU_MAX_BASES))
    return mosaic_gpu_refuse(search->backend, search->layout.bytes, error);
  if (search->layout.bytes > link->memory_bytes)
    mosaic_gpu_allocate(link, search->layout.bytes);
  return mosaic_gpu_check(link, error);
}

static void send_cells(MosaicGpuSearch *search) {
  const MosaicJob *job = search->job;
  const MosaicGpuBatch *batch = &search->batch;
  g_autofree guint8 *bases = mosaic_gpu_assign_bases(batch, job);
  mosaic_gpu_upload(search->link, batch->cells, job->cells, job->cell_count * sizeof *job->cells, search->task);
  mosaic_gpu_upload(search->link, batch->stencils, job->stencils, (gsize)job->stencil_count * batch->samples,
                    search->task);
  mosaic_gpu_upload(search->link, batch->base_of_stencil, bases, job->stencil_count, search->task);
}

gboolean mosaic_gpu_search_begin(MosaicGpuSearch *search, GError **error) {
  const MosaicJob *job = search->job;
  MosaicGpuBatch *batch = &search->batch;
  *batch = (MosaicGpuBatch){.distance = job->distance,
                            .photos = job->photos,
                            .variants = job->variants,
                            .samples = job->tiles.samples,
                            .hues = job->hues};
  for (int bin = 0; bin < MOSAIC_HUE_BINS; bin++)
    batch->risky_hues[bin] = mosaic_risky_hues(bin);
  search->layout.stencils = job->stencil_count;
  search->layout.launch_instructions = search->backend->options.launch_instructions;
  search->link = &search->backend->link;
  mosaic_gpu_enter(search->link);
  if (!find_room(search, error))
    return FALSE;
  mosaic_gpu_layout_place(&search->layout, batch, search->link->memory);
  mosaic_gpu_fill(search->link, batch->report, 0, sizeof *batch->report);
  send_cells(search);
  return TRUE;
}

void mosaic_gpu_search_send_looks(MosaicGpuSearch *search, int end) {
  const MosaicGpuBatch *batch = &search->batch;
  const MosaicRows *looks = &search->job->looks;
  gsize length = (gsize)batch->hues * 3 * batch->samples, bytes = length * sizeof *looks->values;
  for (end = MIN(end, search->layout.cells); search->looks_sent < end;) {
    int first = search->looks_sent, place = first % batch->shelf_cells;
    int count = MIN(end - first, batch->shelf_cells - place);
    mosaic_gpu_upload(search->link, batch->looks + place * length, mosaic_rows_at(looks, first * batch->hues),
                      count * bytes, search->task);
    search->looks_sent += count;
  }
}

void mosaic_gpu_search_clear_counts(MosaicGpuSearch *search) {
  const MosaicGpuBatch *batch = &search->batch;
  if (batch->counts)
    mosaic_gpu_fill(search->link, batch->counts, 0,
                    (gsize)(batch->slot_count + 1) * batch->photos * sizeof *batch->counts);
}

static gboolean fetch_piece(MosaicGpuSearch *search, int piece, GError **error) {
  const MosaicGpuLayout *layout = &search->layout;
  MosaicGpuBatch *batch = &search->batch;
  mosaic_gpu_layout_place_piece(layout, batch, search->link->memory, piece);
  gboolean shares_store = layout->stores < layout->pieces && piece >= layout->stores - 1;
  if (piece < search->pieces_sent && !shares_store)
    return TRUE;
  search->pieces_sent = MAX(search->pieces_sent, piece + 1);

  gint64 tiles = mosaic_gpu_piece_tiles(batch);
  const gint16 *rows = mosaic_rows_at(&search->job->tiles, batch->piece.first_photo * batch->variants);
  if (!mosaic_gpu_upload_in_turns(search->link, batch->piece.rows, rows, tiles * 3 * batch->samples * sizeof *rows,
                                  search->task, error))
    return FALSE;
  if (batch->runs)
    mosaic_gpu_launch(search->link, MOSAIC_KERNEL_SUMMARISE_TILES,
                      mosaic_gpu_blocks(tiles * batch->runs, MOSAIC_GPU_BLOCK), batch->base_count, MOSAIC_GPU_BLOCK,
                      batch);
  return TRUE;
}

gboolean mosaic_gpu_search_wait(MosaicGpuSearch *search, GError **error) {
  mosaic_gpu_wait(search->link);
  return mosaic_gpu_check(search->link, error) && mosaic_task_continues(search->task, error);
}

/* Waits for the GPU to catch up, and returns the report's counters. */
static const MosaicGpuReport *catch_up(MosaicGpuSearch *search, GError **error) {
  mosaic_gpu_download(search->link, 0, search->batch.report, offsetof(MosaicGpuReport, choices));
  return mosaic_gpu_search_wait(search, error) ? (const MosaicGpuReport *)search->link->inbox : NULL;
}

/* Scores the queue, which holds at most `most` pairs a slot, in launches that stay short. */
static gboolean score_queue(MosaicGpuSearch *search, int most, GError **error) {
  MosaicGpuBatch *batch = &search->batch;
  int slice = mosaic_gpu_layout_slice(search->layout.launch_instructions, batch), queued = most * batch->slot_count;
  for (int start = 0; start < queued; start += slice) {
    /* Asking how much is left takes longer than one launch that finds nothing to do. */
    if (start > 0 && queued > 2 * (gint64)slice) {
      const MosaicGpuReport *report = catch_up(search, error);
      if (!report)
        return FALSE;
      queued = report->queued;
    }
    batch->start = start;
    batch->end = MIN(start + slice, queued);
    if (start < queued)
      mosaic_gpu_launch_scoring(search->link, MOSAIC_KERNEL_SCORE_QUEUE, batch);
  }
  mosaic_gpu_launch(search->link, MOSAIC_KERNEL_MERGE, batch->slot_count, 1, MOSAIC_GPU_WIDE_BLOCK, batch);
  return TRUE;
}

static gboolean search_piece(MosaicGpuSearch *search, GError **error) {
  const MosaicGpuBatch *batch = &search->batch;
  int tiles = mosaic_gpu_piece_tiles(batch), slots = batch->slot_count;
  mosaic_gpu_launch(search->link, MOSAIC_KERNEL_BOUND + batch->distance,
                    mosaic_gpu_blocks(slots, MOSAIC_GPU_SLOTS_A_BOUND), mosaic_gpu_blocks(tiles, MOSAIC_GPU_BLOCK),
                    MOSAIC_GPU_BLOCK, batch);
  mosaic_gpu_launch(search->link, MOSAIC_KERNEL_SEED, slots, 1, MOSAIC_GPU_WIDE_BLOCK, batch);
  if (!score_queue(search, MIN(batch->piece.photos, MOSAIC_GPU_WIDE_BLOCK), error))
    return FALSE;
  mosaic_gpu_launch(search->link, MOSAIC_KERNEL_SIFT,
                    mosaic_gpu_blocks(tiles, MOSAIC_GPU_BLOCK * MOSAIC_GPU_TILES_A_SIFT), slots, MOSAIC_GPU_BLOCK,
                    batch);
  return score_queue(search, tiles, error);
}

gboolean mosaic_gpu_search_shortlist(MosaicGpuSearch *search, GError **error) {
  const MosaicGpuBatch *batch = &search->batch;
  mosaic_gpu_search_send_looks(search, batch->first + batch->slot_count);
  mosaic_gpu_launch(search->link, MOSAIC_KERNEL_OPEN_SLOTS, batch->slot_count, 1, MOSAIC_GPU_BLOCK, batch);
  for (int piece = 0; piece < search->layout.pieces; piece++) {
    /* Waiting now and then keeps the stream short enough to cancel. */
    if (piece % 4 == 3 && !catch_up(search, error))
      return FALSE;
    if (!fetch_piece(search, piece, error) || !search_piece(search, error))
      return FALSE;
  }
  return TRUE;
}

gboolean mosaic_gpu_search_end(MosaicGpuSearch *search, gboolean succeeded, GError **error) {
  const MosaicGpuReport *report = succeeded ? catch_up(search, error) : NULL;
  if (report)
    search->backend->base.samples_scored += report->samples_scored;
  mosaic_gpu_end_job(search->link);
  return report && mosaic_gpu_check(search->link, error);
}
