#include "pipeline/match-stage.h"

#include "backends/backends.h"
#include "base/limits.h"
#include "pipeline/drawing-options.h"

gboolean mosaic_match_stage_has_backend(const MosaicMatchStage *stage, const MosaicSettings *settings) {
  return stage->backend && !(mosaic_settings_changes(&stage->backend_settings, settings) & MOSAIC_STAGE_BACKEND);
}

gboolean mosaic_match_stage_open(MosaicMatchStage *stage, const MosaicSettings *settings, GError **error) {
  if (mosaic_match_stage_has_backend(stage, settings))
    return TRUE;
  g_clear_pointer(&stage->backend, mosaic_backend_free);
  stage->backend_settings = *settings;
  stage->backend = mosaic_backend_open(mosaic_settings_integer(settings, MOSAIC_SETTING_BACKEND),
                                       mosaic_settings_text(settings, MOSAIC_SETTING_DEVICE), error);
  return stage->backend != NULL;
}

static MosaicSampling sampling_of(const MosaicSettings *settings) {
  return (MosaicSampling){
      .metric = mosaic_settings_integer(settings, MOSAIC_SETTING_METRIC),
      .detail = mosaic_settings_integer(settings, MOSAIC_SETTING_DETAIL),
      .correction = mosaic_settings_look(settings).correction,
      .variants = mosaic_settings_integer(settings, MOSAIC_SETTING_VARIANTS),
      .keeps_heads = mosaic_settings_keep_heads(settings),
      .scheme = mosaic_settings_integer(settings, MOSAIC_SETTING_SCHEME),
  };
}

gboolean mosaic_match_stage_check(const MosaicScene *scene, const MosaicSettings *settings, GError **error) {
  MosaicSampling sampling = sampling_of(settings);
  return mosaic_samples_check(scene->library, scene->grid, &sampling, error);
}

static gboolean samples_cells_alike(MosaicSampling sampling, MosaicSampling other) {
  return sampling.metric == other.metric && sampling.detail == other.detail &&
         mosaic_corrections_match_alike(sampling.correction, other.correction) && sampling.scheme == other.scheme;
}

gboolean mosaic_match_stage_sample(MosaicMatchStage *stage, const MosaicScene *scene, const MosaicSettings *settings,
                                   MosaicTask *task, GError **error) {
  MosaicSampling sampling = sampling_of(settings);
  if (stage->grid != scene->grid || !samples_cells_alike(stage->sampling, sampling)) {
    g_clear_pointer(&stage->rules, g_bytes_unref);
    g_clear_pointer(&stage->cells, mosaic_cell_samples_unref);
    g_clear_pointer(&stage->grid, mosaic_grid_unref);
    stage->grid = mosaic_grid_ref(scene->grid);
  }
  stage->sampling = sampling;
  if (!stage->cells && !(stage->cells = mosaic_cell_samples_new(scene->picture, scene->grid, &sampling, task, error)))
    return FALSE;
  MosaicTileSamples *tiles = mosaic_tile_samples_new(scene->library, scene->grid, &sampling, stage->tiles, task, error);
  if (!tiles)
    return FALSE;
  if (tiles != stage->tiles)
    g_clear_pointer(&stage->rules, g_bytes_unref);
  g_clear_pointer(&stage->tiles, mosaic_tile_samples_unref);
  stage->tiles = tiles;
  return TRUE;
}

/* Bytes that are equal for two requests of one library and grid only if the requests are. */
static GBytes *describe_rules(const MosaicMatchRequest *request, int cells) {
  const MosaicVariety *variety = &request->variety;
  const gint64 numbers[] = {variety->repeat_range,  variety->repeat_addition,  variety->min_distance,
                            variety->max_uses,      variety->use_all,          variety->groups != NULL,
                            variety->pin_count,     variety->pins_may_be_near, variety->shows_all,
                            variety->caps_in_order, request->weights != NULL};
  GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)numbers, sizeof numbers);
  g_byte_array_append(bytes, (const guint8 *)variety->pins, variety->pin_count * sizeof *variety->pins);
  if (request->weights)
    g_byte_array_append(bytes, request->weights, cells);
  if (variety->excluded)
    g_byte_array_append(bytes, (const guint8 *)variety->excluded, variety->photos * sizeof *variety->excluded);
  return g_byte_array_free_to_bytes(bytes);
}

gboolean mosaic_match_stage_run(MosaicMatchStage *stage, MosaicMatchRequest request, MosaicTask *task, GError **error) {
  g_autoptr(GBytes) rules = describe_rules(&request, mosaic_grid_cell_count(stage->grid));
  if (stage->rules && g_bytes_equal(stage->rules, rules))
    return TRUE;
  MosaicJob jobs[MOSAIC_MAX_SIZE_STEPS + 1];
  int variants[MOSAIC_VARIANT_COUNT];
  mosaic_variant_numbers(stage->sampling.variants, variants);
  request.variant_numbers = variants;
  request.jobs = jobs;
  request.job_count = mosaic_grid_step_count(stage->grid);
  for (int step = 0; step < request.job_count; step++)
    jobs[step] = mosaic_samples_job(stage->tiles, stage->cells, step);

  MosaicPlan *plan = mosaic_match(stage->backend, &request, task, error);
  if (!plan)
    return FALSE;
  g_clear_pointer(&stage->plan, mosaic_plan_unref);
  g_clear_pointer(&stage->rules, g_bytes_unref);
  stage->plan = plan;
  stage->rules = g_steal_pointer(&rules);
  stage->backend_name = g_intern_string(stage->backend->name);
  stage->device = g_intern_string(stage->backend->device);
  return TRUE;
}

GArray *mosaic_match_stage_rank(MosaicMatchStage *stage, int cell, int length, const gboolean *excluded,
                                MosaicTask *task, GError **error) {
  int step = mosaic_grid_cells(stage->grid)[cell].step, own_cell = cell - mosaic_grid_step(stage->grid, step).first;
  MosaicJob job = mosaic_samples_job(stage->tiles, stage->cells, step);
  g_autoptr(GArray) ranking = mosaic_backend_rank(stage->backend, &job, own_cell, excluded, task, error);
  if (!ranking)
    return NULL;

  int variants[MOSAIC_VARIANT_COUNT];
  mosaic_variant_numbers(stage->sampling.variants, variants);
  GArray *placements = g_array_new(FALSE, FALSE, sizeof(MosaicPlacement));
  const MosaicChoice *list = (const MosaicChoice *)ranking->data;
  for (int i = 0; i < MIN(length, (int)ranking->len); i++) {
    MosaicPlacement placement = {
        .photo = list[i].tile / job.variants, .variant = variants[list[i].tile % job.variants], .cost = list[i].cost};
    g_array_append_val(placements, placement);
  }
  return placements;
}

void mosaic_match_stage_clear(MosaicMatchStage *stage) {
  g_clear_pointer(&stage->backend, mosaic_backend_free);
  g_clear_pointer(&stage->grid, mosaic_grid_unref);
  g_clear_pointer(&stage->cells, mosaic_cell_samples_unref);
  g_clear_pointer(&stage->tiles, mosaic_tile_samples_unref);
  g_clear_pointer(&stage->rules, g_bytes_unref);
  g_clear_pointer(&stage->plan, mosaic_plan_unref);
}
