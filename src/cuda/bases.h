/* How a job's rows are summarised. Tiles have summaries only under a few common stencils, the bases. A cell borrows the
 * base that suits it best, and does without the runs in which its own stencil weighs any sample less. */
#pragma once

#include "cuda/kernels.h"

/* Sets the batch's runs, and up to `most` bases. */
void mosaic_gpu_choose_bases(MosaicGpuBatch *batch, const MosaicJob *job, int most);

/* Each stencil's base. Free it with g_free. */
guint8 *mosaic_gpu_assign_bases(const MosaicGpuBatch *batch, const MosaicJob *job);
