#include "views/export-dialog.h"

#include "model/edits.h"
#include "model/export.h"
#include "model/names.h"
#include "model/preferences.h"
#include "model/wording.h"
#include "widgets/chooser.h"
#include "widgets/helpers.h"
#include "widgets/paper-rows.h"
#include "widgets/setting-row.h"

#define FORMAT_KEY "export-format"

static const MosaicSettingId measures[] = {MOSAIC_SETTING_PRINT, MOSAIC_SETTING_WIDTH, MOSAIC_SETTING_TILE_PIXELS};

struct _AppExportDialog {
  AdwWindow parent;
  AdwComboRow *format, *measure;
  GtkStringList *formats, *measures;
  AdwPreferencesGroup *size_group, *pages_group, *forecast_group;
  GtkLabel *refusal, *cut, *pixels, *print, *tile, *file;
  GtkWidget *paper_rows[APP_PAPER_ROW_COUNT];
  GtkWidget *rows[MOSAIC_SETTING_COUNT];
  AppSession *source;
  AppSession *session; /* a draft: nothing reaches the source until the export starts */
  char *stem;
};

G_DEFINE_FINAL_TYPE(AppExportDialog, app_export_dialog, ADW_TYPE_WINDOW)

static const AppFormat *chosen_format(AppExportDialog *self) {
  return &app_formats()[adw_combo_row_get_selected(self->format)];
}

static void show_fact(GtkLabel *label, const char *text) {
  gtk_label_set_label(label, text ? text : "");
  gtk_widget_set_visible(gtk_widget_get_ancestor(GTK_WIDGET(label), ADW_TYPE_ACTION_ROW), text != NULL);
}

static gboolean show_forecast(AppExportDialog *self, GError **error) {
  g_auto(AppForecast) forecast = {0};
  g_autofree char *name = g_strconcat(self->stem, chosen_format(self)->suffix, NULL);
  if (!app_export_forecast(self->session, name, chosen_format(self)->kind, &forecast, error))
    return FALSE;
  gtk_label_set_label(self->cut, forecast.cut ? forecast.cut : "");
  gtk_widget_set_visible(GTK_WIDGET(self->cut), forecast.cut != NULL);
  show_fact(self->pixels, forecast.pixels);
  show_fact(self->print, forecast.print);
  show_fact(self->tile, forecast.tile);
  show_fact(self->file, forecast.file);
  return forecast.file != NULL;
}

/* Only what the format has a use for. */
static void show_rows(AppExportDialog *self) {
  const AppFormat *format = chosen_format(self);
  MosaicHeeds heeds = mosaic_format_heeds(format->suffix, format->kind, app_session_settings(self->session));
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (self->rows[id])
      gtk_widget_set_visible(self->rows[id], !(mosaic_setting_heeded_by(id) & ~heeds));
  MosaicSettingId measure = app_export_measure(self->session);
  for (guint i = 0; i < G_N_ELEMENTS(measures); i++) {
    if (measures[i] == measure)
      adw_combo_row_set_selected(self->measure, i);
    if (self->rows[measures[i]])
      gtk_widget_set_visible(self->rows[measures[i]], measures[i] == measure);
  }
  for (int i = 0; i < APP_PAPER_ROW_COUNT; i++)
    gtk_widget_set_visible(self->paper_rows[i], i == 0 || measure == MOSAIC_SETTING_PRINT);
  gtk_widget_set_visible(GTK_WIDGET(self->size_group), heeds & MOSAIC_HEEDS_SIZE);
  gtk_widget_set_visible(GTK_WIDGET(self->pages_group), heeds & ~MOSAIC_HEEDS_SIZE);
}

static void update(AppExportDialog *self) {
  if (!self->session || !app_session_state(self->session)->result)
    return;
  show_rows(self);
  gboolean has_size = !chosen_format(self)->is_report;
  g_autoptr(GError) error = NULL;
  gtk_widget_set_visible(GTK_WIDGET(self->cut), FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->forecast_group), has_size && show_forecast(self, &error));
  g_autofree char *gone = mosaic_result_describe_gone(app_session_state(self->session)->result);
  const char *problem = app_session_state(self->source)->problem;
  g_autofree char *fault = error ? app_error_text(error) : NULL;
  const char *refusal = problem ? problem : fault ? fault : gone;
  gtk_label_set_label(self->refusal, refusal ? refusal : "");
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), refusal != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.start", !refusal);
}

