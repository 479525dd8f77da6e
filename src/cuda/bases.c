#include "cuda/bases.h"

enum {
  MOST_RUNS = 256,
  /* A base costs about as much as scoring every tile for a few cells. */
  FEWEST_CELLS = 8,
};

/* Shorter runs give tighter bounds, for more work. CIEDE2000's dear samples repay more of it. */
static int run_length_for(const MosaicJob *job) {
  gboolean is_dear = job->distance == MOSAIC_DISTANCE_CIEDE2000;
  int samples = job->tiles.samples, fewest_runs = is_dear ? 16 : 8, usual_quads = is_dear ? 2 : 4;
  int length = MOSAIC_GPU_QUAD * CLAMP(samples / fewest_runs / MOSAIC_GPU_QUAD, 1, usual_quads);
  while (samples > length * MOST_RUNS)
    length *= 2;
  return length;
}

void mosaic_gpu_choose_bases(MosaicGpuBatch *batch, const MosaicJob *job, int most) {
  int samples = job->tiles.samples;
  batch->run_length = run_length_for(job);
  batch->runs = (samples + batch->run_length - 1) / batch->run_length;

  g_autofree int *cells = g_new0(int, job->stencil_count);
  for (int i = 0; i < job->cell_count; i++)
    cells[job->cells[i].stencil]++;
  for (batch->base_count = 0; batch->base_count < most; batch->base_count++) {
    int commonest = 0;
    for (int stencil = 1; stencil < job->stencil_count; stencil++)
      commonest = cells[stencil] > cells[commonest] ? stencil : commonest;
    if (batch->base_count > 0 && cells[commonest] < FEWEST_CELLS)
      break;
    batch->bases[batch->base_count] = commonest;
    cells[commonest] = 0;
  }
}

static int covered_weight(const MosaicGpuBatch *batch, const guint8 *own, const guint8 *base) {
  int total = 0;
  for (int start = 0; start < batch->samples; start += batch->run_length) {
    int weight = 0, falls_short = 0;
    for (int i = start; i < MIN(start + batch->run_length, batch->samples); i++) {
      weight += base[i];
      falls_short |= own[i] < base[i];
    }
    total += falls_short ? 0 : weight;
  }
  return total;
}

guint8 *mosaic_gpu_assign_bases(const MosaicGpuBatch *batch, const MosaicJob *job) {
  guint8 *assigned = g_new0(guint8, job->stencil_count);
  for (int stencil = 0; stencil < job->stencil_count && batch->base_count > 1; stencil++)
    for (int base = 0, most = 0; base < batch->base_count; base++) {
      int weight = covered_weight(batch, job->stencils + (gsize)stencil * batch->samples,
                                  job->stencils + (gsize)batch->bases[base] * batch->samples);
      if (weight > most) {
        most = weight;
        assigned[stencil] = base;
      }
    }
  return assigned;
}
