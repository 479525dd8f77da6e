#include "mosaic/pipeline.h"
#include "pipeline/result.h"

#include "image/heads.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "pipeline/constraints.h"
#include "pipeline/defaults.h"
#include "pipeline/focus-stage.h"
#include "pipeline/layout-choice.h"
#include "pipeline/match-stage.h"
#include "pipeline/plan-restoring.h"
#include "pipeline/refill.h"
#include "pipeline/renewal.h"
#include "pipeline/settling.h"
#include "pipeline/work-group.h"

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
  const MosaicSavedPlan *saved; /* the document's, if it is used in place of matching; else NULL */
  gboolean checks_paths;        /* it is not used if the document has been given other files */
  gboolean is_draft;
  MosaicConstraints constraints;
  GPtrArray *portions;
  MosaicLibrary *library; /* as it is opened, beside the rest of the scene */
  MosaicCropper cropper;
  MosaicPlan *restored;
  MosaicResult parts; /* it owns their document and their gone cells */
} Run;

static void clear_run(Run *run) {
  mosaic_constraints_clear(&run->constraints);
  g_clear_pointer(&run->portions, g_ptr_array_unref);
  mosaic_cropper_clear(&run->cropper);
  g_clear_pointer(&run->restored, mosaic_plan_unref);
  g_clear_pointer(&run->parts.document, mosaic_document_free);
  g_clear_pointer(&run->parts.gone, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

MosaicPipeline *mosaic_pipeline_new(const MosaicPipelineOptions *options) {
  MosaicPipeline *pipeline = g_new0(MosaicPipeline, 1);
  if (options)
    pipeline->options = *options;
  return pipeline;
}

void mosaic_pipeline_forget_inputs(MosaicPipeline *pipeline) {
  mosaic_library_input_clear(&pipeline->library);
  mosaic_grid_stage_clear(&pipeline->grid);
}

void mosaic_pipeline_free(MosaicPipeline *pipeline) {
  mosaic_pipeline_forget_inputs(pipeline);
  mosaic_focus_stage_clear(&pipeline->focus);
  mosaic_match_stage_clear(&pipeline->match);
  g_clear_pointer(&pipeline->last, mosaic_result_unref);
  g_free(pipeline);
}

void mosaic_pipeline_provide_picture(MosaicPipeline *pipeline, const char *path, MosaicPicture *picture) {
  g_return_if_fail(!pipeline->grid.main.file.path);
  pipeline->grid.main.file = (MosaicPictureInput){.path = g_strdup(path), .picture = mosaic_picture_ref(picture)};
}

static gboolean has_main(const MosaicDocument *document, GError **error) {
  return mosaic_document_has_subject(document) ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE, _("There is no main picture. Choose one."));
}

static gboolean has_library(const MosaicDocument *document, GError **error) {
  return mosaic_document_has_photos(document) ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE, _("There are no photos. Choose a folder of photos or a .mil library."));
}

MosaicPicture *mosaic_pipeline_picture(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error) {
  MosaicPicture *picture =
      has_main(document, error) ? mosaic_main_input_get(&pipeline->grid.main, document, NULL, task, error) : NULL;
  return picture ? mosaic_picture_ref(picture) : NULL;
}

static MosaicCropper cropper_of(const MosaicResult *result) {
  return (MosaicCropper){.library = result->scene.library,
                         .grid = result->scene.grid,
                         .keeps_heads = mosaic_settings_keep_heads(&result->settings),
                         .ignores_heads = mosaic_settings_style(&result->settings) == MOSAIC_STYLE_CLASSIC};
}

static MosaicResult *result_with(Run *run, const MosaicPlan *uncropped, gboolean finished) {
  g_autoptr(MosaicPlan) matched = mosaic_plan_copy(uncropped);
  if (!run->saved)
    mosaic_constraints_spare_heads(&run->constraints, &run->cropper, matched);
  for (int cell = 0; cell < matched->count; cell++)
    mosaic_cropper_apply(&run->cropper, cell, &matched->placements[cell]);
  g_autoptr(MosaicPlan) plan = run->constraints.held->len > 0 ? mosaic_plan_copy(matched) : mosaic_plan_ref(matched);
  mosaic_constraints_apply(&run->constraints, &run->cropper, plan);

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
  run->library = mosaic_library_input_get(&run->pipeline->library, run->parts.document, task, error);
  return run->library != NULL;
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
  MosaicResult *parts = &run->parts;
  if (!mosaic_grid_stage_lay(&run->pipeline->grid, parts, run->saved, task, error))
    return FALSE;
  parts->scene.grid = run->pipeline->grid.grid;
  return (!run->saved || mosaic_saved_plan_check_cells(parts, error)) &&
         (!run->pipeline->options.output || check_output(run->pipeline->options.output, parts, error));
}

