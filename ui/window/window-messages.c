/* How the window tells the user things: toasts for news, dialogs for failures, and a bar for each long job. */
#include "window/window-private.h"

#include "model/names.h"
#include "widgets/job-bar.h"

enum { TOAST_CHARACTERS = 50 };

AdwMessageDialog *app_window_new_dialog(AppWindow *self, const char *heading, const char *body) {
  return ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), heading, body));
}

static AdwMessageDialog *show_dialog(AppWindow *self, const char *heading, const char *body) {
  AdwMessageDialog *dialog = app_window_new_dialog(self, heading, body);
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

static void show_failure(AppWindow *self, const char *heading, const char *body) {
  show_dialog(self, heading, body);
}

static AdwToast *new_toast(const char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  return adw_toast_new(markup);
}

static void add_button(AppWindow *self, AdwToast *toast, const char *label, const char *text, GCallback callback) {
  adw_toast_set_button_label(toast, label);
  g_object_set_data_full(G_OBJECT(toast), "text", g_strdup(text), g_free);
  g_signal_connect_object(toast, "button-clicked", callback, self, G_CONNECT_SWAPPED);
}

/* They may hold an address or a path to copy. */
static void show_details(AppWindow *self, GObject *toast) {
  GtkWidget *text =
      g_object_new(GTK_TYPE_LABEL, "label", g_object_get_data(toast, "text"), "selectable", TRUE, "wrap", TRUE,
                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 40, "justify", GTK_JUSTIFY_CENTER, NULL);
  adw_message_dialog_set_extra_child(show_dialog(self, _("Details"), NULL), text);
}

static void show_message(AppWindow *self, const char *message) {
  AdwToast *toast = new_toast(message);
  if (g_utf8_strlen(message, -1) > TOAST_CHARACTERS)
    add_button(self, toast, _("Details"), message, G_CALLBACK(show_details));
  adw_toast_overlay_add_toast(self->toasts, toast);
}

static void open_export(AppWindow *self, GObject *toast) {
  g_autoptr(GFile) file = g_file_new_for_path(g_object_get_data(toast, "text"));
  g_autofree char *uri = g_file_get_uri(file);
  gtk_show_uri(GTK_WINDOW(self), uri, GDK_CURRENT_TIME);
}

static void show_export(AppWindow *self, const char *path) {
  g_autofree char *name = app_file_name(path), *message = g_strdup_printf(_("Exported “%s”"), name);
  AdwToast *toast = new_toast(message);
  add_button(self, toast, _("_Open"), path, G_CALLBACK(open_export));
  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast(self->toasts, toast);
}

void app_window_show_messages(AppWindow *self) {
  g_signal_connect_object(self->session, "message", G_CALLBACK(show_message), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->session, "failure", G_CALLBACK(show_failure), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->session, "exported", G_CALLBACK(show_export), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->session, "job", G_CALLBACK(app_job_bar_add), self->jobs, G_CONNECT_SWAPPED);
}
