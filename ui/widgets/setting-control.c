/* What the rows of all kinds share. */
#include "widgets/setting-row.h"

#include "model/edits.h"
#include "widgets/helpers.h"

void app_control_make_row(AppControl *control, GtkWidget *input) {
  AdwActionRow *row = app_text_row_new(_(control->setting->label), NULL);
  gtk_widget_set_valign(input, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix(row, control->reset);
  adw_action_row_add_suffix(row, input);
  adw_action_row_set_activatable_widget(row, input);
  control->row = GTK_WIDGET(row);
  control->input = input;
}

GtkWidget *app_control_make_automatic(AppControl *control) {
  control->automatic = g_object_new(GTK_TYPE_LABEL, "label", _("Automatic"), "css-classes",
                                    (const char *[]){"caption", "dim-label", NULL}, NULL);
  return control->automatic;
}

gboolean app_control_is_automatic(const AppControl *control) {
  const MosaicSettings *settings = app_session_settings(control->session);
  return !mosaic_value_equal(app_setting_value(control->session, control->id),
                             mosaic_settings_get(settings, control->id));
}

void app_control_refresh(AppControl *control) {
  const MosaicSettings *settings = app_session_settings(control->session);
  control->showing = TRUE;
  control->show(control, app_setting_value(control->session, control->id));
  control->showing = FALSE;
  if (!control->reset)
    return;
  if (control->automatic)
    gtk_widget_set_visible(control->automatic, app_control_is_automatic(control));
  gtk_widget_set_visible(control->reset, mosaic_settings_is_given(settings, control->id) &&
                                             control->setting->type != MOSAIC_TYPE_SWITCH);
  const char *why_idle = mosaic_settings_why_idle(settings, control->id);
  const char *tooltip = why_idle ? why_idle : _(control->setting->help);
  gtk_widget_set_sensitive(control->row, !why_idle);
  if (g_strcmp0(tooltip, gtk_widget_get_tooltip_text(control->row)) != 0)
    gtk_widget_set_tooltip_text(control->row, tooltip);
}
