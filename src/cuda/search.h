/* A job on the GPU, and the search for its cells' shortlists. */
#pragma once

#include "cuda/backend.h"
#include "cuda/layout.h"

/* The caller fills in the first part, and in `layout` the cells, the slots and what the job has. */
typedef struct {
  MosaicCudaBackend *backend;
  const MosaicJob *job;
  MosaicTask *task;
  MosaicGpuLayout layout;

  MosaicGpuLink *link;
  MosaicGpuBatch batch;
  int looks_sent;  /* cells */
  int pieces_sent; /* for the first time */
} MosaicGpuSearch;

/* Finds room for the job, and uploads all of it but the rows. */
gboolean mosaic_gpu_search_begin(MosaicGpuSearch *search, GError **error);

/* Uploads the looks of the cells below `end`, which is at most two batches on. */
void mosaic_gpu_search_send_looks(MosaicGpuSearch *search, int end);

void mosaic_gpu_search_clear_counts(MosaicGpuSearch *search);

/* Starts the work that leaves each slot of the batch with its shortlist. */
gboolean mosaic_gpu_search_shortlist(MosaicGpuSearch *search, GError **error);

/* Waits for the last download. Fails if the GPU has failed or the task is cancelled. */
gboolean mosaic_gpu_search_wait(MosaicGpuSearch *search, GError **error);

/* Ends a search that has begun, and returns whether all of it went well. */
gboolean mosaic_gpu_search_end(MosaicGpuSearch *search, gboolean succeeded, GError **error);

gboolean mosaic_gpu_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                           const MosaicDecisions *decisions, MosaicTask *task, GError **error);
