/* Scores given pairs on the GPU. Until it is freed, the backend can do nothing else. */
#pragma once

#include "match/backend.h"

MosaicScorer *mosaic_gpu_open_scorer(MosaicBackend *backend, const MosaicScoring *scoring, GError **error);
