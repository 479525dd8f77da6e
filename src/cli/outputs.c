#include "cli/outputs.h"

#include <math.h>

typedef struct {
  const char *option;
  const char *suffix; /* of one that may have any name, or be a stream */
  gboolean is_drawn;
  MosaicExportKind kind;
  const char *path;
} Output;

/* Those that were given, as Output. */
static GArray *list_outputs(const CliArguments *arguments) {
  static const Output known[] = {
      {"output", .is_drawn = TRUE},
      {"test-sheet", .is_drawn = TRUE, .kind = MOSAIC_EXPORT_TEST_SHEET},
      {"index", .is_drawn = TRUE, .kind = MOSAIC_EXPORT_INDEX},
      {"project", .suffix = NULL},
      {"map", .suffix = ".tsv"},
      {"stats", .suffix = ".json"},
  };
  GArray *outputs = g_array_new(TRUE, FALSE, sizeof(Output));
  for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
    const char *const *paths = cli_values(arguments, known[i].option);
    for (int j = 0; paths[j]; j++) {
      Output output = known[i];
      output.path = paths[j];
      if (j == 0 || !g_str_equal(paths[j], paths[0]))
        g_array_append_val(outputs, output);
    }
  }
  return outputs;
}

/* They are followed by one with no path, and those that are drawn come first. */
static const Output *first_of(const GArray *outputs) {
  return (const Output *)outputs->data;
}

gboolean cli_is_project(const char *path) {
  const char *suffix = strrchr(path, '.');
  return suffix && g_ascii_strcasecmp(suffix, MOSAIC_PROJECT_SUFFIX) == 0;
}

gboolean cli_outputs_draw(const CliArguments *arguments) {
  g_autoptr(GArray) outputs = list_outputs(arguments);
  return outputs->len > 0 && first_of(outputs)->is_drawn;
}

static gboolean check_one(const Output *first, const Output *output, const char *const *inputs, const char *project,
                          GError **error) {
  if (output->suffix && mosaic_is_stream(output->path))
    return TRUE;
  for (const Output *earlier = first; earlier < output; earlier++)
    if (mosaic_same_file(output->path, earlier->path))
      return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s and --%s name the same file. Give each its own."),
                         earlier->option, output->option);
  /* It has been read as a project, however it was written. */
  if (project && g_str_equal(output->option, "project") && mosaic_same_file(output->path, project))
    return mosaic_check_writable(output->path, error);
  return mosaic_check_output(output->path, output->suffix, inputs, error);
}

static const char *formats_that_heed(MosaicHeeds heeds) {
  switch (heeds) {
  case MOSAIC_HEEDS_PANEL:
    return ".pdf";
  case MOSAIC_HEEDS_QUALITY:
    return ".jpg, .pdf, .webp";
  case MOSAIC_HEEDS_PAGE:
    return "--test-sheet, --index";
  case MOSAIC_HEEDS_SINGLE_FILE:
    return ".html";
  case MOSAIC_HEEDS_VIDEO:
    return ".mp4";
  default:
    return ".jpg, .tif, .pdf";
  }
}

/* A project's settings are for whichever outputs can use them, but a flag that none can use is a mistake. */
static gboolean check_heeded(const CliArguments *arguments, const Output *outputs, const MosaicSettings *settings,
                             MosaicTask *task, GError **error) {
  MosaicHeeds heeded = 0;
  for (const Output *output = outputs; output->is_drawn; output++)
    heeded |= mosaic_format_heeds(output->path, output->kind, settings);
  for (MosaicSettingId id = 0; heeded && id < MOSAIC_SETTING_COUNT; id++) {
    MosaicValue flag = cli_settings(arguments)->given[id];
    MosaicHeeds needed = mosaic_setting_heeded_by(id);
    if (!flag.present || !needed || heeded & needed || (id == MOSAIC_SETTING_BLEED && flag.number == 0))
      continue;
    if (needed != MOSAIC_HEEDS_SIZE)
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("No output can use --%s. Leave it out, or save one of these: %s."), mosaic_setting(id)->name,
                         formats_that_heed(needed));
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("--%s has no effect. %s"), mosaic_setting(id)->name,
                       _("These outputs choose their own size."));
  }
  return TRUE;
}

