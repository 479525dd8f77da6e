/* `mosaic generate` and `mosaic render`. */
#include "cli/cell-flags.h"
#include "cli/document-flags.h"
#include "cli/library.h"
#include "cli/mosaic-commands.h"
#include "cli/outputs.h"

typedef struct {
  const CliArguments *arguments;
  const MosaicDocument *earlier; /* before the flags */
  gboolean announced;
} Making;

/* A project can be changed and saved while it lacks photos, but not drawn. */
static gboolean check_gone_photos(const CliArguments *arguments, const MosaicResult *result, MosaicTask *task,
                                  GError **error) {
  g_autofree char *gone = mosaic_result_describe_gone(result);
  if (!gone || cli_given(arguments, "refill"))
    return TRUE;
  const char *way_out = _("Put back what is missing, or add --refill to fill those cells with other photos.");
  if (cli_outputs_draw(arguments) || !(cli_given(arguments, "project") || cli_given(arguments, "swap")))
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, "%s %s", gone, way_out);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, "%s %s", gone, way_out);
  return TRUE;
}

static gboolean announce(const MosaicResult *unfinished, MosaicTask *task, gpointer data, GError **error) {
  Making *making = data;
  const CliArguments *arguments = making->arguments;
  if (making->announced)
    return TRUE;
  making->announced = TRUE;
  if (!check_gone_photos(arguments, unfinished, task, error) ||
      !cli_library_flags_check(arguments, unfinished, error) ||
      !cli_cell_flags_check(arguments, unfinished, making->earlier, error) ||
      !cli_outputs_spare_photos(arguments, unfinished, error))
    return FALSE;
  if (mosaic_library_skipped(mosaic_result_library(unfinished))->len > 0)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO,
                       _("“mosaic library info FOLDER --list-skipped” lists the skipped files."));
  g_autofree char *summary = cli_outputs_summarise(arguments, unfinished, error);
  if (summary && cli_given(arguments, "dry-run"))
    cli_print("%s\n", summary);
  else if (summary)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO, "%s", summary);
  return summary != NULL;
}

static gboolean apply_flags(const CliArguments *arguments, MosaicPipeline *pipeline, MosaicDocument *document,
                            MosaicTask *task, GError **error) {
  if (!cli_document_flags_apply(arguments, document, task, error) || !cli_cell_flags_apply(arguments, document, error))
    return FALSE;
  if (!cli_photo_flags_need_library(arguments, document))
    return TRUE;
  g_autoptr(MosaicLibrary) library = mosaic_pipeline_library(pipeline, document, task, error);
  return library && cli_photo_flags_apply(arguments, document, library, error);
}

static MosaicResult *run_pipeline(const CliArguments *arguments, MosaicPipeline *pipeline,
                                  const MosaicDocument *document, MosaicTask *task, GError **error) {
  if (cli_given(arguments, "dry-run"))
    return mosaic_pipeline_prepare(pipeline, document, task, error);
  g_autoptr(MosaicResult) result = mosaic_pipeline_run(pipeline, document, task, error);
  if (!result || mosaic_result_gone_count(result) == 0 || !cli_given(arguments, "refill"))
    return g_steal_pointer(&result);
  g_autoptr(MosaicDocument) refilled = mosaic_pipeline_refill(pipeline, result, task, error);
  if (!refilled)
    return NULL;
  int cells = mosaic_result_gone_count(result);
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO, NGETTEXT("%d cell was refilled.", "%d cells were refilled.", cells),
                     cells);
  return mosaic_pipeline_run(pipeline, refilled, task, error);
}

/* `project` is the file that the document came from, or NULL. */
static gboolean make(const CliArguments *arguments, MosaicDocument *document, const char *project, gboolean never_match,
                     MosaicTask *task, GError **error) {
  gint64 started_at = g_get_monotonic_time();
  g_autoptr(MosaicDocument) earlier = mosaic_document_copy(document);
  Making making = {arguments, earlier, FALSE};
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(&(MosaicPipelineOptions){
      .strict =
          !project || cli_given(arguments, "pin") || cli_given(arguments, "swap") || cli_given(arguments, "exclude"),
      .never_match = never_match,
      .output = cli_value(arguments, "output"),
      .prepared = announce,
      .data = &making,
  });
  if (never_match && cli_given(arguments, "mask"))
    mosaic_document_move_mask(document, cli_value(arguments, "mask"));
  if ((project && !cli_project_inputs_check(arguments, document, error)) ||
      !apply_flags(arguments, pipeline, document, task, error) ||
      !cli_outputs_check(arguments, document, project, task, error))
    return FALSE;
  if (!never_match)
    mosaic_document_forget_plan(document);
  gboolean is_dry = cli_given(arguments, "dry-run");
  g_autoptr(MosaicResult) result = run_pipeline(arguments, pipeline, document, task, error);
  /* Drawing has no use for the samples, which can be large. */
  g_clear_pointer(&pipeline, mosaic_pipeline_free);
  g_autofree char *usage = result && !is_dry ? mosaic_result_describe_usage(result) : NULL;
  if (usage)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO, "%s", usage);
  return result && (is_dry || cli_outputs_save(arguments, result, started_at, task, error));
}

