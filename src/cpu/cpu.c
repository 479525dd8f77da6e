#include "cpu/cpu.h"

#include "cpu/decide.h"
#include "cpu/scorer.h"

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
#elif defined(__aarch64__)
    [MOSAIC_CPU_NEON] = {"NEON", mosaic_kernels_neon},
#endif
};

static gboolean decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                       const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  const CpuBackend *cpu = (CpuBackend *)backend;
  g_autoptr(Pruning) pruning = NULL;
  const Kernels *kernels = &cpu->kernels[job->distance];
  if (cpu->prunes && !(pruning = mosaic_pruning_new(job, kernels, task, error)))
    return FALSE;
  return mosaic_cpu_decide(job, rules, kernels, pruning, decisions, &backend->samples_scored, task, error);
}

static MosaicScorer *open_scorer(MosaicBackend *backend, const MosaicScoring *scoring, GError **error) {
  return mosaic_cpu_scorer_new(((CpuBackend *)backend)->kernels, scoring, &backend->samples_scored);
}

static void free_backend(MosaicBackend *backend) {
  g_free(backend);
}

static MosaicBackend *backend_new(MosaicInstructionSet set, gboolean prunes) {
  static const MosaicBackendTable table = {decide, open_scorer, free_backend};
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
