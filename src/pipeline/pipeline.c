#include "pipeline/pipeline.h"

#include "base/error.h"
#include "base/i18n.h"
#include "image/heads.h"
#include "pipeline/crew.h"
#include "pipeline/defaults.h"
#include "pipeline/focus-stage.h"
#include "pipeline/match-stage.h"
#include "pipeline/saved-plan.h"
#include "pipeline/wishes.h"

struct MosaicPipeline {
  MosaicPipelineOptions options;
  MosaicLibraryInput library;
  MosaicGridStage grid;
  MosaicFocusStage focus;
  MosaicMatchStage match;
  MosaicResult *last; /* the latest finished one: it lends its cache of photos, and fills in previews */
};

/* One call's way through the stages. */
typedef struct {
  MosaicPipeline *pipeline;
  const MosaicSavedPlan *saved; /* the plan to use in place of matching, or NULL */
  gboolean saved_is_unfit;
  MosaicWishes wishes;
  MosaicCropper cropper;
  MosaicPlan *restored;
  MosaicResult parts; /* it owns their document */
} Run;

static void clear_run(Run *run) {
  mosaic_wishes_clear(&run->wishes);
  mosaic_cropper_clear(&run->cropper);
  g_clear_pointer(&run->restored, mosaic_plan_unref);
  g_clear_pointer(&run->parts.document, mosaic_document_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

MosaicPipeline *mosaic_pipeline_new(const MosaicPipelineOptions *options) {
  MosaicPipeline *pipeline = g_new0(MosaicPipeline, 1);
  if (options)
    pipeline->options = *options;
  return pipeline;
}

void mosaic_pipeline_free(MosaicPipeline *pipeline) {
  mosaic_library_input_clear(&pipeline->library);
  mosaic_grid_stage_clear(&pipeline->grid);
  mosaic_focus_stage_clear(&pipeline->focus);
  mosaic_match_stage_clear(&pipeline->match);
  g_clear_pointer(&pipeline->last, mosaic_result_unref);
  g_free(pipeline);
}

void mosaic_pipeline_provide_picture(MosaicPipeline *pipeline, const char *path, MosaicPicture *picture) {
  g_return_if_fail(!pipeline->grid.main.path);
  pipeline->grid.main = (MosaicPictureInput){.path = g_strdup(path), .picture = mosaic_picture_ref(picture)};
}

static gboolean has_main(const MosaicDocument *document, GError **error) {
  return document->main || mosaic_fail(error, MOSAIC_ERROR_USAGE, _("There is no main picture. Choose one."));
}

static gboolean has_library(const MosaicDocument *document, GError **error) {
  return document->library || document->libraries->len > 0 ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE, _("There are no photos. Choose a folder of photos or a .mil library."));
}

MosaicPicture *mosaic_pipeline_picture(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error) {
  MosaicPicture *picture =
      has_main(document, error) ? mosaic_picture_input_get(&pipeline->grid.main, document->main, task, error) : NULL;
  return picture ? mosaic_picture_ref(picture) : NULL;
}

MosaicLibrary *mosaic_pipeline_library(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error) {
  MosaicLibrary *library =
      has_library(document, error) ? mosaic_library_input_get(&pipeline->library, document, task, error) : NULL;
  return library ? mosaic_library_ref(library) : NULL;
}

static MosaicCropper cropper_of(const MosaicResult *result) {
  MosaicGridStep step = mosaic_grid_step(result->scene.grid, 0);
  return (MosaicCropper){
      .library = result->scene.library,
      .framing = {step.cell_width / step.cell_height, mosaic_settings_keep_heads(&result->settings)}};
}

static MosaicResult *result_with(Run *run, const MosaicPlan *uncropped, gboolean finished) {
  g_autoptr(MosaicPlan) matched = mosaic_plan_copy(uncropped);
  mosaic_cropper_apply(&run->cropper, matched->placements, matched->count);
  gboolean has_holds = run->parts.document->holds->len > 0;
  g_autoptr(MosaicPlan) plan = has_holds ? mosaic_plan_copy(matched) : mosaic_plan_ref(matched);
  if (has_holds) {
    mosaic_wishes_apply(&run->wishes, plan);
    mosaic_cropper_apply(&run->cropper, plan->placements, plan->count);
  }

  MosaicResult parts = run->parts;
  parts.scene.plan = plan;
  parts.matched = matched;
  parts.finished = finished;
  parts.renderer = run->pipeline->last ? run->pipeline->last->renderer : NULL;
  return mosaic_result_new(&parts);
}

static MosaicResult *empty_result(Run *run) {
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(mosaic_grid_cell_count(run->parts.scene.grid));
  return result_with(run, plan, FALSE);
}

static gboolean open_backend(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  return mosaic_match_stage_open(&run->pipeline->match, &run->parts.document->settings, error);
}

static gboolean open_library(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  run->parts.scene.library = mosaic_library_input_get(&run->pipeline->library, run->parts.document, task, error);
  return run->parts.scene.library != NULL;
}

static gboolean check_output(const char *path, const MosaicResult *parts, GError **error) {
  const MosaicScene *scene = &parts->scene;
  MosaicExportOptions options = mosaic_choose_export_options(&parts->settings, scene->picture, scene->grid);
  MosaicLook look = mosaic_settings_look(&parts->settings);
  MosaicExportSummary summary;
  return mosaic_export_summarise(path, &options, scene->picture, scene->grid, &look, &summary, error);
}

static gboolean lay_grid(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  MosaicGridStage *stage = &run->pipeline->grid;
  MosaicFocusStage *focus = &run->pipeline->focus;
  MosaicResult *parts = &run->parts;
  if (!mosaic_grid_stage_run(stage, parts->document, run->saved, &parts->settings, task, error) ||
      !mosaic_focus_stage_run(focus, stage, &parts->settings, run->saved, error))
    return FALSE;
  parts->scene.focus = focus->focus;
  parts->faces = focus->faces;
  parts->scene.picture = stage->picture;
  parts->scene.grid = stage->grid;
  parts->main_width = stage->main.picture->width;
  parts->main_height = stage->main.picture->height;
  parts->crop = stage->crop;
  return !run->pipeline->options.output || check_output(run->pipeline->options.output, parts, error);
}

/* The grid was laid beside the opening of the library, for as many photos as there last were. */
static gboolean fit_grid_to_library(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  MosaicGridStage *stage = &run->pipeline->grid;
  if (stage->photos == mosaic_library_count(run->parts.scene.library))
    return TRUE;
  stage->photos = mosaic_library_count(run->parts.scene.library);
  run->parts.settings = run->parts.document->settings;
  return lay_grid(run, task, error);
}

static gboolean restore_plan(Run *run, GError **error) {
  const MosaicScene *scene = &run->parts.scene;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_settings_is_given(&run->saved->chosen, id) && !mosaic_settings_is_given(&run->parts.settings, id))
      run->parts.settings.given[id] = run->saved->chosen.given[id];
  run->restored =
      mosaic_saved_plan_restore(run->saved, run->pipeline->grid.main.picture, scene->grid, &run->cropper, error);
  run->saved_is_unfit = !run->restored;
  return !run->saved_is_unfit;
}