static gboolean check_picture_flags(const CliArguments *arguments, GError **error) {
  static const char *const for_projects[] = {"main", "reset", "release", "include"};
  for (gsize i = 0; i < G_N_ELEMENTS(for_projects); i++)
    if (cli_given(arguments, for_projects[i]))
      return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s changes a project. Leave it out, or give a .mosaic file."),
                         for_projects[i]);
  return cli_given(arguments, "library") ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE,
                     _("Name the photos to use: add --library FOLDER or --library LIB.mil."));
}

static gboolean run_generate(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *source = cli_operands(arguments)[0], *project = source && cli_is_project(source) ? source : NULL;
  if (!source && !cli_given(arguments, "text"))
    return mosaic_fail(
        error, MOSAIC_ERROR_USAGE,
        _("Name a main picture or a project, or give letters with --text. See “mosaic generate --help”."));
  if (!project && !check_picture_flags(arguments, error))
    return FALSE;
  g_autoptr(MosaicDocument) document = project ? mosaic_project_open(project, error) : mosaic_document_new();
  if (!document)
    return FALSE;
  if (!project)
    mosaic_document_set_main(document, source);
  return make(arguments, document, project, FALSE, task, error);
}

static gboolean check_caught_up(const MosaicDocument *project, GError **error) {
  return !mosaic_document_plan_is_behind(project) ||
         mosaic_fail(error, MOSAIC_ERROR_STALE, "%s %s",
                     _("The project was saved before its mosaic had caught up with its settings."),
                     _("Match the project again with “mosaic generate”."));
}

static gboolean run_render(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *project = cli_operands(arguments)[0];
  if (!cli_outputs_draw(arguments) && !cli_given(arguments, "map") && !cli_given(arguments, "project") &&
      !cli_given(arguments, "stats") && !cli_given(arguments, "dry-run"))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Name the picture to write: add -o mosaic.jpg."));
  g_autoptr(MosaicDocument) document = mosaic_project_open(project, error);
  return document && cli_moved_files_check(arguments, document, error) && check_caught_up(document, error) &&
         make(arguments, document, project, TRUE, task, error);
}

#define SHARED_OPTIONS                                                                                                 \
  {"library",                                                                                                          \
   "PATH",                                                                                                             \
   N_("A folder of photos, an archive, a video or a .mil library. Give it once for each. It replaces a project’s."),   \
   .letter = 'l',                                                                                                      \
   .repeats = TRUE,                                                                                                    \
   .group = MOSAIC_GROUP_PHOTOS},                                                                                      \
      {"main", "PICTURE", N_("The main picture, in place of the project’s."), .group = MOSAIC_GROUP_PHOTOS},           \
      {"swap", "COL,ROW=PHOTO", N_("Put a photo in a cell, and change no other. It is written like --pin."),           \
       .repeats = TRUE, .group = MOSAIC_GROUP_VARIETY},                                                                \
      {"release", "COL,ROW", N_("Undo the project’s pin or swap in a cell."), .repeats = TRUE,                         \
       .group = MOSAIC_GROUP_VARIETY},                                                                                 \
      {"crop-photo", "PHOTO=X,Y,SIDE",                                                                                 \
       N_("Crop a photo by hand in this mosaic, in pixels from its top left. PHOTO=auto undoes that."),                \
       .repeats = TRUE, .group = MOSAIC_GROUP_PHOTOS},                                                                 \
      {"output",                                                                                                       \
       "FILE",                                                                                                         \
       N_("The mosaic to write: .jpg, .png, .tif, .webp, .pdf, .html for a zoomable page or .mp4 for a video. It may " \
          "be repeated."),                                                                                             \
       .repeats = TRUE,                                                                                                \
       .letter = 'o',                                                                                                  \
       .group = MOSAIC_GROUP_OUTPUT},                                                                                  \
      {"test-sheet", "FILE.pdf",                                                                                       \
       N_("Save one page of the most important part at true size, to try before the poster."),                         \
       .group = MOSAIC_GROUP_OUTPUT},                                                                                  \
      {"index", "FILE.pdf", N_("Save a list to print of each photo and where it is."), .group = MOSAIC_GROUP_OUTPUT},  \
      {"project", "FILE.mosaic", N_("Save the settings and the plan, for “mosaic render” and the app."),               \
       .group = MOSAIC_GROUP_OUTPUT},                                                                                  \
      {"map", "FILE.tsv", N_("Save a table of which photo is in which cell."), .group = MOSAIC_GROUP_OUTPUT},          \
      {"stats", "FILE.json", N_("Save counts and times."), .group = MOSAIC_GROUP_OUTPUT},                              \
      {"reset", "SETTING",                                                                                             \
       N_("Put one of the project’s settings back to its default. “cells” undoes its grid edits."), .repeats = TRUE,   \
       .group = MOSAIC_GROUP_RUN},                                                                                     \
  {                                                                                                                    \
    "dry-run", NULL, N_("Say what would be made, and stop."), .letter = 'n', .group = MOSAIC_GROUP_RUN                 \
  }

