#include "model/export.h"

#include "model/names.h"

#include <math.h>

#define MAP_SUFFIX ".tsv"

const AppFormat *app_formats(void) {
  static const AppFormat formats[] = {
      {".jpg", "JPEG", .long_suffix = ".jpeg"},
      {".png", .label = "PNG"},
      {".tif", "TIFF", .long_suffix = ".tiff"},
      {".webp", .label = "WebP"},
      {".pdf", .label = "PDF"},
      {".pdf", N_("Test sheet at true size"), .kind = MOSAIC_EXPORT_TEST_SHEET},
      {".pdf", N_("Index of the photos"), .kind = MOSAIC_EXPORT_INDEX},
      {".html", .label = N_("Zoomable web page")},
      {".mp4", .label = N_("Video")},
      {MAP_SUFFIX, N_("Table of cells"), .is_report = TRUE},
      {".json", N_("Statistics"), .is_report = TRUE},
      {0},
  };
  return formats;
}

const AppFormat *app_format_of(const char *path) {
  for (const AppFormat *format = app_formats(); format->suffix; format++)
    if (app_has_suffix(path, format->suffix) || (format->long_suffix && app_has_suffix(path, format->long_suffix)))
      return format;
  return NULL;
}

static gboolean summarise(AppSession *session, const char *name, MosaicExportKind kind, MosaicExportSummary *summary,
                          GError **error) {
  /* The place is not chosen yet, and only the suffix matters. */
  g_autofree char *path = g_strdup_printf("%s/mosaic-%08x%s", g_get_tmp_dir(), g_random_int(), strrchr(name, '.'));
  g_autoptr(GError) refusal = NULL;
  if (mosaic_result_summarise(app_session_state(session)->result, path, kind, summary, &refusal))
    return TRUE;
  g_autofree char *stand_in = mosaic_printable(path);
  g_autoptr(GString) message = g_string_new(refusal->message);
  g_string_replace(message, stand_in, name, 0);
  g_free(refusal->message);
  refusal->message = g_strdup(message->str);
  g_propagate_error(error, g_steal_pointer(&refusal));
  return FALSE;
}

static char *describe_cut(const MosaicResult *result) {
  MosaicRect shown = mosaic_result_shown_part(result);
  double sides = 100 - 100.0 * shown.width / mosaic_result_crop(result).width,
         ends = 100 - 100.0 * shown.height / mosaic_result_crop(result).height;
  if (sides >= 1)
    /* xgettext: c-format */
    return g_strdup_printf(_("This print is narrower than the mosaic, so %.0f%% is cut off at the left and right."),
                           sides);
  if (ends >= 1)
    /* xgettext: c-format */
    return g_strdup_printf(_("This print is wider than the mosaic, so %.0f%% is cut off at the top and bottom."), ends);
  return NULL;
}

gboolean app_export_forecast(AppSession *session, const char *name, MosaicExportKind kind, AppForecast *forecast,
                             GError **error) {
  MosaicExportSummary summary;
  if (!summarise(session, name, kind, &summary, error))
    return FALSE;
  forecast->cut = describe_cut(app_session_state(session)->result);
  if (summary.bytes == 0)
    return TRUE;
  g_autofree char *bytes = g_format_size(summary.bytes);
  forecast->pixels = g_strdup_printf("%'d × %'d", summary.width, summary.height);
  if (summary.seconds == 0) {
    forecast->print = g_strdup_printf("%.1f × %.1f cm", summary.paper.width / 10, summary.paper.height / 10);
    forecast->tile = g_strdup_printf("%.2f cm", summary.tile_millimetres / 10);
  }
  forecast->file = summary.pages > 1
                       ? g_strdup_printf(NGETTEXT("About %s, on %d page", "About %s, on %d pages", summary.pages),
                                         bytes, summary.pages)
                       : g_strdup_printf(_("About %s"), bytes);
  return TRUE;
}

void app_forecast_clear(AppForecast *forecast) {
  g_free(forecast->pixels);
  g_free(forecast->print);
  g_free(forecast->tile);
  g_free(forecast->file);
  g_free(forecast->cut);
}

typedef struct {
  MosaicResult *result;
  const AppFormat *format;
  char *path;
  MosaicExportKind kind;
  MosaicSettings settings; /* only the output's count */
} Work;

