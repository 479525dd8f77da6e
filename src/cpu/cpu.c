#include "cpu/cpu.h"

#include "base/parallel.h"
#include "cpu/decide.h"

typedef struct {
  MosaicBackend backend;
  const Kernels *kernels; /* by distance */
  gboolean prunes;
} CpuBackend;

static const struct {
  const char *name;
  const Kernels *kernels;
} instruction_sets[MOSAIC_CPU_SET_COUNT] = {
    [MOSAIC_CPU_PORTABLE] = {"portable", mosaic_kernels_portable},
#ifdef __x86_64__
    [MOSAIC_CPU_AVX2] = {"AVX2", mosaic_kernels_avx2},
    [MOSAIC_CPU_AVX512] = {"AVX-512", mosaic_kernels_avx512},
#endif
};

gint64 mosaic_cpu_cost(const MosaicJob *job, int cell, int tile) {
  return mosaic_kernels_job_cost(&instruction_sets[mosaic_cpu_best_set()].kernels[job->distance], job, cell, tile);
}

/* Leaves `*pruning` NULL where scoring every tile is quicker than summarising them. */
static gboolean prepare(const CpuBackend *cpu, const MosaicJob *job, const int *cells, int cell_count,
                        const gint64 *prices, Pruning **pruning, MosaicTask *task, GError **error) {
  if (!cpu->prunes || (cell_count == 1 && job->distance == MOSAIC_DISTANCE_EUCLIDEAN))
    return TRUE;
  *pruning = mosaic_pruning_new(job, &cpu->kernels[job->distance], cells, cell_count, prices, task, error);
  return *pruning != NULL;
}

static gboolean decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                       const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  const CpuBackend *cpu = (CpuBackend *)backend;
  g_autoptr(Pruning) pruning = NULL;
  return prepare(cpu, job, NULL, job->cell_count, NULL, &pruning, task, error) &&
         mosaic_cpu_decide(job, rules, &cpu->kernels[job->distance], pruning, decisions, &backend->samples_scored, task,
                           error);
}

typedef struct {
  const MosaicRanking *ranking;
  Search **searches; /* by worker */
  MosaicTask *task;
} Ranker;

static gboolean rank_cell(gint64 index, int worker, gpointer data, GError **error) {
  const Ranker *ranker = data;
  const MosaicRanking *ranking = ranker->ranking;
  Penalties penalties = {.prices = ranking->prices};
  mosaic_search_start(ranker->searches[worker], ranking->cells ? ranking->cells[index] : (int)index);
  memcpy(ranking->lists + index * ranking->length, mosaic_search_run(ranker->searches[worker], &penalties, G_MAXINT64),
         ranking->length * sizeof *ranking->lists);
  mosaic_task_advance(ranker->task, 1);
  return TRUE;
}

static gboolean rank(MosaicBackend *backend, const MosaicJob *job, const MosaicRanking *ranking, MosaicTask *task,
                     GError **error) {
  const CpuBackend *cpu = (CpuBackend *)backend;
  g_autoptr(Pruning) pruning = NULL;
  if (!prepare(cpu, job, ranking->cells, ranking->cell_count, ranking->prices, &pruning, task, error))
    return FALSE;
  int threads = mosaic_task_threads(task);
  g_autofree Search **searches = g_new(Search *, threads);
  for (int i = 0; i < threads; i++)
    searches[i] = mosaic_search_new(job, &cpu->kernels[job->distance], pruning, ranking->length);
  gboolean done = mosaic_parallel_for(task, ranking->cell_count, rank_cell, &(Ranker){ranking, searches, task}, error);
  for (int i = 0; i < threads; i++) {
    backend->samples_scored += mosaic_search_samples_scored(searches[i]);
    mosaic_search_free(searches[i]);
  }
  return done;
}

static void free_backend(MosaicBackend *backend) {
  g_free(backend);
}

static MosaicBackend *backend_new(MosaicInstructionSet set, gboolean prunes) {
  static const MosaicBackendTable table = {decide, rank, free_backend};
  g_return_val_if_fail(mosaic_cpu_supports(set), NULL);
  CpuBackend *cpu = g_new(CpuBackend, 1);
  *cpu = (CpuBackend){
      {.table = &table, .name = "cpu", .device = instruction_sets[set].name}, instruction_sets[set].kernels, prunes};
  return &cpu->backend;
}

MosaicBackend *mosaic_cpu_backend_new(MosaicInstructionSet set) {
  return backend_new(set, TRUE);
}

MosaicBackend *mosaic_cpu_brute_force_new(MosaicInstructionSet set) {
  return backend_new(set, FALSE);
}
