/* The indexes of a job, and which of them bounds each stencil's cells. A common stencil has its own. A rare one, cut by
 * an edge, borrows another's and counts only the runs that it covers as well. */
#pragma once

#include "cpu/index.h"

typedef struct Pruning Pruning;

Pruning *mosaic_pruning_new(const MosaicJob *job, const Kernels *kernels, MosaicTask *task, GError **error);
void mosaic_pruning_free(Pruning *pruning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pruning, mosaic_pruning_free)

/* Fills a probe for each of a cell's hues, and returns the index to compare them with. */
const TileIndex *mosaic_pruning_probe(const Pruning *pruning, int cell, Probe *probes);
