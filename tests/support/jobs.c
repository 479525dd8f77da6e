#include "support/jobs.h"

#include "base/parallel.h"
#include "image/light-patch.h"
#include "sample/eye.h"
#include "sample/row.h"

typedef struct {
  const JobRecipe *recipe;
  const Reduction *reduction;
  const MosaicPicture *all_shown;
  MosaicRows rows;
} Sampler;

static gboolean sample_tile(gint64 tile, int worker, gpointer data, GError **error) {
  const Sampler *sampler = data;
  const Reduction *reduction = sampler->reduction;
  g_autoptr(MosaicPicture) picture = sampler->recipe->make_tile((int)tile, sampler->recipe->data);
  MosaicArea whole = {0, 0, picture->width, picture->height};
  gint16 *row = mosaic_rows_at(&sampler->rows, (int)tile);
  if (reduction->metric == MOSAIC_METRIC_EYE) {
    g_auto(MosaicLightPatch) patch = {0};
    MosaicLightSum light[MOSAIC_VIEW_PIXELS];
    MosaicViews views;
    mosaic_light_patch_fill(&patch, picture, whole);
    mosaic_light_patch_reduce(&patch, whole, light);
    mosaic_views_take(&views, light, sampler->all_shown->pixels, FALSE);
    mosaic_eye_row(&reduction->allowance, &views, FALSE, row);
  } else {
    g_autoptr(MosaicPicture) reduced = mosaic_picture_new(reduction->width, reduction->height, 3);
    mosaic_picture_average(picture, whole, reduced);
    mosaic_pixel_row(reduction, reduced, sampler->all_shown, FALSE, row);
  }
  return TRUE;
}

static gboolean add_tiles(MosaicJob *job, const JobRecipe *recipe, const MosaicCellClass *cells, GError **error) {
  job->photos = recipe->photos;
  job->variants = MAX(recipe->variants, 1);
  int count = job->photos * job->variants;
  g_auto(Reduction) reduction = {0};
  if (!mosaic_reduction_choose(&reduction, cells, &recipe->sampling, count, error))
    return FALSE;
  g_autoptr(MosaicPicture) all_shown = mosaic_picture_new(reduction.width, reduction.height, 1);
  memset(all_shown->pixels, 1, mosaic_picture_bytes(all_shown));
  job->tiles = mosaic_reduction_rows(&reduction, count);
  return mosaic_parallel_for(NULL, count, sample_tile, &(Sampler){recipe, &reduction, all_shown, job->tiles}, error);
}

Jobs *jobs_new(const JobRecipe *recipe, GError **error) {
  MosaicGridOptions options = recipe->grid;
  options.aspect = options.aspect > 0 ? options.aspect : 1;
  options.split_bits = options.split_bits > 0 ? options.split_bits : 5.6;
  g_autoptr(MosaicGrid) grid = mosaic_grid_new(recipe->picture, &options, NULL, error);
  g_autoptr(Jobs) jobs = g_new0(Jobs, 1);
  if (!grid || !(jobs->cells = mosaic_cell_samples_new(recipe->picture, grid, &recipe->sampling, NULL, error)))
    return NULL;
  jobs->count = mosaic_grid_step_count(grid);
  jobs->steps = g_new0(MosaicJob, jobs->count);
  for (int step = 0; step < jobs->count; step++) {
    jobs->steps[step] = mosaic_samples_job(NULL, jobs->cells, step);
    if (!add_tiles(&jobs->steps[step], recipe, mosaic_grid_class(grid, step), error))
      return NULL;
  }
  return g_steal_pointer(&jobs);
}

void jobs_free(Jobs *jobs) {
  for (int step = 0; step < jobs->count; step++)
    g_aligned_free(jobs->steps[step].tiles.values);
  g_free(jobs->steps);
  g_clear_pointer(&jobs->cells, mosaic_cell_samples_unref);
  g_free(jobs);
}

MosaicPicture *tile_from_array(int tile, gconstpointer pictures) {
  return mosaic_picture_ref(((const GPtrArray *)pictures)->pdata[tile]);
}