static gboolean make_checks(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  const MosaicPipelineOptions *options = &run->pipeline->options;
  const MosaicScene *scene = &run->parts.scene;
  MosaicSettings *settings = &run->parts.settings;
  run->cropper = cropper_of(&run->parts);
  if (run->parts.faces && !run->saved)
    mosaic_warn_if_heads_cannot_be_found(task);
  if (run->saved && !restore_plan(run, error))
    return FALSE;
  if (!mosaic_settings_get(settings, MOSAIC_SETTING_VARIANTS).present)
    mosaic_settings_set_number(settings, MOSAIC_SETTING_VARIANTS,
                               mosaic_variants_default(mosaic_library_count(scene->library)));
  if (!mosaic_wishes_read(&run->wishes, run->parts.document, scene->grid, scene->library, options->strict, task, error))
    return FALSE;
  run->parts.excluded_count = run->wishes.excluded_count;
  if (!run->saved && !(mosaic_match_stage_check(scene, settings, error) &&
                       mosaic_wishes_settle(&run->wishes, settings, scene, task, error)))
    return FALSE;
  g_autoptr(MosaicResult) unfinished = options->prepared ? empty_result(run) : NULL;
  return !options->prepared || options->prepared(unfinished, task, options->data, error);
}

static gboolean take_samples(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  return mosaic_match_stage_sample(&run->pipeline->match, &run->parts.scene, &run->parts.settings, task, error);
}

/* The picture, the library and the backend open side by side, and a fault in one does not wait for the others. */
static gboolean load(Run *run, gboolean with_samples, MosaicTask *task, GError **error) {
  gint64 start = g_get_monotonic_time();
  MosaicCrew crew;
  MosaicErrand backend = {0}, grid;
  mosaic_crew_begin(&crew, task);
  if (!run->saved)
    mosaic_crew_send(&crew, &backend, open_backend, run);
  mosaic_crew_send(&crew, &grid, lay_grid, run);
  gboolean has_photos = mosaic_crew_run(&crew, open_library, run);
  if (mosaic_errand_wait(&grid) && has_photos && mosaic_crew_run(&crew, fit_grid_to_library, run) &&
      mosaic_crew_run(&crew, make_checks, run) && with_samples)
    mosaic_crew_run(&crew, take_samples, run);
  run->parts.seconds.load = mosaic_seconds_since(start);
  mosaic_errand_wait(&backend);
  return mosaic_crew_end(&crew, error);
}

/* Whether a position is the same place in both, as it is after cells are turned off or on. */
static gboolean cells_line_up(const MosaicScene *scene, const MosaicScene *other) {
  MosaicCellId probe = {0, 1, 1};
  MosaicArea box = mosaic_grid_box(scene->grid, probe), other_box = mosaic_grid_box(other->grid, probe);
  return scene->picture == other->picture && box.x == other_box.x && box.y == other_box.y;
}

