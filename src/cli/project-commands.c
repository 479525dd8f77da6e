/* The commands that look into a project. Each prints a table. */
#include "cli/cell-flags.h"
#include "cli/mosaic-commands.h"
#include "formats/table.h"

typedef gboolean (*Report)(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                           GString *table, MosaicTask *task, GError **error);

static gboolean print_report(Report report, const CliArguments *arguments, MosaicTask *task, GError **error) {
  g_autoptr(MosaicDocument) document = mosaic_project_open(cli_operands(arguments)[0], error);
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(&(MosaicPipelineOptions){.never_match = TRUE});
  g_autoptr(MosaicResult) result = document ? mosaic_pipeline_run(pipeline, document, task, error) : NULL;
  g_autoptr(GString) table = g_string_new(NULL);
  if (!result || !report(arguments, pipeline, result, table, task, error))
    return FALSE;
  g_autofree char *gone = mosaic_result_describe_gone(result);
  if (gone)
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, "%s", gone);
  cli_print("%s", table->str);
  return TRUE;
}

static gboolean report_cell(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                            GString *table, MosaicTask *task, GError **error) {
  int count = 12;
  MosaicCellId id;
  int cell = cli_cell_parse(cli_operands(arguments)[1], &id) ? mosaic_grid_find(result->scene.grid, id) : -1;
  g_autofree char *shown = mosaic_printable(cli_operands(arguments)[1]);
  if (cell < 0)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("The grid has no cell “%s”. Give COL,ROW or COL,ROW,STEP. --map lists the cells."), shown);
  g_autoptr(GArray) ranking = cli_integer(arguments, "count", 1, MOSAIC_MAX_PHOTOS, &count, error)
                                  ? mosaic_pipeline_rank(pipeline, result, cell, count + 1, task, error)
                                  : NULL;
  if (!ranking)
    return FALSE;
  MosaicPlacement present = result->scene.plan->placements[cell];
  mosaic_map_add_line(g_string_append(table, MOSAIC_MAP_HEADER), result, cell, present);
  for (guint i = 0; i < ranking->len; i++) {
    MosaicPlacement other = g_array_index(ranking, MosaicPlacement, i);
    if (other.photo != present.photo && count-- > 0)
      mosaic_map_add_line(table, result, cell, other);
  }
  return TRUE;
}

static gboolean is_called(const MosaicPhotoKey *photo, const char *text) {
  g_autofree char *ending = g_strconcat("/", photo->name, NULL), *file_name = g_path_get_basename(photo->name);
  return g_str_equal(photo->name, text) || g_str_equal(file_name, text) || g_str_has_suffix(text, ending);
}

/* A name can mean a photo that is gone as well as one that is there. */
static gboolean report_photo(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                             GString *table, MosaicTask *task, GError **error) {
  const MosaicPlan *plan = result->scene.plan;
  const char *text = cli_operands(arguments)[1];
  g_autoptr(GError) fault = NULL;
  int photo = mosaic_library_find(result->scene.library, text, &fault);
  g_string_append(table, MOSAIC_MAP_HEADER);
  for (int cell = 0; cell < plan->count; cell++) {
    const MosaicPhotoKey *gone = mosaic_result_gone_photo(result, cell);
    if (gone ? is_called(gone, text) : plan->placements[cell].photo == photo) {
      mosaic_map_add_line(table, result, cell, plan->placements[cell]);
      g_clear_error(&fault);
    }
  }
  if (!fault)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&fault));
  return FALSE;
}

static void add_uses(GString *table, int photo, const char *name, int uses) {
  g_autofree char *field = mosaic_table_field(name);
  g_string_append_printf(table, "%d\t%s\t%d\n", photo, field, uses);
}

static void add_gone_uses(GString *table, const GArray *gone) {
  g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < gone->len; i++) {
    gpointer photo = GINT_TO_POINTER(g_array_index(gone, MosaicGoneCell, i).photo.index);
    g_hash_table_insert(uses, photo, GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(uses, photo)) + 1));
  }
  for (guint i = 0; i < gone->len; i++) {
    MosaicPhotoKey photo = g_array_index(gone, MosaicGoneCell, i).photo;
    gpointer count;
    if (g_hash_table_steal_extended(uses, GINT_TO_POINTER(photo.index), NULL, &count))
      add_uses(table, MOSAIC_NO_PHOTO, photo.name, GPOINTER_TO_INT(count));
  }
}

static gboolean report_uses(const CliArguments *arguments, MosaicPipeline *pipeline, const MosaicResult *result,
                            GString *table, MosaicTask *task, GError **error) {
  int photos = mosaic_library_count(result->scene.library);
  g_autofree int *uses = mosaic_plan_count_uses(result->scene.plan, photos);
  g_string_append(table, "photo\tname\tuses\n");
  for (int photo = 0; photo < photos; photo++)
    add_uses(table, photo, mosaic_library_photo(result->scene.library, photo)->name, uses[photo]);
  add_gone_uses(table, result->gone);
  return TRUE;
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