static const CliOption generate_options[] = {
    CLI_EXCLUDE_OPTION,
    {"include", "PHOTO", N_("Let in photos that the project excludes. It is written like --exclude."), .repeats = TRUE,
     .group = MOSAIC_GROUP_VARIETY},
    {"pin", "COL,ROW=PHOTO",
     N_("Hold a photo in a cell, and match round it. A step, and then a variant, may follow the row."), .repeats = TRUE,
     .group = MOSAIC_GROUP_VARIETY},
    {"feature", "PHOTO[=CELLS]",
     N_("Show a photo large, 3 cells wide unless given: at its pin, or else where it suits. PHOTO=0 undoes that."),
     .repeats = TRUE, .group = MOSAIC_GROUP_GRID},
    {"cell-off", "COL,ROW", N_("Leave a cell empty. A step may follow the row, and 3..8 is a range."), .repeats = TRUE,
     .group = MOSAIC_GROUP_GRID},
    {"cell-on", "COL,ROW", N_("Put a cell where there would be none. It is written like --cell-off, and overrides it."),
     .repeats = TRUE, .group = MOSAIC_GROUP_GRID},
    SHARED_OPTIONS,
    {0},
};

static const CliOption render_options[] = {
    {"refill", NULL, N_("Fill the cells of a project whose photos are gone with others, and change no other cell."),
     .group = MOSAIC_GROUP_VARIETY},
    SHARED_OPTIONS,
    {0},
};

static gboolean generate_takes(MosaicSettingId id) {
  return TRUE;
}

/* A shape or a mask that has moved can be named again. */
static gboolean render_takes(MosaicSettingId id) {
  MosaicSettingGroup group = mosaic_setting(id)->group;
  return group == MOSAIC_GROUP_LOOK || group == MOSAIC_GROUP_OUTPUT || id == MOSAIC_SETTING_SHAPE ||
         id == MOSAIC_SETTING_MASK;
}

const CliCommand cli_generate_command = {
    .name = "generate",
    .operands = "MAIN --library LIB [-o OUT]",
    .max_operands = 1,
    .summary = N_("Make a mosaic of a main picture from photos, or match a .mosaic project again."),
    .examples = "mosaic generate portrait.jpg --library ~/Pictures -o mosaic.jpg\n"
                "mosaic generate us.jpg --library wedding/ --style natural --print A1 -o us.pdf\n"
                "mosaic generate cat.jpg -l cats.mil --shape hexagon --project cat.mosaic\n"
                "mosaic generate cat.mosaic --pin 12,8=tom.jpg --exclude dog.jpg -o cat.png",
    .options = generate_options,
    .takes_setting = generate_takes,
    .run = run_generate,
};

const CliCommand cli_render_command = {
    .name = "render",
    .operands = "PROJECT -o OUT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Draw a project at any size and in any look, without matching again."),
    .examples = "mosaic render cat.mosaic -o cat.jpg --width 4000\n"
                "mosaic render cat.mosaic -o cat.pdf --print A0 --panel A4 --gap 5",
    .options = render_options,
    .takes_setting = render_takes,
    .run = run_render,
};