static void show_preview(MosaicPlan *unfinished, gpointer data) {
  Run *run = data;
  const MosaicResult *last = run->pipeline->last;
  const MosaicScene *scene = &run->parts.scene;
  gboolean is_alike = last && last->scene.library == scene->library && cells_line_up(&last->scene, scene);
  g_autoptr(MosaicPlan) plan = mosaic_plan_copy(unfinished);
  for (int cell = 0; is_alike && cell < plan->count; cell++) {
    int earlier = mosaic_grid_find(last->scene.grid, mosaic_grid_cells(scene->grid)[cell]);
    if (plan->placements[cell].photo == MOSAIC_NO_PHOTO && earlier >= 0)
      plan->placements[cell] = last->matched->placements[earlier];
  }
  g_autoptr(MosaicResult) result = result_with(run, plan, FALSE);
  run->pipeline->options.preview(result, run->pipeline->options.data);
}

static MosaicResult *match(Run *run, double opened_before, MosaicTask *task, GError **error) {
  MosaicMatchStage *stage = &run->pipeline->match;
  gint64 start = g_get_monotonic_time();
  g_autofree guint8 *weights = mosaic_focus_weigh_cells(&run->parts.scene);
  MosaicMatchRequest request = {.variety = run->wishes.variety,
                                .weights = weights,
                                .preview = run->pipeline->options.preview ? show_preview : NULL,
                                .data = run};
  if (!mosaic_match_stage_run(stage, request, task, error))
    return NULL;
  run->parts.seconds.match = mosaic_seconds_since(start);
  run->parts.seconds.device = stage->backend->opening_seconds - opened_before;
  run->parts.backend = stage->backend_name;
  run->parts.device = stage->device;
  return result_with(run, stage->plan, TRUE);
}

static MosaicResult *attempt(Run *run, const MosaicDocument *document, gboolean to_the_end, MosaicTask *task,
                             GError **error) {
  const MosaicMatchStage *stage = &run->pipeline->match;
  double opened = mosaic_match_stage_has_backend(stage, &document->settings) ? stage->backend->opening_seconds : 0;
  run->parts = (MosaicResult){.document = mosaic_document_copy(document), .settings = document->settings};
  if (!load(run, to_the_end && !run->saved, task, error))
    return NULL;
  if (!to_the_end)
    return empty_result(run);
  return run->saved ? result_with(run, run->restored, TRUE) : match(run, opened, task, error);
}

static MosaicResult *make_result(MosaicPipeline *pipeline, const MosaicDocument *document, gboolean to_the_end,
                                 MosaicTask *task, GError **error) {
  const char *way_out = _("Match the project again with “mosaic generate”.");
  gboolean never_match = pipeline->options.never_match;
  if (!has_main(document, error) || !has_library(document, error))
    return NULL;
  if (never_match && !document->saved) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT, "%s %s", _("The project holds no plan."), way_out);
    return NULL;
  }
  if (never_match || (document->saved && mosaic_saved_plan_suits(document->saved, document))) {
    g_auto(Run) restoring = {pipeline, .saved = document->saved};
    g_autoptr(GError) fault = NULL;
    MosaicResult *result = attempt(&restoring, document, to_the_end, task, &fault);
    if (result)
      return result;
    if (!restoring.saved_is_unfit || !mosaic_task_continues(task, NULL)) {
      g_propagate_error(error, g_steal_pointer(&fault));
      return NULL;
    }
    if (never_match) {
      mosaic_fail(error, MOSAIC_ERROR_INPUT, "%s %s", fault->message, way_out);
      return NULL;
    }
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, "%s %s", fault->message, _("The mosaic is matched afresh."));
  }
  g_auto(Run) matching = {.pipeline = pipeline};
  return attempt(&matching, document, to_the_end, task, error);
}

MosaicResult *mosaic_pipeline_prepare(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                      GError **error) {
  return make_result(pipeline, document, FALSE, task, error);
}

MosaicResult *mosaic_pipeline_run(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                  GError **error) {
  MosaicResult *result = make_result(pipeline, document, TRUE, task, error);
  if (result) {
    g_clear_pointer(&pipeline->last, mosaic_result_unref);
    pipeline->last = mosaic_result_ref(result);
  }
  return result;
}

GArray *mosaic_pipeline_rank(MosaicPipeline *pipeline, const MosaicResult *result, int cell, int length,
                             MosaicTask *task, GError **error) {
  const MosaicScene *scene = &result->scene;
  g_auto(Run) run = {.parts.document = mosaic_document_copy(result->document)};
  if (!mosaic_wishes_read(&run.wishes, run.parts.document, scene->grid, scene->library, FALSE, NULL, error) ||
      !mosaic_match_stage_open(&pipeline->match, &result->settings, error) ||
      !mosaic_match_stage_sample(&pipeline->match, scene, &result->settings, task, error))
    return NULL;
  GArray *placements = mosaic_match_stage_rank(&pipeline->match, cell, length, run.wishes.excluded, task, error);
  run.cropper = cropper_of(result);
  if (placements)
    mosaic_cropper_apply(&run.cropper, (MosaicPlacement *)placements->data, (int)placements->len);
  return placements;
}
