/* The jobs' rows stay on the GPU if they fit. If not, each pair brings its own, as if it were a cell and a photo. */
#include "cuda/scorer.h"

#include "cuda/backend.h"
#include "cuda/layout.h"

enum { MOST_PAIRS = 1 << 17 }; /* in a launch */
G_STATIC_ASSERT(MOST_PAIRS * sizeof(MosaicChoice) <= MOSAIC_GPU_INBOX_BYTES);

typedef struct {
  MosaicScorer base;
  MosaicCudaBackend *backend;
  MosaicScoring scoring;
  MosaicGpuBatch *batches; /* by job */
  gboolean holds_rows;
} Scorer;

static MosaicGpuBatch batch_for(const Scorer *scorer, const MosaicJob *job, int most_pairs) {
  MosaicGpuBatch batch = {
      .distance = job->distance, .variants = job->variants, .samples = job->tiles.samples, .hues = job->hues};
  int slice = mosaic_gpu_layout_slice(scorer->backend->options.launch_instructions, &batch) / job->variants;
  batch.slot_count = CLAMP(slice, 1, most_pairs);
  batch.shelf_cells = scorer->holds_rows ? job->cell_count : batch.slot_count;
  batch.photos = scorer->holds_rows ? job->photos : batch.slot_count;
  return batch;
}

/* Returns the bytes taken. NULL only measures. */
static gsize place(Scorer *scorer, int most_pairs, char *memory) {
  gsize bytes = 0;
  for (int i = 0; i < scorer->scoring.job_count; i++) {
    const MosaicJob *job = &scorer->scoring.jobs[i];
    scorer->batches[i] = batch_for(scorer, job, most_pairs);
    bytes += mosaic_gpu_layout_place_pairs(&scorer->batches[i], job->stencil_count, memory ? memory + bytes : NULL);
  }
  return bytes;
}

static gboolean find_room(Scorer *scorer, GError **error) {
  MosaicGpuLink *link = &scorer->backend->link;
  gsize room = mosaic_gpu_room(scorer->backend);
  if (!mosaic_gpu_check(link, error))
    return FALSE;
  int most_pairs = MOST_PAIRS;
  scorer->holds_rows = place(scorer, most_pairs, NULL) <= room;
  while (most_pairs > 1 && place(scorer, most_pairs, NULL) > room)
    most_pairs /= 2;
  gsize bytes = place(scorer, most_pairs, NULL);
  if (bytes > room)
    return mosaic_gpu_refuse(scorer->backend, bytes, error);
  if (bytes > link->memory_bytes)
    mosaic_gpu_allocate(link, bytes);
  place(scorer, most_pairs, link->memory);
  return mosaic_gpu_check(link, error);
}

/* `count` of the rows, from `first` on, to `place` and on. */
static gboolean send_rows(const Scorer *scorer, gint16 *to, int place, const MosaicRows *rows, int first, int count,
                          GError **error) {
  gsize length = (gsize)3 * rows->samples;
  return mosaic_gpu_upload_in_turns(&scorer->backend->link, to + place * length, mosaic_rows_at(rows, first),
                                    count * length * sizeof *to, scorer->scoring.task, error);
}

static gboolean send_job(const Scorer *scorer, const MosaicJob *job, const MosaicGpuBatch *batch, GError **error) {
  MosaicGpuLink *link = &scorer->backend->link;
  MosaicTask *task = scorer->scoring.task;
  mosaic_gpu_upload(link, batch->stencils, job->stencils, (gsize)job->stencil_count * batch->samples, task);
  if (!scorer->holds_rows)
    return TRUE;
  mosaic_gpu_upload(link, batch->cells, job->cells, job->cell_count * sizeof *job->cells, task);
  return send_rows(scorer, batch->looks, 0, &job->looks, 0, job->looks.count, error) &&
         send_rows(scorer, batch->piece.rows, 0, &job->tiles, 0, job->tiles.count, error);
}

static gboolean send_pairs(const Scorer *scorer, const MosaicJob *job, const MosaicGpuBatch *batch,
                           const MosaicPair *pairs, GError **error) {
  MosaicGpuLink *link = &scorer->backend->link;
  MosaicTask *task = scorer->scoring.task;
  if (scorer->holds_rows) {
    mosaic_gpu_upload(link, batch->pairs, pairs, batch->end * sizeof *pairs, task);
    return TRUE;
  }
  for (int i = 0; i < batch->end; i++) {
    mosaic_gpu_upload(link, batch->pairs + i, &(MosaicPair){i, i}, sizeof *pairs, task);
    mosaic_gpu_upload(link, batch->cells + i, job->cells + pairs[i].cell, sizeof *job->cells, task);
    if (!send_rows(scorer, batch->looks, i * job->hues, &job->looks, pairs[i].cell * job->hues, job->hues, error) ||
        !send_rows(scorer, batch->piece.rows, i * job->variants, &job->tiles, pairs[i].photo * job->variants,
                   job->variants, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean score(MosaicScorer *base, int index, const MosaicPair *pairs, int count, MosaicChoice *choices,
                      GError **error) {
  Scorer *scorer = (Scorer *)base;
  MosaicGpuLink *link = &scorer->backend->link;
  const MosaicJob *job = &scorer->scoring.jobs[index];
  MosaicGpuBatch *batch = &scorer->batches[index];
  mosaic_gpu_enter(link);
  for (int first = 0; first < count; first += batch->end) {
    batch->end = MIN(count - first, batch->slot_count);
    if (!send_pairs(scorer, job, batch, pairs + first, error))
      return FALSE;
    mosaic_gpu_launch_scoring(link, MOSAIC_KERNEL_SCORE_PAIRS, batch);
    mosaic_gpu_download(link, 0, batch->best_variants, batch->end * sizeof *choices);
    mosaic_gpu_wait(link);
    if (!mosaic_gpu_check(link, error) || !mosaic_task_continues(scorer->scoring.task, error))
      return FALSE;
    const MosaicChoice *best = (const MosaicChoice *)link->inbox;
    for (int i = 0; i < batch->end; i++)
      choices[first + i] = (MosaicChoice){best[i].cost, pairs[first + i].photo * job->variants + best[i].tile};
  }
  scorer->backend->base.samples_scored += (guint64)count * job->variants * job->hues * job->tiles.samples;
  return TRUE;
}

static void free_scorer(MosaicScorer *base) {
  Scorer *scorer = (Scorer *)base;
  mosaic_gpu_end_job(&scorer->backend->link);
  g_free(scorer->batches);
  g_free(scorer);
}

MosaicScorer *mosaic_gpu_open_scorer(MosaicBackend *backend, const MosaicScoring *scoring, GError **error) {
  Scorer *scorer = g_new(Scorer, 1);
  *scorer = (Scorer){{score, free_scorer},
                     (MosaicCudaBackend *)backend,
                     *scoring,
                     g_new(MosaicGpuBatch, scoring->job_count),
                     .holds_rows = TRUE};
  g_autoptr(MosaicScorer) base = &scorer->base;
  mosaic_gpu_enter(&scorer->backend->link);
  gboolean is_ready = find_room(scorer, error);
  for (int i = 0; is_ready && i < scoring->job_count; i++)
    is_ready = send_job(scorer, &scoring->jobs[i], &scorer->batches[i], error);
  return is_ready ? g_steal_pointer(&base) : NULL;
}