/* If the grid can do without the library, it is laid at once, so that a fault in it does not wait for the photos. */
static gboolean open_picture(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  MosaicGridStage *stage = &run->pipeline->grid;
  MosaicFocusStage *focus = &run->pipeline->focus;
  MosaicResult *parts = &run->parts;
  if (!mosaic_grid_stage_load(stage, parts->document, run->saved, task, error))
    return FALSE;
  parts->scene.picture = stage->toned;
  parts->main = stage->main.picture;
  parts->main_width = stage->main.picture->width;
  parts->main_height = stage->main.picture->height;
  parts->crop = stage->crop;
  parts->looks = stage->looks;
  /* The focus takes a saved plan's faces, so it must first be known that they are this picture's. */
  if ((run->saved && !mosaic_saved_plan_check_inputs(parts, error)) ||
      !mosaic_focus_stage_run(focus, stage, &parts->settings, run->saved, error))
    return FALSE;
  parts->scene.focus = focus->focus;
  parts->faces = focus->faces;
  return (!run->saved && mosaic_document_needs_tiling(parts->document)) || lay_grid(run, task, error);
}

static gboolean fit_grid_to_library(gpointer data, MosaicTask *task, GError **error) {
  Run *run = data;
  run->parts.scene.library = run->library;
  return lay_grid(run, task, error);
}

/* Slight shifts would give up more of a photo than its own shape of cell has saved. */
static void choose_variants(MosaicSettings *settings, int photos) {
  gboolean is_grid = mosaic_settings_integer(settings, MOSAIC_SETTING_LAYOUT) == MOSAIC_LAYOUT_GRID;
  if (!mosaic_settings_get(settings, MOSAIC_SETTING_VARIANTS).present)
    mosaic_settings_set_number(settings, MOSAIC_SETTING_VARIANTS, mosaic_variants_default(photos));
  else if (!is_grid && !mosaic_settings_is_given(settings, MOSAIC_SETTING_VARIANTS))
    mosaic_settings_set_number(settings, MOSAIC_SETTING_VARIANTS, MOSAIC_VARIANTS_NONE);
}

static gboolean restore_plan(Run *run, GError **error) {
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_settings_is_given(&run->saved->chosen, id) && !mosaic_settings_is_given(&run->parts.settings, id))
      run->parts.settings.given[id] = run->saved->chosen.given[id];
  run->restored = mosaic_saved_plan_restore(&run->parts, &run->cropper);
  return !run->checks_paths || mosaic_saved_plan_check_paths(&run->parts, run->restored, error);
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
  choose_variants(settings, mosaic_library_count(scene->library));
  if (!mosaic_constraints_read(&run->constraints, &run->parts, run->saved, options->strict, task, error))
    return FALSE;
  if (run->saved)
    run->parts.gone = mosaic_saved_plan_list_gone(run->saved, run->restored, run->constraints.held);
  run->parts.excluded_count = run->constraints.excluded_count;
  if (!run->saved && !(mosaic_match_stage_check(scene, settings, error) &&
                       (run->portions = mosaic_settle_limits(scene, &run->constraints.variety, settings, task, error))))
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
  MosaicWorkGroup group;
  MosaicSideWork backend = {0}, grid;
  mosaic_work_group_begin(&group, task);
  if (!run->saved)
    mosaic_work_group_start(&group, &backend, open_backend, run);
  mosaic_work_group_start(&group, &grid, open_picture, run);
  gboolean has_photos = mosaic_work_group_run(&group, open_library, run);
  if (mosaic_side_work_wait(&grid) && has_photos && mosaic_work_group_run(&group, fit_grid_to_library, run) &&
      mosaic_work_group_run(&group, make_checks, run) && with_samples)
    mosaic_work_group_run(&group, take_samples, run);
  run->parts.seconds.load = mosaic_seconds_since(start);
  mosaic_side_work_wait(&backend);
  return mosaic_work_group_end(&group, error);
}

/* Whether a position is the same place in both, as it is after cells are turned off or on. */
static gboolean cells_line_up(const MosaicScene *scene, const MosaicScene *other) {
  MosaicCellId probe = {0, 1, 1};
  MosaicArea box = mosaic_grid_position_box(scene->grid, probe),
             other_box = mosaic_grid_position_box(other->grid, probe);
  return scene->picture == other->picture && box.x == other_box.x && box.y == other_box.y;
}

