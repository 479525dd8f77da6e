/* The search for one cell's best photos. It keeps all that it has learnt, so when penalties rise it carries on from
 * where it stopped. */
#pragma once

#include "cpu/penalties.h"
#include "cpu/pruning.h"

typedef struct Search Search;

/* It finds the best `length` photos. With no `pruning` it scores every tile. */
Search *mosaic_search_new(const MosaicJob *job, const Kernels *kernels, const Pruning *pruning, int length);
void mosaic_search_free(Search *search);

/* What a search can grow to, if nothing can be pruned. */
gsize mosaic_search_most_bytes(const MosaicJob *job);

void mosaic_search_start(Search *search, int cell);

/* Returns the best photos under these penalties, which may only have risen since the last call for this cell. Places
 * after the first are filled in only as far as `margin` above it. */
const MosaicChoice *mosaic_search_run(Search *search, const Penalties *penalties, gint64 margin);

guint64 mosaic_search_samples_scored(const Search *search);

/* mosaic_job_cost, by kernels. */
gint64 mosaic_kernels_job_cost(const Kernels *kernels, const MosaicJob *job, int cell, int tile);
