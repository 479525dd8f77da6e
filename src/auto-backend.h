/* The backend that finishes first. It starts on the CPU; if there is enough work to pay for opening the GPU, it opens
 * that meanwhile and lets the two race. A GPU that has won gets the later jobs to itself, until it fails. */
#pragma once

#include "match/backend.h"

typedef struct {
  /* Called at most once, from any thread. NULL with no error means that there is no GPU, which needs no warning. */
  MosaicBackend *(*open)(gpointer data, GError **error);
  gpointer data;
  /* Less work than this is left to the CPU. 0 opens the GPU at once, and gives it the first job. */
  double worthwhile_seconds;
} MosaicGpuSource;

/* Takes `cpu`. */
MosaicBackend *mosaic_auto_backend_new(MosaicBackend *cpu, MosaicGpuSource source);
