#include "cpu/pruning.h"

#include "platform/memory.h"

enum {
  MOST_INDEXES = 12,
  MEMORY_FOR_INDEXES = 512 << 20,
  /* An index costs about as much as this many cells lose by borrowing one. */
  CELLS_WORTH_AN_INDEX = 48,
};

struct Pruning {
  const MosaicJob *job;
  const Kernels *kernels;
  int index_count;
  TileIndex *indexes[MOST_INDEXES];
  guint16 risky_hues[2][256]; /* by each byte of a run's hues */
};

static void tabulate_risky_hues(Pruning *pruning) {
  for (int bin = 0; bin < MOSAIC_HUE_BINS; bin++) {
    int risky = mosaic_risky_hues(bin);
    for (int byte = 0; byte < 256; byte++)
      pruning->risky_hues[bin / 8][byte] |= byte >> bin % 8 & 1 ? risky : 0;
  }
}

Pruning *mosaic_pruning_new(const MosaicJob *job, const Kernels *kernels, MosaicTask *task, GError **error) {
  g_autoptr(Pruning) pruning = g_new0(Pruning, 1);
  pruning->job = job;
  pruning->kernels = kernels;
  tabulate_risky_hues(pruning);

  g_autofree int *uses = g_new0(int, job->stencil_count);
  for (int i = 0; i < job->cell_count; i++)
    uses[job->cells[i].stencil]++;
  int room = CLAMP(mosaic_memory_budget(MEMORY_FOR_INDEXES) / mosaic_tile_index_bytes(job), 1, MOST_INDEXES);
  while (pruning->index_count < room) {
    int commonest = 0;
    for (int stencil = 1; stencil < job->stencil_count; stencil++)
      commonest = uses[stencil] > uses[commonest] ? stencil : commonest;
    if (pruning->index_count > 0 && uses[commonest] < CELLS_WORTH_AN_INDEX)
      break;
    uses[commonest] = 0;
    TileIndex *index = mosaic_tile_index_new(job, kernels, commonest, task, error);
    if (!index)
      return NULL;
    pruning->indexes[pruning->index_count++] = index;
  }
  return g_steal_pointer(&pruning);
}

void mosaic_pruning_free(Pruning *pruning) {
  for (int i = 0; i < pruning->index_count; i++)
    mosaic_tile_index_free(pruning->indexes[i]);
  g_free(pruning);
}

/* A run's bound holds for any weights that are no lower than the index's. Returns the weight of such runs, over all
 * levels. */
static float share_out(const Weighing *weighing, const guint8 *weights, float shares[PADDED_RUNS]) {
  float counted = 0, inverse_total = weighing->total > 0 ? 1 / weighing->total : 0;
  for (int run = 0; run < PADDED_RUNS; run++)
    shares[run] = weighing->run_weights[run] * inverse_total;
  for (Level level = LEVEL_WHOLE; weights != weighing->weights && level <= finest_level(weighing->samples); level++)
    for (int run = 0, length = weighing->samples / runs_of(level); run < runs_of(level); run++) {
      gboolean is_covered = TRUE;
      for (int i = run * length; i < (run + 1) * length; i++)
        is_covered &= weights[i] >= weighing->weights[i];
      if (is_covered)
        counted += weighing->run_weights[first_run_of(level) + run];
      else
        shares[first_run_of(level) + run] = 0;
    }
  return counted;
}

static const TileIndex *index_for(const Pruning *pruning, const guint8 *weights) {
  for (int i = 0; i < pruning->index_count; i++)
    if (pruning->indexes[i]->weighing.weights == weights)
      return pruning->indexes[i];
  const TileIndex *best = pruning->indexes[0];
  float shares[PADDED_RUNS], most = 0;
  for (int i = 0; i < pruning->index_count; i++) {
    float counted = share_out(&pruning->indexes[i]->weighing, weights, shares);
    if (counted > most) {
      most = counted;
      best = pruning->indexes[i];
    }
  }
  return best;
}

const TileIndex *mosaic_pruning_probe(const Pruning *pruning, int cell, Probe *probes) {
  const MosaicJob *job = pruning->job;
  const guint8 *weights = mosaic_job_stencil(job, cell);
  const TileIndex *index = index_for(pruning, weights);
  for (int hue = 0; hue < job->hues; hue++) {
    Probe *probe = &probes[hue];
    RowSummary summary = {0};
    pruning->kernels->summarise(mosaic_rows_at(&job->looks, cell * job->hues + hue), &index->weighing, &summary);
    for (int plane = 0; plane < PLANE_HUES; plane++)
      for (int run = 0; run < PADDED_RUNS; run++)
        probe->planes[plane][run] = summary.planes[plane][run];
    for (int run = 0; job->distance == MOSAIC_DISTANCE_CIEDE2000 && run < ALL_RUNS; run++) {
      guint16 hues = summary.planes[PLANE_HUES][run];
      probe->risky_hues[run] = pruning->risky_hues[0][hues & 0xFF] | pruning->risky_hues[1][hues >> 8];
    }
    share_out(&index->weighing, weights, probe->shares);
    probe->total_weight = index->weighing.total;
  }
  return index;
}
