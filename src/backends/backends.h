/* Which backends and devices there are, and how to open one. */
#pragma once

#include "match/backend.h"
#include "mosaic/pipeline.h"

/* `device` is a GPU's index or part of its name, or NULL for the best. An `auto` backend opens the GPU only for a job
 * that gains from it, and finishes on the CPU with one warning if the GPU fails; its name says what it used last. */
MosaicBackend *mosaic_backend_open(MosaicBackendKind kind, const char *device, GError **error);
