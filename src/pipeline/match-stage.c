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

/* Bytes that are equal for two orders of one library and grid only if the orders are. */
static GBytes *describe_rules(const MosaicMatchOrder *order, int cells) {
  GByteArray *bytes = g_byte_array_new();
  for (guint i = 0; i < order->portions->len; i++) {
    const MosaicPortion *portion = order->portions->pdata[i];
    const MosaicVariety *variety = &portion->variety;
    const gint64 numbers[] = {variety->repeat_range,  variety->repeat_addition,  variety->min_distance,
                              variety->max_uses,      variety->use_all,          variety->groups != NULL,
                              variety->pin_count,     variety->pins_may_be_near, variety->shows_all,
                              variety->caps_in_order, order->weights != NULL,    variety->excluded != NULL};
    g_byte_array_append(bytes, (const guint8 *)numbers, sizeof numbers);
    g_byte_array_append(bytes, (const guint8 *)variety->pins, variety->pin_count * sizeof *variety->pins);
    if (variety->excluded)
      g_byte_array_append(bytes, (const guint8 *)variety->excluded, variety->photos * sizeof *variety->excluded);
  }
  if (order->weights)
    g_byte_array_append(bytes, order->weights, cells);
  return g_byte_array_free_to_bytes(bytes);
}

typedef struct {
  MosaicMatchStage *stage;
  const MosaicMatchOrder *order;
  const MosaicPortion *portion;
  MosaicPlan *plan; /* of the whole grid */
} Matching;

static void show_preview(MosaicPlan *unfinished, gpointer data) {
  const Matching *matching = data;
  g_autoptr(MosaicPlan) plan = mosaic_plan_copy(matching->plan);
  mosaic_portion_merge(matching->portion, unfinished, plan);
  matching->order->preview(plan, matching->order->data);
}

/* A class's job with only `count` of its cells, which are given by their indices in the grid. */
static MosaicJob job_of(const MosaicMatchStage *stage, int class_index, const int *kept, int count, GPtrArray *memory) {
  MosaicJob job = mosaic_samples_job(stage->tiles, stage->cells, class_index);
  if (count == job.cell_count)
    return job;
  gsize length = (gsize)job.hues * 3 * job.looks.samples;
  MosaicJobCell *cells = g_new(MosaicJobCell, count + 1);
  gint16 *looks = g_new(gint16, length * (count + 1));
  for (int i = 0; i < count; i++) {
    int cell = kept[i] - mosaic_grid_class(stage->grid, class_index)->first;
    cells[i] = job.cells[cell];
    memcpy(looks + i * length, job.looks.values + cell * length, length * sizeof *looks);
  }
  g_ptr_array_add(memory, cells);
  g_ptr_array_add(memory, looks);
  job.cell_count = count;
  job.cells = cells;
  job.looks = (MosaicRows){count * job.hues, job.looks.samples, looks};
  return job;
}

static gboolean match_portion(Matching *matching, MosaicTask *task, GError **error) {
  const MosaicPortion *portion = matching->portion;
  const int *cells = (const int *)portion->cells->data;
  g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
  MosaicJob jobs[MOSAIC_MOST_KINDS];
  int count = 0, variants[MOSAIC_VARIANT_COUNT];
  for (int i = 0; i < portion->job_count; count += portion->jobs[i++].cell_count)
    jobs[i] = job_of(matching->stage, portion->classes[i], cells + count, portion->jobs[i].cell_count, memory);
  g_autofree guint8 *weights = matching->order->weights ? g_new(guint8, count) : NULL;
  for (int cell = 0; weights && cell < count; cell++)
    weights[cell] = matching->order->weights[cells[cell]];
  mosaic_variant_numbers(matching->stage->sampling.variants, variants);

  MosaicMatchRequest request = {portion->job_count,
                                jobs,
                                variants,
                                portion->variety,
                                weights,
                                matching->order->preview ? show_preview : NULL,
                                matching};
  g_autoptr(MosaicPlan) plan =
      count > 0 ? mosaic_match(matching->stage->backend, &request, task, error) : mosaic_plan_new(0);
  if (plan)
    mosaic_portion_merge(portion, plan, matching->plan);
  return plan != NULL;
}

gboolean mosaic_match_stage_run(MosaicMatchStage *stage, const MosaicMatchOrder *order, MosaicTask *task,
                                GError **error) {
  g_autoptr(GBytes) rules = describe_rules(order, mosaic_grid_cell_count(stage->grid));
  if (stage->rules && g_bytes_equal(stage->rules, rules))
    return TRUE;
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(mosaic_grid_cell_count(stage->grid));
  for (guint i = 0; i < order->portions->len; i++)
    if (!match_portion(&(Matching){stage, order, order->portions->pdata[i], plan}, task, error))
      return FALSE;
  g_clear_pointer(&stage->plan, mosaic_plan_unref);
  g_clear_pointer(&stage->rules, g_bytes_unref);
  stage->plan = g_steal_pointer(&plan);
  stage->rules = g_steal_pointer(&rules);
  stage->backend_name = g_intern_string(stage->backend->name);
  stage->device = g_intern_string(stage->backend->device);
  return TRUE;
}

GArray *mosaic_match_stage_rank(MosaicMatchStage *stage, int cell, int length, const gboolean *excluded,
                                MosaicTask *task, GError **error) {
  const MosaicCellClass *cells = mosaic_grid_class_of(stage->grid, cell);
  int class_index = mosaic_grid_cell(stage->grid, cell)->class_index;
  MosaicJob job = mosaic_samples_job(stage->tiles, stage->cells, class_index);
  if (job.photos == 0)
    return g_array_new(FALSE, FALSE, sizeof(MosaicPlacement));
  const int *photos = mosaic_tile_samples_photos(stage->tiles, class_index);
  g_autofree gboolean *left_out = g_new0(gboolean, job.photos);
  for (int own = 0; excluded && own < job.photos; own++)
    left_out[own] = excluded[photos[own]];
  g_autoptr(GArray) ranking = mosaic_backend_rank(stage->backend, &job, cell - cells->first, left_out, task, error);
  if (!ranking)
    return NULL;

  int variants[MOSAIC_VARIANT_COUNT];
  mosaic_variant_numbers(stage->sampling.variants, variants);
  GArray *placements = g_array_new(FALSE, FALSE, sizeof(MosaicPlacement));
  const MosaicChoice *list = (const MosaicChoice *)ranking->data;
  for (int i = 0; i < MIN(length, (int)ranking->len); i++) {
    MosaicPlacement placement = {.photo = photos[list[i].tile / job.variants],
                                 .variant = variants[list[i].tile % job.variants],
                                 .cost = list[i].cost};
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
