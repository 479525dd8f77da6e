#include "gpu-jobs.h"

#include "cuda/cuda.h"

void need_gpu(void) {
  watch_begin(0, 0);
  GError *error = NULL;
  if (mosaic_cuda_count(&error) > 0)
    return;
  print_message("Skipped: %s\n", error->message);
  g_error_free(error);
  skip();
}

static MosaicPicture *smooth_tile(int tile, gconstpointer data) {
  return test_picture_smooth(2000 + tile, 12, 12);
}

JobRecipe gpu_recipe(MosaicMetric metric, int cell, int photos) {
  return (JobRecipe){NULL, {.cell_size = cell}, {.metric = metric, .detail = 100}, photos, 1, smooth_tile, NULL};
}

Jobs *gpu_jobs(JobRecipe recipe, int width, int height) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(width, width, height);
  recipe.picture = recipe.picture ? recipe.picture : picture;
  g_autoptr(GError) error = NULL;
  Jobs *jobs = jobs_new(&recipe, &error);
  assert_no_error(error);
  return jobs;
}

MosaicChoice *reference_choices(const MosaicJob *job, const MosaicRules *rules) {
  g_autoptr(MosaicBackend) reference = mosaic_reference_backend_new();
  return test_decide(reference, job, rules, 1);
}

static void count_warning(MosaicNotice kind, const char *message, gpointer warnings) {
  *(int *)warnings += kind == MOSAIC_NOTICE_WARNING;
}

MosaicTask task_with_warnings(int *warnings) {
  return (MosaicTask){.threads = 1, .notice = count_warning, .data = warnings};
}
