#include "widgets/status-bar.h"

#include "model/usage.h"
#include "widgets/helpers.h"

static void show_usage(GtkLabel *label, AppUsage *usage) {
  gtk_label_set_label(label, app_usage_text(usage) ? app_usage_text(usage) : "");
}

static void show_work(GtkSpinner *spinner, AppChange change, AppSession *session) {
  gtk_spinner_set_spinning(spinner, app_session_is_busy(session));
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(spinner)), app_session_state(session)->result != NULL);
}

GtkWidget *app_status_bar_new(AppSession *session) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0f, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);
  GtkWidget *spinner = g_object_new(GTK_TYPE_SPINNER, "valign", GTK_ALIGN_CENTER, NULL);
  app_set_accessible_name(spinner, _("Working…"));
  GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 12, "visible", FALSE, NULL);
  gtk_widget_add_css_class(bar, "status");
  gtk_box_append(GTK_BOX(bar), label);
  gtk_box_append(GTK_BOX(bar), spinner);

  g_autoptr(AppUsage) usage = app_usage_new(session);
  app_follow(label, usage, G_CALLBACK(show_usage));
  app_follow(spinner, session, G_CALLBACK(show_work));
  return bar;
}
