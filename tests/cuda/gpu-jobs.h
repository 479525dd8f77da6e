/* What the GPU's test programs share. */
#pragma once

#include "support/support.h"

#include "support/backends.h"
#include "support/jobs.h"
#include "watch.h"

/* Skips the calling test, aloud, if there is no GPU. */
void need_gpu(void);

/* A recipe for seeded photos, and its jobs for a seeded picture unless it has its own. */
JobRecipe gpu_recipe(MosaicMetric metric, int cell, int photos);
Jobs *gpu_jobs(JobRecipe recipe, int width, int height);

MosaicChoice *reference_choices(const MosaicJob *job, const MosaicRules *rules);

/* Counts its warnings in the int at `warnings`. */
MosaicTask task_with_warnings(int *warnings);
