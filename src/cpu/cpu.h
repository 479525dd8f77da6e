/* The fast CPU backend. */
#pragma once

#include "match/backend.h"

typedef enum { MOSAIC_CPU_PORTABLE, MOSAIC_CPU_AVX2, MOSAIC_CPU_AVX512, MOSAIC_CPU_SET_COUNT } MosaicInstructionSet;

gboolean mosaic_cpu_supports(MosaicInstructionSet set);

/* The widest set that this processor runs, unless MOSAIC_CPU names a narrower one: portable, avx2 or avx512. */
MosaicInstructionSet mosaic_cpu_best_set(void);

MosaicBackend *mosaic_cpu_backend_new(MosaicInstructionSet set);

/* The same kernels and threads with no pruning: the yardstick for benchmarks. */
MosaicBackend *mosaic_cpu_brute_force_new(MosaicInstructionSet set);

/* mosaic_job_cost, vectorised. */
gint64 mosaic_cpu_cost(const MosaicJob *job, int cell, int tile);