gboolean cli_outputs_check(const CliArguments *arguments, const MosaicDocument *document, const char *project,
                           MosaicTask *task, GError **error) {
  if (cli_given(arguments, "project") && !cli_is_project(cli_value(arguments, "project")))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--project needs a name that ends in %s."), MOSAIC_PROJECT_SUFFIX);
  g_autoptr(GArray) outputs = list_outputs(arguments);
  if (outputs->len == 0) {
    if (!cli_given(arguments, "dry-run"))
      mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("Nothing will be saved. Add -o mosaic.jpg to get a picture."));
    return TRUE;
  }
  g_auto(GStrv) inputs = mosaic_document_inputs(document);
  gboolean joins_photos = FALSE;
  for (const Output *output = first_of(outputs); output->path; output++) {
    if (!check_one(first_of(outputs), output, (const char *const *)inputs, project, error))
      return FALSE;
    joins_photos |= mosaic_kind_is_picture(strrchr(output->path, '.')) && output->is_drawn &&
                    !g_file_test(output->path, G_FILE_TEST_EXISTS) && mosaic_is_among_photos(output->path, document);
  }
  if (joins_photos)
    mosaic_task_notify(
        task, MOSAIC_NOTICE_WARNING,
        _("The output is in a folder of the library, so later runs will use it as a photo. Move it elsewhere."));
  /* The last would otherwise be found wrong only when the project is drawn. */
  const MosaicSettings *settings = mosaic_document_settings(document);
  return check_heeded(arguments, first_of(outputs), settings, task, error) &&
         mosaic_check_print_settings(cli_settings(arguments), settings, error);
}

gboolean cli_outputs_spare_photos(const CliArguments *arguments, const MosaicResult *result, GError **error) {
  for (const char *const *path = cli_values(arguments, "output"); *path; path++)
    if (!mosaic_check_photos_spared(*path, mosaic_result_document(result), mosaic_result_library(result), error))
      return FALSE;
  return TRUE;
}

/* With the reader's decimal mark, like the file size beside it. */
static char *local_number(double number) {
  return g_strdup_printf("%.10g", number);
}

static char *centimetres(double millimetres, int decimals) {
  double scale = pow(10, decimals);
  return local_number(round(millimetres / 10 * scale) / scale);
}