static void show_preview(MosaicPlan *unfinished, gpointer data) {
  Run *run = data;
  const MosaicResult *last = run->pipeline->last;
  const MosaicScene *scene = &run->parts.scene;
  gboolean is_alike = last && last->scene.library == scene->library && cells_line_up(&last->scene, scene);
  g_autoptr(MosaicPlan) plan = mosaic_plan_copy(unfinished);
  for (int cell = 0; is_alike && cell < plan->count; cell++) {
    int earlier = mosaic_grid_find(last->scene.grid, mosaic_grid_cell(scene->grid, cell)->name);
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
  MosaicMatchOrder order = {run->portions, weights,
                            run->pipeline->options.preview && !run->is_draft ? show_preview : NULL, run};
  if (!mosaic_match_stage_run(stage, &order, task, error))
    return NULL;
  run->parts.seconds.match = mosaic_seconds_since(start);
  run->parts.seconds.device = stage->backend->opening_seconds - opened_before;
  run->parts.backend = stage->backend_name;
  run->parts.device = stage->device;
  return result_with(run, stage->plan, !run->is_draft);
}

static MosaicResult *attempt(Run *run, const MosaicDocument *document, gboolean to_the_end, MosaicTask *task,
                             GError **error) {
  const MosaicMatchStage *stage = &run->pipeline->match;
  double opened = mosaic_match_stage_has_backend(stage, &document->settings) ? stage->backend->opening_seconds : 0;
  run->parts = (MosaicResult){.document = mosaic_document_copy(document), .settings = document->settings};
  mosaic_choose_without_main(document, &run->parts.settings);
  if (!load(run, to_the_end && !run->saved, task, error))
    return NULL;
  if (!to_the_end)
    return empty_result(run);
  return run->saved ? result_with(run, run->restored, TRUE) : match(run, opened, task, error);
}

typedef struct {
  MosaicPipeline *pipeline;
  const MosaicDocument *document;
  const MosaicTask *task;
} Drafting;

/* It goes through the same stages, so the grid and the backend are ready when the library is. A draft that fails is
 * simply not shown. */
static void show_draft(MosaicLibrary *library, gpointer data) {
  const Drafting *drafting = data;
  MosaicPipeline *pipeline = drafting->pipeline;
  g_autoptr(MosaicDocument) document = mosaic_document_copy(drafting->document);
  document->library = mosaic_library_ref(library);
  g_array_set_size(document->crops, 0);
  /* The first photos to be read may be one burst, which is slow to space out. */
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_DUPLICATES, MOSAIC_DUPLICATES_ONCE);
  MosaicTask silent = {.threads = mosaic_task_threads(drafting->task),
                       .cancellable = drafting->task ? drafting->task->cancellable : NULL};
  g_auto(Run) run = {.pipeline = pipeline, .is_draft = TRUE};
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicResult) result = attempt(&run, document, TRUE, &silent, &error);
  if (result)
    pipeline->options.preview(result, pipeline->options.data);
}

MosaicLibrary *mosaic_pipeline_library(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error) {
  if (!has_library(document, error))
    return NULL;
  MosaicDrafts drafts = {show_draft, &(Drafting){pipeline, document, task}};
  gboolean has_plan = document->saved && mosaic_saved_plan_suits_but_for_paths(document->saved, document);
  if (pipeline->options.preview && mosaic_document_has_subject(document) && !has_plan)
    pipeline->library.drafts = &drafts;
  MosaicLibrary *library = mosaic_library_input_get(&pipeline->library, document, task, error);
  pipeline->library.drafts = NULL;
  return library ? mosaic_library_ref(library) : NULL;
}

static MosaicResult *make_without_matching(MosaicPipeline *pipeline, const MosaicDocument *document,
                                           gboolean to_the_end, MosaicTask *task, GError **error) {
  const char *way_out = _("Match the project again with “mosaic generate”.");
  if (!document->saved) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT, "%s %s", _("The project holds no plan."), way_out);
    return NULL;
  }
  g_auto(Run) restoring = {pipeline, .saved = document->saved};
  g_autoptr(GError) fault = NULL;
  MosaicResult *result = attempt(&restoring, document, to_the_end, task, &fault);
  if (g_error_matches(fault, MOSAIC_ERROR, MOSAIC_ERROR_STALE))
    mosaic_fail(error, MOSAIC_ERROR_STALE, "%s %s", fault->message, way_out);
  else if (fault)
    g_propagate_error(error, g_steal_pointer(&fault));
  return result;
}

