/* The backend that finishes first. It starts on the CPU; if there is enough work to pay for opening the GPU, it opens
 * that meanwhile and lets the two race. A GPU that has won gets the later jobs to itself, until it fails. */
#pragma once

#include "match/backend.h"

/* Called at most once, from any thread. Only MOSAIC_ERROR_DEVICE is worth a warning: many machines have no GPU. */
typedef MosaicBackend *(*MosaicGpuOpener)(GError **error);

/* Takes `cpu`. Less work than `worthwhile_seconds` is left to it. */
MosaicBackend *mosaic_auto_backend_new(MosaicBackend *cpu, MosaicGpuOpener open, double worthwhile_seconds);

/* For a GPU that is already open, and so gets the first job; or that has failed to open. Takes all three. */
MosaicBackend *mosaic_auto_backend_new_led_by(MosaicBackend *cpu, MosaicBackend *gpu, GError *failure);
