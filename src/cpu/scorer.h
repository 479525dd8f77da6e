/* Scores given pairs on all of a team's threads. */
#pragma once

#include "cpu/kernels.h"
#include "match/backend.h"

/* `kernels` is by distance. */
MosaicScorer *mosaic_cpu_scorer_new(const Kernels *kernels, const MosaicScoring *scoring, guint64 *samples_scored);