static void describe_picture(GString *text, const char *path, const MosaicExportSummary *summary, double dpi) {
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

static gboolean describe_output(GString *text, const Output *output, const MosaicResult *result, GError **error) {
  MosaicExportSummary summary;
  if (!mosaic_result_summarise(result, output->path, output->kind, &summary, error))
    return FALSE;
  g_autofree char *name = mosaic_printable(output->path);
  if (output->kind == MOSAIC_EXPORT_TEST_SHEET)
    g_string_append_printf(text, _("“%s”: one page of the print, at true size."), name);
  else if (output->kind == MOSAIC_EXPORT_INDEX)
    g_string_append_printf(text, _("“%s”: an index of the photos."), name);
  else if (summary.seconds > 0)
    g_string_append_printf(text, _("“%s”: a video of %d × %d pixels and %.0f s."), name, summary.width, summary.height,
                           summary.seconds);
  else if (summary.bytes == 0)
    g_string_append_printf(text, _("“%s”: a page in one file."), name);
  else
    describe_picture(text, output->path, &summary,
                     mosaic_settings_number(mosaic_result_settings(result), MOSAIC_SETTING_DPI));
  return TRUE;
}

char *cli_outputs_summarise(const CliArguments *arguments, const MosaicResult *result, GError **error) {
  int cells = mosaic_result_cell_count(result), photos = mosaic_library_count(mosaic_result_library(result));
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_append_printf(text, NGETTEXT("%d cell", "%d cells", cells), cells);
  g_string_append_printf(g_string_append(text, ", "), NGETTEXT("%d photo.", "%d photos.", photos), photos);
  MosaicRect shown = mosaic_result_shown_part(result), whole = mosaic_result_uncropped(result);
  if (mosaic_document_main(mosaic_result_document(result)) &&
      (shown.width != whole.width || shown.height != whole.height))
    g_string_append_printf(g_string_append_c(text, ' '), _("The main picture is cropped from %d × %d to %d × %d."),
                           whole.width, whole.height, shown.width, shown.height);
  g_autoptr(GArray) outputs = list_outputs(arguments);
  for (const Output *output = first_of(outputs); outputs->len > 0 && output->is_drawn; output++)
    if (!describe_output(g_string_append_c(text, '\n'), output, result, error))
      return NULL;
  g_autofree char *advice = mosaic_settings_is_given(mosaic_result_settings(result), MOSAIC_SETTING_PRINT)
                                ? mosaic_result_advise(result)
                                : NULL;
  if (advice)
    g_string_append_printf(text, "\n%s", advice);
  return g_string_free(g_steal_pointer(&text), FALSE);
}

/* It goes in the user's own folder, since the place of the output has just failed. */
static void rescue_plan(const MosaicResult *result, MosaicTask *task) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *name = g_date_time_format(now, "%F-%H%M%S-%f" MOSAIC_PROJECT_SUFFIX);
  g_autofree char *folder = g_build_path("/", g_get_user_state_dir(), "mosaic", "rescued", NULL);
  g_autofree char *path = g_build_path("/", folder, name, NULL), *shown = mosaic_printable(path);
  if (g_mkdir_with_parents(folder, 0700) == 0 &&
      mosaic_project_save(mosaic_result_document(result), result, path, task, NULL))
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       _("The plan is kept in “%s”. “mosaic render” draws it without matching again."), shown);
}

static gboolean save_project(const CliArguments *arguments, const MosaicResult *result, MosaicTask *task,
                             GError **error) {
  const char *path = cli_value(arguments, "project");
  const char *source = cli_operands(arguments)[0];
  guint32 edition =
      source && mosaic_same_file(path, source) ? mosaic_document_edition(mosaic_result_document(result)) : 0;
  return mosaic_project_replace(mosaic_result_document(result), result, path, &edition, task, error);
}

static gboolean draw_all(const CliArguments *arguments, const MosaicResult *result, MosaicTask *task, GError **error) {
  g_autoptr(GArray) outputs = list_outputs(arguments);
  for (const Output *output = first_of(outputs); outputs->len > 0 && output->is_drawn; output++)
    if (!mosaic_result_export(result, output->path, output->kind, task, error))
      return FALSE;
  return TRUE;
}

gboolean cli_outputs_save(const CliArguments *arguments, const MosaicResult *result, gint64 started_at,
                          MosaicTask *task, GError **error) {
  const char *project = cli_value(arguments, "project");
  const char *map = cli_value(arguments, "map"), *stats = cli_value(arguments, "stats");
  gboolean has_project = project && save_project(arguments, result, task, error);
  gint64 drawing_began = g_get_monotonic_time();
  if ((project && !has_project) || !draw_all(arguments, result, task, error)) {
    if (!has_project && mosaic_result_was_matched(result) && mosaic_task_continues(task, NULL))
      rescue_plan(result, task);
    return FALSE;
  }
  MosaicRunFacts facts = {mosaic_task_threads(task),
                          .render_seconds = cli_outputs_draw(arguments) ? mosaic_seconds_since(drawing_began) : 0};
  if (map && !mosaic_map_save(result, map, task, error))
    return FALSE;
  facts.total_seconds = mosaic_seconds_since(started_at);
  return !stats || mosaic_stats_save(result, facts, stats, error);
}
