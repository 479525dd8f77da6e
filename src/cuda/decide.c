/* Decides a job batch by batch. A walk that stops early makes the cell where it stopped the first of the next batch,
 * for which every penalty is certain. */
#include "cuda/search.h"

enum {
  /* A longer batch keeps the GPU busier, but needs longer shortlists. */
  USUAL_SLOTS = 256,
  FEWEST_SLOTS = 16,
  USUAL_DEPTH = 64,
};

/* The first cell whose top is not above `y`. */
static int first_cell_from(const MosaicJob *job, gint64 y) {
  int low = 0, high = job->cell_count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (job->cells[middle].footprint.y < y)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void count_neighbours(MosaicGpuSearch *search) {
  MosaicGpuBatch *batch = &search->batch;
  const MosaicRules *rules = &batch->rules;
  const MosaicJobCell *cells = search->job->cells + batch->first;
  batch->left = batch->right = cells[0].footprint.x;
  for (int slot = 1; slot < batch->slot_count; slot++) {
    batch->left = MIN(batch->left, cells[slot].footprint.x);
    batch->right = MAX(batch->right, cells[slot].footprint.x);
  }
  int height = cells[0].footprint.height;
  gint64 top =
      (gint64)cells[0].footprint.y - mosaic_footprint_reach(height, MAX(rules->repeat_range, rules->min_distance));
  gint64 bottom =
      (gint64)cells[batch->slot_count - 1].footprint.y + mosaic_footprint_reach(height, rules->min_distance);
  batch->start = first_cell_from(search->job, top);
  batch->end = rules->pins ? first_cell_from(search->job, bottom + 1) : batch->first;

  mosaic_gpu_search_clear_counts(search);
  if (batch->start < batch->end)
    mosaic_gpu_launch(search->link, MOSAIC_KERNEL_COUNT_NEIGHBOURS,
                      mosaic_gpu_blocks(batch->end - batch->start, MOSAIC_GPU_BLOCK),
                      mosaic_gpu_blocks(batch->slot_count, MOSAIC_GPU_SLOTS_A_COUNT), MOSAIC_GPU_BLOCK, batch);
}

static void send_rules(MosaicGpuSearch *search, const MosaicRules *rules) {
  MosaicGpuBatch *batch = &search->batch;
  gsize photo_bytes = batch->photos * sizeof(int), cell_bytes = search->job->cell_count * sizeof(int);
  batch->rules.repeat_range = rules->repeat_range;
  batch->rules.repeat_addition = rules->repeat_addition;
  batch->rules.min_distance = rules->min_distance;
  if (rules->groups)
    mosaic_gpu_upload(search->link, batch->rules.groups, rules->groups, photo_bytes, search->task);
  if (rules->uses_left)
    mosaic_gpu_upload(search->link, batch->rules.uses_left, rules->uses_left, photo_bytes, search->task);
  if (rules->pins) {
    mosaic_gpu_upload(search->link, batch->rules.pins, rules->pins, cell_bytes, search->task);
    mosaic_gpu_upload(search->link, batch->taken, rules->pins, cell_bytes, search->task);
  }
}

static const MosaicGpuReport *decide_batch(MosaicGpuSearch *search, GError **error) {
  const MosaicGpuBatch *batch = &search->batch;
  if (batch->counts)
    count_neighbours(search);
  if (!mosaic_gpu_search_shortlist(search, error))
    return NULL;
  mosaic_gpu_launch(search->link, MOSAIC_KERNEL_WALK, 1, 1, MOSAIC_GPU_WIDE_BLOCK, batch);
  mosaic_gpu_download(search->link, 0, batch->report, sizeof *batch->report);
  mosaic_gpu_search_send_looks(search, batch->first + 2 * search->layout.slots);
  return mosaic_gpu_search_wait(search, error) ? (const MosaicGpuReport *)search->link->inbox : NULL;
}

static gboolean decide_batches(MosaicGpuSearch *search, const MosaicDecisions *decisions, GError **error) {
  MosaicGpuBatch *batch = &search->batch;
  int slots = search->layout.slots;
  batch->depth = USUAL_DEPTH;
  while (batch->first < search->job->cell_count) {
    batch->slot_count = MIN(MIN(slots, search->layout.slots), search->job->cell_count - batch->first);
    const MosaicGpuReport *report = decide_batch(search, error);
    if (!report)
      return FALSE;
    memcpy(decisions->choices + batch->first, report->choices, report->decided * sizeof(MosaicChoice));
    batch->first += report->decided;
    if (decisions->decided)
      decisions->decided(batch->first, decisions->data);
    mosaic_task_advance(search->task, report->decided);

    /* Where the walk stops early, as in flat areas, the next batch is shorter and its shortlists are longer. */
    gboolean has_stopped = report->decided < batch->slot_count;
    slots = MAX(2 * report->decided, FEWEST_SLOTS);
    batch->depth = CLAMP(has_stopped ? 2 * batch->depth : batch->depth * 7 / 8, USUAL_DEPTH, MOSAIC_GPU_MAX_DEPTH);
  }
  return TRUE;
}

gboolean mosaic_gpu_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                           const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  MosaicRules felt = *rules;
  felt.repeat_range = rules->repeat_addition ? rules->repeat_range : 0;
  gboolean has_counts = felt.repeat_range > 0 || felt.min_distance > 0;
  MosaicGpuSearch search = {.backend = (MosaicCudaBackend *)backend,
                            .job = job,
                            .task = task,
                            .layout = {.cells = job->cell_count,
                                       .has_groups = rules->groups != NULL,
                                       .has_uses = rules->uses_left != NULL,
                                       .has_pins = rules->pins != NULL,
                                       .has_counts = has_counts,
                                       .slots = has_counts || rules->uses_left ? USUAL_SLOTS : MOSAIC_GPU_MAX_SLOTS}};
  if (!mosaic_gpu_search_begin(&search, error))
    return FALSE;
  send_rules(&search, &felt);
  return mosaic_gpu_search_end(&search, decide_batches(&search, decisions, error), error);
}
