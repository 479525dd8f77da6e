/* The commands that look into a project. Each prints a table. */
#include "cli/mosaic-commands.h"

typedef char *(*Report)(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                        MosaicTask *task, GError **error);

static gboolean print_report(Report report, const CliArguments *arguments, MosaicTask *task, GError **error) {
  g_autoptr(MosaicDocument) document = mosaic_project_open(cli_operands(arguments)[0], error);
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(&(MosaicPipelineOptions){.never_match = TRUE});
  g_autoptr(MosaicResult) result = document ? mosaic_pipeline_run(pipeline, document, task, error) : NULL;
  g_autofree char *table = result ? report(arguments, pipeline, result, task, error) : NULL;
  if (!table)
    return FALSE;
  g_autofree char *gone = mosaic_result_describe_gone(result);
  if (gone)
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, "%s", gone);
  cli_print("%s", table);
  return TRUE;
}

static char *report_cell(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                         MosaicTask *task, GError **error) {
  int count = 12, cell = mosaic_result_find_cell(result, cli_operands(arguments)[1]);
  if (cell < 0) {
    g_autofree char *shown = mosaic_printable(cli_operands(arguments)[1]);
    mosaic_fail(error, MOSAIC_ERROR_USAGE,
                _("The grid has no cell “%s”. Give COL,ROW or COL,ROW,STEP. --map lists the cells."), shown);
    return NULL;
  }
  g_autoptr(GArray) ranking = cli_integer(arguments, "count", 1, MOSAIC_MAX_PHOTOS, &count, error)
                                  ? mosaic_pipeline_rank(pipeline, result, cell, count + 1, task, error)
                                  : NULL;
  return ranking ? mosaic_result_tabulate_cell(result, cell, ranking, count) : NULL;
}

static char *report_photo(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                          MosaicTask *task, GError **error) {
  return mosaic_result_tabulate_photo(result, cli_operands(arguments)[1], error);
}

static char *report_uses(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                         MosaicTask *task, GError **error) {
  return mosaic_result_tabulate_uses(result);
}

static gboolean run_cell(const CliArguments *arguments, MosaicTask *task, GError **error) {
  return print_report(report_cell, arguments, task, error);
}

static gboolean run_photo(const CliArguments *arguments, MosaicTask *task, GError **error) {
  return print_report(report_photo, arguments, task, error);
}

static gboolean run_uses(const CliArguments *arguments, MosaicTask *task, GError **error) {
  return print_report(report_uses, arguments, task, error);
}

const CliCommand cli_project_cell_command = {
    .name = "project cell",
    .operands = "PROJECT COL,ROW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = N_("List a cell’s photo, and then the best others for it."),
    .examples = "mosaic project cell cat.mosaic 12,8",
    .options = (const CliOption[]){{"count", "N", N_("How many others to list. Default: 12."), .letter = 0}, {0}},
    .run = run_cell,
};

const CliCommand cli_project_photo_command = {
    .name = "project photo",
    .operands = "PROJECT PHOTO",
    .min_operands = 2,
    .max_operands = 2,
    .summary = N_("List the cells that show a photo."),
    .examples = "mosaic project photo cat.mosaic tom.jpg",
    .run = run_photo,
};

const CliCommand cli_project_uses_command = {
    .name = "project uses",
    .operands = "PROJECT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("List how often each photo is used."),
    .run = run_uses,
};
