/* Runs a kernel block by block, with each of a block's threads as a coroutine. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#include "cuda/code.h"
#include "cuda/driver.h"

typedef struct {
  unsigned x, y, z;
} dim3;

enum { SIMULATOR_MOST_THREADS = 1024 };

extern dim3 threadIdx, blockIdx, gridDim;

/* NULL if the code has none of that name. */
MosaicGpuFunction *simulator_kernel(MosaicGpuCode code, const char *name);

/* FALSE if some threads wait for others that never come. */
gboolean simulator_run(const void *kernel, dim3 grid, int block, const void *batch);

/* Waits for the whole block, and returns the sum of its threads' votes. */
int simulator_meet_block(int vote);

/* Waits for the `members` of this thread's warp, and returns the values that they brought, by lane. */
const guint64 *simulator_meet_warp(unsigned members, guint64 value);

G_END_DECLS
