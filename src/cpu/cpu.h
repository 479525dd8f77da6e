/* The fast CPU backend. */
#pragma once

#include "base/instruction-set.h"
#include "match/backend.h"

MosaicBackend *mosaic_cpu_backend_new(MosaicInstructionSet set);

/* The same kernels and threads with no pruning: the yardstick for benchmarks. */
MosaicBackend *mosaic_cpu_brute_force_new(MosaicInstructionSet set);