static MosaicResult *make_result(MosaicPipeline *pipeline, const MosaicDocument *document, gboolean to_the_end,
                                 MosaicTask *task, GError **error) {
  if (!has_main(document, error) || !has_library(document, error))
    return NULL;
  if (pipeline->options.never_match)
    return make_without_matching(pipeline, document, to_the_end, task, error);
  if (document->saved && mosaic_saved_plan_suits_but_for_paths(document->saved, document)) {
    g_auto(Run) restoring = {pipeline, .saved = document->saved, .checks_paths = TRUE};
    g_autoptr(GError) fault = NULL;
    MosaicResult *result = attempt(&restoring, document, to_the_end, task, &fault);
    if (result)
      return result;
    /* Choosing another file asks for another mosaic. */
    if (!g_error_matches(fault, MOSAIC_ERROR, MOSAIC_ERROR_STALE) ||
        mosaic_saved_plan_suits(document->saved, document)) {
      g_propagate_error(error, g_steal_pointer(&fault));
      return NULL;
    }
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

MosaicResult *mosaic_pipeline_stand_in(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error) {
  g_autoptr(MosaicDocument) earlier = mosaic_document_of_plan(document);
  MosaicResult *result = earlier && mosaic_document_has_subject(earlier)
                             ? make_without_matching(pipeline, earlier, TRUE, task, NULL)
                             : NULL;
  if (result)
    return result;
  g_autoptr(MosaicDocument) lenient = mosaic_document_copy(document);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->group == MOSAIC_GROUP_VARIETY)
      mosaic_settings_reset(&lenient->settings, id);
  return mosaic_pipeline_run(pipeline, lenient, task, error);
}

/* Readies a run, and the samples, for choosing photos in a result's cells. */
static gboolean take_up(Run *run, const MosaicResult *result, MosaicTask *task, GError **error) {
  MosaicMatchStage *stage = &run->pipeline->match;
  run->parts = *result;
  run->parts.document = mosaic_document_copy(result->document);
  run->parts.gone = NULL;
  run->cropper = cropper_of(result);
  return mosaic_constraints_read(&run->constraints, &run->parts, NULL, FALSE, NULL, error) &&
         mosaic_match_stage_open(stage, &result->settings, error) &&
         mosaic_match_stage_sample(stage, &result->scene, &result->settings, task, error);
}

static void release_gone_cells(MosaicDocument *document, const MosaicResult *result) {
  MosaicLaidGrid laid = mosaic_result_laid_grid(result);
  g_autofree int *cells = mosaic_holds_find_cells(document->holds, &laid);
  for (guint i = document->holds->len; i-- > 0;)
    if (cells[i] == MOSAIC_HOLD_IS_REPLACED || mosaic_result_gone_photo(result, cells[i]))
      g_array_remove_index(document->holds, i);
}

MosaicDocument *mosaic_pipeline_refill(MosaicPipeline *pipeline, const MosaicResult *result, MosaicTask *task,
                                       GError **error) {
  g_auto(Run) run = {.pipeline = pipeline};
  g_autoptr(MosaicPlan) matched = take_up(&run, result, task, error)
                                      ? mosaic_refill(&pipeline->match, result, run.constraints.excluded, task, error)
                                      : NULL;
  if (!matched)
    return NULL;
  /* A tile has one rectangle, wherever it is. */
  for (const MosaicPlacement *own = result->matched->placements; own < result->matched->placements + matched->count;
       own++)
    if (own->photo != MOSAIC_NO_PHOTO)
      mosaic_cropper_remember(&run.cropper, own->photo, own->variant, own->crop);
  for (guint i = 0; i < result->gone->len; i++) {
    int cell = g_array_index(result->gone, MosaicGoneCell, i).cell;
    mosaic_cropper_apply(&run.cropper, cell, &matched->placements[cell]);
  }

  g_autoptr(MosaicDocument) document = mosaic_document_copy(result->document);
  release_gone_cells(document, result);
  MosaicResult parts = run.parts;
  parts.document = document;
  parts.matched = matched;
  g_autoptr(MosaicResult) refilled = mosaic_result_new(&parts);
  mosaic_document_forget_plan(document);
  document->saved = mosaic_saved_plan_of(refilled);
  mosaic_document_note_photos(document, result->scene.library);
  return g_steal_pointer(&document);
}

GArray *mosaic_pipeline_rank(MosaicPipeline *pipeline, const MosaicResult *result, int cell, int length,
                             MosaicTask *task, GError **error) {
  g_auto(Run) run = {.pipeline = pipeline};
  if (!take_up(&run, result, task, error))
    return NULL;
  GArray *placements = mosaic_match_stage_rank(&pipeline->match, cell, length, run.constraints.excluded, task, error);
  for (guint i = 0; placements && i < placements->len; i++)
    mosaic_cropper_apply(&run.cropper, cell, &g_array_index(placements, MosaicPlacement, i));
  return placements;
}

void mosaic_result_spare_heads(const MosaicResult *result, int cell, GArray *placements) {
  g_auto(MosaicCropper) cropper = cropper_of(result);
  for (guint i = 0; i < placements->len; i++) {
    MosaicPlacement *own = &g_array_index(placements, MosaicPlacement, i);
    own->variant = mosaic_cropper_spare_heads(&cropper, cell, own->photo, own->variant);
    mosaic_cropper_apply(&cropper, cell, own);
  }
}
