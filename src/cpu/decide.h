/* Decides a job's cells in the rule's order, with all threads searching ahead. */
#pragma once

#include "cpu/search.h"
#include "match/backend.h"

gboolean mosaic_cpu_decide(const MosaicJob *job, const MosaicRules *rules, const Kernels *kernels,
                           const Pruning *pruning, const MosaicDecisions *decisions, guint64 *samples_scored,
                           MosaicTask *task, GError **error);
