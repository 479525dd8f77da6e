#include "cli/outputs.h"

#include "base/output-file.h"
#include "cli/document-flags.h"

#include <math.h>

static const struct {
  const char *option;
  const char *kind; /* of one that may have any name, or be a stream */
} outputs[] = {{"output", NULL}, {"project", NULL}, {"map", ".tsv"}, {"stats", ".json"}};

static gboolean check_one(const CliArguments *arguments, gsize number, const char *const *inputs, const char *project,
                          GError **error) {
  const char *option = outputs[number].option, *path = cli_value(arguments, option);
  if (outputs[number].kind && mosaic_is_stream(path))
    return TRUE;
  for (gsize i = 0; i < number; i++)
    if (cli_given(arguments, outputs[i].option) && mosaic_same_file(path, cli_value(arguments, outputs[i].option)))
      return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s and --%s name the same file. Give each its own."),
                         outputs[i].option, option);
  /* It has been read as a project, however it was written. */
  if (project && g_str_equal(option, "project") && mosaic_same_file(path, project))
    return mosaic_check_writable(path, error);
  return mosaic_check_output(path, outputs[number].kind, inputs, error);
}

gboolean cli_outputs_check(const CliArguments *arguments, const MosaicDocument *document, const char *project,
                           MosaicTask *task, GError **error) {
  if (cli_given(arguments, "project") && !cli_is_project(cli_value(arguments, "project")))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--project needs a name that ends in %s."), MOSAIC_PROJECT_SUFFIX);
  g_auto(GStrv) inputs = mosaic_document_inputs(document);
  gboolean saves_something = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
    if (!cli_given(arguments, outputs[i].option))
      continue;
    saves_something = TRUE;
    if (!check_one(arguments, i, (const char *const *)inputs, project, error))
      return FALSE;
  }
  const char *picture = cli_value(arguments, "output");
  /* A PDF is never read as a photo. */
  if (picture && !g_file_test(picture, G_FILE_TEST_EXISTS) && !mosaic_export_has_pages(picture) &&
      mosaic_is_among_photos(picture, document))
    mosaic_task_notify(
        task, MOSAIC_NOTICE_WARNING,
        _("The output is in a folder of the library, so later runs will use it as a photo. Move it elsewhere."));
  if (!saves_something && !cli_given(arguments, "dry-run"))
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("Nothing will be saved. Add -o mosaic.jpg to get a picture."));
  return TRUE;
}

gboolean cli_outputs_spare_photos(const CliArguments *arguments, const MosaicResult *result, GError **error) {
  const char *picture = cli_value(arguments, "output");
  return !picture || mosaic_check_photos_spared(picture, result->document, result->scene.library, error);
}

/* With the reader's decimal mark, like the file size beside it. */
static char *local_number(double number) {
  return g_strdup_printf("%.10g", number);
}

static char *centimetres(double millimetres, int decimals) {
  double scale = pow(10, decimals);
  return local_number(round(millimetres / 10 * scale) / scale);
}

static void describe_export(GString *text, const char *path, const MosaicExportSummary *summary, double dpi) {
  g_autofree char *name = mosaic_printable(path), *bytes = g_format_size(summary->bytes);
  g_autofree char *width = centimetres(summary->paper.width, 1), *height = centimetres(summary->paper.height, 1);
  g_autofree char *tile = centimetres(summary->tile_millimetres, 2), *resolution = local_number(dpi);
  /* Translators: the last %s is a file size such as "12.3 MB". */
  g_string_append_printf(text, _("“%s”: %d × %d pixels, %s × %s cm at %s dpi, tiles %s cm wide, about %s."), name,
                         summary->width, summary->height, width, height, resolution, tile, bytes);
  if (summary->pages > 1)
    g_string_append_printf(g_string_append_c(text, ' '), NGETTEXT("%d page.", "%d pages.", summary->pages),
                           summary->pages);
}

char *cli_outputs_summarise(const CliArguments *arguments, const MosaicResult *result, GError **error) {
  const char *path = cli_value(arguments, "output");
  MosaicExportSummary summary;
  if (path && !mosaic_result_summarise(result, path, &summary, error))
    return NULL;
  int cells = mosaic_grid_cell_count(result->scene.grid), photos = mosaic_library_count(result->scene.library);
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, NGETTEXT("%d cell", "%d cells", cells), cells);
  g_string_append_printf(g_string_append(text, ", "), NGETTEXT("%d photo.", "%d photos.", photos), photos);
  MosaicRect shown = mosaic_result_shown_part(result);
  if (shown.width != result->main_width || shown.height != result->main_height)
    g_string_append_printf(g_string_append_c(text, ' '), _("The main picture is cropped from %d × %d to %d × %d."),
                           result->main_width, result->main_height, shown.width, shown.height);
  if (path)
    describe_export(g_string_append_c(text, '\n'), path, &summary,
                    mosaic_settings_number(&result->settings, MOSAIC_SETTING_DPI));
  return g_string_free(text, FALSE);
}

/* It goes in the user's own folder, since the place of the output has just failed. */
static void rescue_plan(const MosaicResult *result, MosaicTask *task) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *name = g_date_time_format(now, "%F-%H%M%S-%f" MOSAIC_PROJECT_SUFFIX);
  g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "mosaic", "rescued", NULL);
  g_autofree char *path = g_build_filename(folder, name, NULL), *shown = mosaic_printable(path);
  if (g_mkdir_with_parents(folder, 0700) == 0 && mosaic_project_save(result->document, result, path, task, NULL))
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       _("The plan is kept in “%s”. “mosaic render” draws it without matching again."), shown);
}

static gboolean save_project(const CliArguments *arguments, const MosaicResult *result, MosaicTask *task,
                             GError **error) {
  const char *path = cli_value(arguments, "project");
  guint32 edition = mosaic_same_file(path, cli_operands(arguments)[0]) ? result->document->edition : 0;
  return mosaic_project_replace(result->document, result, path, &edition, task, error);
}

gboolean cli_outputs_save(const CliArguments *arguments, const MosaicResult *result, gint64 started_at,
                          MosaicTask *task, GError **error) {
  const char *project = cli_value(arguments, "project"), *picture = cli_value(arguments, "output");
  const char *map = cli_value(arguments, "map"), *stats = cli_value(arguments, "stats");
  gboolean has_project = project && save_project(arguments, result, task, error);
  gint64 drawing_began = g_get_monotonic_time();
  if ((project && !has_project) || (picture && !mosaic_result_export(result, picture, task, error))) {
    if (!has_project && result->backend && mosaic_task_continues(task, NULL))
      rescue_plan(result, task);
    return FALSE;
  }
  MosaicRunFacts facts = {mosaic_task_threads(task),
                          .render_seconds = picture ? mosaic_seconds_since(drawing_began) : 0};
  if (map && !mosaic_map_save(result, map, task, error))
    return FALSE;
  facts.total_seconds = mosaic_seconds_since(started_at);
  return !stats || mosaic_stats_save(result, facts, stats, error);
}