static void on_measure_chosen(AppExportDialog *self) {
  if (self->session && app_session_state(self->session)->result)
    app_export_measure_by(self->session, measures[adw_combo_row_get_selected(self->measure)]);
}

static void on_place_chosen(gpointer origin, const char *const *paths) {
  AppExportDialog *self = origin;
  g_settings_set_string(app_preferences(), FORMAT_KEY, app_format_of(paths[0])->suffix);
  gboolean has_own_suffix = app_has_suffix(paths[0], chosen_format(self)->suffix);
  app_export(self->source, paths[0], has_own_suffix ? chosen_format(self)->kind : MOSAIC_EXPORT_MOSAIC, self->session);
  gtk_window_close(GTK_WINDOW(self));
}

static void start(GtkWidget *widget, const char *action, GVariant *parameter) {
  AppExportDialog *self = APP_EXPORT_DIALOG(widget);
  static const char *const endings[] = {
      [MOSAIC_EXPORT_MOSAIC] = "", [MOSAIC_EXPORT_TEST_SHEET] = "-test", [MOSAIC_EXPORT_INDEX] = "-index"};
  g_autofree char *stem = g_strconcat(self->stem, endings[chosen_format(self)->kind], NULL);
  app_ask_to_save(self, _("Export"), stem, chosen_format(self)->suffix, on_place_chosen);
}

static void add_rows(AppExportDialog *self, AppSession *session) {
  for (guint i = 0; i < G_N_ELEMENTS(measures); i++)
    gtk_string_list_append(self->measures, _(mosaic_setting(measures[i])->label));
  app_paper_rows_add(self->size_group, session, self->paper_rows);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    const MosaicSetting *setting = mosaic_setting(id);
    gboolean is_elsewhere = id == MOSAIC_SETTING_PRINT || id == MOSAIC_SETTING_CAPTION || id == MOSAIC_SETTING_FONT;
    if (setting->group == MOSAIC_GROUP_OUTPUT && !is_elsewhere)
      adw_preferences_group_add(setting->common ? self->size_group : self->pages_group,
                                self->rows[id] = app_setting_row_new(session, id));
  }
}

void app_export_dialog_show(GtkWindow *parent, AppSession *session, const char *name) {
  AppExportDialog *self = g_object_new(APP_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
  /* Never the main picture's own name, which a JPEG would have. */
  self->stem = g_strconcat(name, "-mosaic", NULL);
  g_autofree char *last_suffix = g_settings_get_string(app_preferences(), FORMAT_KEY);
  for (const AppFormat *format = app_formats(); format->suffix; format++) {
    gtk_string_list_append(self->formats, _(format->label));
    if (format == app_format_of(last_suffix))
      adw_combo_row_set_selected(self->format, format - app_formats());
  }
  g_autoptr(AppSession) draft = app_session_new_draft(session);
  add_rows(self, draft);
  self->source = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  self->session = app_follow(self, draft, G_CALLBACK(update));
  update(self);
  gtk_window_present(GTK_WINDOW(self));
}

static void app_export_dialog_finalize(GObject *object) {
  g_clear_object(&APP_EXPORT_DIALOG(object)->source);
  g_free(APP_EXPORT_DIALOG(object)->stem);
  G_OBJECT_CLASS(app_export_dialog_parent_class)->finalize(object);
}

static void app_export_dialog_class_init(AppExportDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_export_dialog_finalize;
  APP_TEMPLATE("views/export-dialog.ui");
  APP_CHILD(AppExportDialog, format);
  APP_CHILD(AppExportDialog, formats);
  APP_CHILD(AppExportDialog, measure);
  APP_CHILD(AppExportDialog, measures);
  APP_CHILD(AppExportDialog, size_group);
  APP_CHILD(AppExportDialog, pages_group);
  APP_CHILD(AppExportDialog, forecast_group);
  APP_CHILD(AppExportDialog, refusal);
  APP_CHILD(AppExportDialog, cut);
  APP_CHILD(AppExportDialog, pixels);
  APP_CHILD(AppExportDialog, print);
  APP_CHILD(AppExportDialog, tile);
  APP_CHILD(AppExportDialog, file);
  APP_CALLBACK(update);
  APP_CALLBACK(on_measure_chosen);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "export.start", NULL, start);
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void app_export_dialog_init(AppExportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