static void clear_work(gpointer work) {
  g_clear_pointer(&((Work *)work)->result, mosaic_result_unref);
  g_free(((Work *)work)->path);
}

static gboolean write_file(gpointer data, MosaicTask *task, GError **error) {
  const Work *work = data;
  const MosaicResult *result = work->result;
  g_auto(GStrv) inputs = mosaic_document_inputs(mosaic_result_document(result));
  if (!mosaic_check_output(work->path, NULL, (const char *const *)inputs, error) ||
      !mosaic_check_photos_spared(work->path, mosaic_result_document(result), mosaic_result_library(result), error))
    return FALSE;
  if (!work->format->is_report)
    return mosaic_result_export(result, work->path, work->kind, task, error);
  if (g_str_equal(work->format->suffix, MAP_SUFFIX))
    return mosaic_map_save(result, work->path, task, error);
  MosaicRunFacts facts = {.threads = mosaic_task_threads(task), .total_seconds = mosaic_result_seconds(result)};
  return mosaic_stats_save(result, facts, work->path, error);
}

static void finish_writing(gpointer session, gpointer work, const GError *error) {
  if (!app_session_failed(session, _("Could Not Export"), error))
    g_signal_emit_by_name(session, "exported", ((Work *)work)->path);
}

static void start_writing(AppSession *session, gpointer data) {
  static const AppJobKind kind = {write_file, finish_writing, clear_work, .size = sizeof(Work), .writes = TRUE};
  g_autofree Work *work = data;
  MosaicResult *result = app_session_settled_result(session);
  if (result) {
    MosaicSettings settings = *app_session_settings(session);
    for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
      if (mosaic_setting(id)->group == MOSAIC_GROUP_OUTPUT)
        settings.given[id] = work->settings.given[id];
    work->result = mosaic_result_restyle(result, &settings);
    app_session_run(session, &kind, session, work);
    return;
  }
  const char *problem = app_session_is_busy(session) ? _("The mosaic was closed before it was ready.")
                                                     : app_session_state(session)->problem;
  g_autoptr(GError) error =
      g_error_new_literal(MOSAIC_ERROR, MOSAIC_ERROR_INPUT, problem ? problem : _("There is no mosaic yet."));
  finish_writing(session, work, error);
  clear_work(work);
}

void app_export(AppSession *session, const char *path, MosaicExportKind kind, AppSession *draft) {
  static const MosaicSettingId sizes[] = {MOSAIC_SETTING_PRINT, MOSAIC_SETTING_WIDTH, MOSAIC_SETTING_TILE_PIXELS,
                                          MOSAIC_SETTING_BORDER};
  const MosaicSettings *own = app_session_settings(session);
  MosaicSettings kept = *app_session_settings(draft);
  for (gsize i = 0; mosaic_settings_is_given(own, MOSAIC_SETTING_PRINT) && i < G_N_ELEMENTS(sizes); i++)
    kept.given[sizes[i]] = own->given[sizes[i]];
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  mosaic_document_set_output(document, &kept);
  app_session_change(session, document, APP_NO_GESTURE);
  Work work = {
      .format = app_format_of(path), .path = g_strdup(path), .kind = kind, .settings = *app_session_settings(draft)};
  app_session_when_idle(session, start_writing, g_memdup2(&work, sizeof work));
}

double app_export_size(AppSession *session, MosaicSettingId measure) {
  const MosaicPicture *picture = mosaic_result_picture(app_session_state(session)->result);
  MosaicExportSummary summary;
  double width = summarise(session, ".tif", MOSAIC_EXPORT_MOSAIC, &summary, NULL) ? summary.width : picture->width;
  double share = mosaic_result_cell_width(app_session_state(session)->result) / picture->width;
  return measure == MOSAIC_SETTING_WIDTH ? width : round(width * share);
}

MosaicSettingId app_export_measure(AppSession *session) {
  const MosaicSettings *settings = app_session_settings(session);
  return mosaic_settings_is_given(settings, MOSAIC_SETTING_PRINT)   ? MOSAIC_SETTING_PRINT
         : mosaic_settings_is_given(settings, MOSAIC_SETTING_WIDTH) ? MOSAIC_SETTING_WIDTH
                                                                    : MOSAIC_SETTING_TILE_PIXELS;
}
