/* Which backends and devices there are, and how to open one. */
#pragma once

#include "match/backend.h"

typedef enum {
  MOSAIC_BACKEND_AUTO,
  MOSAIC_BACKEND_CPU,
  MOSAIC_BACKEND_CUDA,
  MOSAIC_BACKEND_REFERENCE,
} MosaicBackendKind;

typedef struct {
  MosaicBackendKind kind;
  int index; /* what --device takes; −1 for the CPU, and for the line that says why there is no GPU */
  char *name;
  char *details; /* memory, cores and the like */
  char *problem; /* why it cannot be used, or NULL */
} MosaicDevice;

/* The CPU, then each GPU, as MosaicDevice. It may take a few tenths of a second. */
GPtrArray *mosaic_devices_list(void);

/* Runs a few made-up jobs on a usable device and on the reference. Fails unless every choice and cost is the same. */
gboolean mosaic_device_check(const MosaicDevice *device, MosaicTask *task, GError **error);

/* `device` is a GPU's index or part of its name, or NULL for the best. An `auto` backend opens the GPU only for a job
 * that gains from it, and finishes on the CPU with one warning if the GPU fails; its name says what it used last. */
MosaicBackend *mosaic_backend_open(MosaicBackendKind kind, const char *device, GError **error);
