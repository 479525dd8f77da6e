/* Saving, and the questions that keep work from being lost. */
#include "window/window-private.h"

#include "model/names.h"
#include "model/preferences.h"
#include "widgets/chooser.h"

static void close_now(AppWindow *self) {
  GtkWindow *window = GTK_WINDOW(self);
  int width, height;
  gtk_window_get_default_size(window, &width, &height);
  g_settings_set_int(app_preferences(), "window-width", width);
  g_settings_set_int(app_preferences(), "window-height", height);
  g_settings_set_boolean(app_preferences(), "window-maximized", gtk_window_is_maximized(window));
  app_project_close(self->project);
  app_session_stop(self->session);
  /* The dialog whose answer led here still refers to its parent. */
  g_idle_add_once(g_object_unref, g_object_ref(window));
  gtk_window_destroy(window);
}

static void leave_now(AppWindow *self) {
  if (self->next_project)
    app_project_open(self->project, self->next_project);
  else
    close_now(self);
}

static void leave_once_written(AppWindow *self);

void app_window_on_saved(AppWindow *self, gboolean saved) {
  gboolean leaves = saved && self->leaving;
  self->leaving = FALSE;
  if (saved && app_project_path(self->project))
    app_remember_project(app_project_path(self->project));
  if (leaves)
    leave_once_written(self);
}

static void save_to(gpointer self, const char *const *paths) {
  app_project_save(APP_WINDOW(self)->project, paths[0]);
}

static void save_to_and_leave(gpointer self, const char *const *paths) {
  APP_WINDOW(self)->leaving = TRUE;
  save_to(self, paths);
}

static void ask_for_name(AppWindow *self, AppChosen chosen) {
  g_autofree char *name = app_project_title(self->project);
  app_ask_to_save(self, _("Save the Project"), name, MOSAIC_PROJECT_SUFFIX, chosen);
}

static void save_with(AppWindow *self, AppChosen chosen) {
  const char *path = app_project_path(self->project);
  if (path)
    chosen(self, (const char *[]){path, NULL});
  else
    ask_for_name(self, chosen);
}

void app_window_save(AppWindow *self) {
  save_with(self, save_to);
}

void app_window_save_as(AppWindow *self) {
  ask_for_name(self, save_to);
}

/* "discard" is the destructive answer; "keep", if it has a label, is the suggested one. */
static AdwMessageDialog *ask(AppWindow *self, const char *heading, const char *body, const char *discard,
                             const char *keep) {
  AdwMessageDialog *dialog = app_window_new_dialog(self, heading, body);
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", discard, NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  if (keep) {
    adw_message_dialog_add_response(dialog, "keep", keep);
    adw_message_dialog_set_response_appearance(dialog, "keep", ADW_RESPONSE_SUGGESTED);
  }
  adw_message_dialog_set_default_response(dialog, keep ? "keep" : "close");
  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

static void on_conflict_answer(AppWindow *self, const char *response) {
  if (g_str_equal(response, "discard"))
    app_project_overwrite(self->project);
  else if (g_str_equal(response, "keep"))
    app_window_save_as(self);
}

void app_window_on_conflict(AppWindow *self) {
  g_autofree char *name = app_project_title(self->project);
  g_autofree char *body = g_strdup_printf(
      _("“%s” has been saved from elsewhere since it was opened here. Replacing it loses that work."), name);
  AdwMessageDialog *dialog = ask(self, _("Replace the Newer File?"), body, _("_Replace"), _("Save _As…"));
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_conflict_answer), self, G_CONNECT_SWAPPED);
}

static void on_unsaved_answer(AppWindow *self, const char *response) {
  if (g_str_equal(response, "discard"))
    leave_now(self);
  else if (g_str_equal(response, "keep"))
    save_with(self, save_to_and_leave);
}

static void leave_once_saved(AppWindow *self) {
  if (!app_project_is_modified(self->project)) {
    leave_now(self);
    return;
  }
  g_autofree char *name = app_project_title(self->project);
  g_autofree char *body = g_strdup_printf(_("“%s” has changes that will be lost unless they are saved."), name);
  AdwMessageDialog *dialog = ask(self, _("Save Changes?"), body, _("_Discard"), _("_Save"));
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_unsaved_answer), self, G_CONNECT_SWAPPED);
}

static void leave_once_written(AppWindow *self) {
  if (app_project_is_saving(self->project)) {
    self->leaving = TRUE;
    app_project_hurry(self->project);
    return;
  }
  if (self->next_project || !app_session_is_writing(self->session)) {
    leave_once_saved(self);
    return;
  }
  AdwMessageDialog *dialog =
      ask(self, _("Close Before the File Is Written?"),
          _("A file is still being saved or exported. Closing now stops that."), _("C_lose"), NULL);
  g_signal_connect_object(dialog, "response::discard", G_CALLBACK(leave_once_saved), self, G_CONNECT_SWAPPED);
}

void app_window_leave(AppWindow *self, const char *next_project) {
  g_free(self->next_project);
  self->next_project = g_strdup(next_project);
  leave_once_written(self);
}

/* Cancelling leaves the work to be offered again. */
static void on_recovery_answer(AppWindow *self, const char *response, GObject *dialog) {
  if (g_str_equal(response, "keep"))
    app_project_restore(self->project, g_object_steal_data(dialog, "recovery"));
  else if (g_str_equal(response, "discard"))
    app_recovery_discard(g_object_get_data(dialog, "recovery"));
}

static char *describe_recovery(const AppRecovery *recovery) {
  const char *path = app_recovery_origin(recovery)->path;
  g_autofree char *name = path ? app_file_stem(path) : NULL;
  g_autoptr(GDateTime) time = app_recovery_time(recovery);
  /* Translators: a date and a time, as for strftime. */
  g_autofree char *when = g_date_time_format(time, _("%-d %B %Y at %H:%M"));
  if (!name)
    return g_strdup_printf(_("Mosaic was closed unexpectedly, with an unsaved mosaic from %s."), when);
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Mosaic was closed unexpectedly, with unsaved changes to “%s” from %s."), name, when);
  if (app_recovery_is_stale(recovery))
    g_string_append(g_string_append_c(text, ' '), _("The project has been saved since then, so its file is newer."));
  return g_string_free(text, FALSE);
}

void app_window_offer_recovery(AppWindow *self, AppRecovery *recovery) {
  g_autofree char *body = describe_recovery(recovery);
  AdwMessageDialog *dialog = ask(self, _("Restore Unsaved Work?"), body, _("_Discard"), _("_Restore"));
  g_object_set_data_full(G_OBJECT(dialog), "recovery", recovery, (GDestroyNotify)app_recovery_free);
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_recovery_answer), self, G_CONNECT_SWAPPED);
}
