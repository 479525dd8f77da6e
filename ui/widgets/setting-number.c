/* A number is typed or stepped; a common one also has a slider. */
#include "widgets/setting-row.h"

#include "model/edits.h"
#include "widgets/helpers.h"

#include <math.h>

static int digits_of(const MosaicSetting *setting) {
  gboolean fine = setting == mosaic_setting(MOSAIC_SETTING_BLEED) || setting->maximum <= 10 ||
                  setting == mosaic_setting(MOSAIC_SETTING_TURN);
  return setting->type != MOSAIC_TYPE_INTEGER && fine ? 1 : 0;
}

static void show_number(AppControl *control, MosaicValue value) {
  GtkAdjustment *adjustment = gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(control->input));
  gtk_adjustment_set_value(adjustment, value.number);
  if (control->slider)
    gtk_adjustment_set_value(control->slider, value.number);
  else
    app_row_set_subtitle(ADW_ACTION_ROW(control->row), app_control_is_automatic(control) ? _("Automatic") : NULL);
}

static void on_adjusted(AppControl *control, GtkAdjustment *adjustment) {
  if (!control->showing)
    app_set_number(control->session, control->id, gtk_adjustment_get_value(adjustment));
}

/* What 0 stands for, if it is not a number like the others; else NULL. */
static const char *meaning_of_zero(const MosaicSetting *setting) {
  if (setting == mosaic_setting(MOSAIC_SETTING_MAX_USES))
    return _("No limit");
  return setting == mosaic_setting(MOSAIC_SETTING_THREADS) ? _("All cores") : NULL;
}

/* A value that was typed may be finer than the control's steps. */
static char *text_of(const MosaicSetting *setting, double value) {
  if (value == 0 && meaning_of_zero(setting))
    return g_strdup(meaning_of_zero(setting));
  int digits = digits_of(setting);
  long hundredths = lround(value * 100);
  if (setting->type != MOSAIC_TYPE_INTEGER && hundredths % 100 != 0)
    digits = hundredths % 10 != 0 ? 2 : 1;
  const char *unit = setting->unit;
  return g_strdup_printf("%.*f%s%s", digits, value, unit && g_ascii_isalpha(*unit) ? " " : "", unit ? unit : "");
}

static gboolean on_output(AppControl *control, GtkSpinButton *spin) {
  g_autofree char *text = text_of(control->setting, gtk_spin_button_get_value(spin));
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(spin))))
    gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}

double app_read_spin_button(GtkSpinButton *spin, const MosaicSetting *setting, AppSession *session) {
  MosaicValue value = {.number = gtk_spin_button_get_value(spin)};
  const char *text = gtk_editable_get_text(GTK_EDITABLE(spin));
  g_autofree char *shown = text_of(setting, value.number);
  g_autoptr(GError) error = NULL;
  if (g_strcmp0(text, meaning_of_zero(setting)) == 0)
    return 0;
  /* Text that still says the shown value leaves that as it is, decimals and all. */
  if (*text && !g_str_equal(text, shown) && !mosaic_value_parse(setting, text, &value, &error))
    app_session_tell_error(session, error);
  return value.number;
}

static int on_input(AppControl *control, double *value, GtkSpinButton *spin) {
  *value = app_read_spin_button(spin, control->setting, control->session);
  return TRUE;
}

static GtkAdjustment *new_adjustment(AppControl *control, double maximum) {
  const MosaicSetting *setting = control->setting;
  double step = pow(10, -digits_of(setting));
  double minimum = MAX(setting->minimum, -maximum);
  GtkAdjustment *adjustment = gtk_adjustment_new(minimum, minimum, maximum, step, 10 * step, 0);
  g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(on_adjusted), control);
  return adjustment;
}

static GtkWidget *new_spin_button(AppControl *control) {
  GtkWidget *spin =
      gtk_spin_button_new(new_adjustment(control, control->setting->maximum), 1, digits_of(control->setting));
  const char *zero = meaning_of_zero(control->setting);
  int usual_width = control->setting->group == MOSAIC_GROUP_OUTPUT ? 8 : 5;
  gtk_editable_set_width_chars(GTK_EDITABLE(spin), zero ? (int)g_utf8_strlen(zero, -1) : usual_width);
  gtk_editable_set_max_width_chars(GTK_EDITABLE(spin), gtk_editable_get_width_chars(GTK_EDITABLE(spin)));
  g_signal_connect_swapped(spin, "output", G_CALLBACK(on_output), control);
  g_signal_connect_swapped(spin, "input", G_CALLBACK(on_input), control);
  on_output(control, GTK_SPIN_BUTTON(spin));
  app_ignore_wheel(spin);
  return spin;
}

static void make_slider_row(AppControl *control, GtkWidget *spin) {
  const MosaicSetting *setting = control->setting;
  /* The slider does the stepping, which leaves the spin button as a plain field. */
  for (GtkWidget *part = gtk_widget_get_first_child(spin); part; part = gtk_widget_get_next_sibling(part))
    gtk_widget_set_visible(part, !GTK_IS_BUTTON(part));
  gtk_editable_set_alignment(GTK_EDITABLE(spin), 1);
  control->slider = new_adjustment(control, setting->usual_maximum ? setting->usual_maximum : setting->maximum);
  GtkWidget *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, control->slider);
  gtk_range_set_round_digits(GTK_RANGE(slider), digits_of(setting));
  app_set_accessible_name(slider, _(setting->label));
  app_ignore_wheel(slider);

  GtkBox *header = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3));
  gtk_box_append(header, g_object_new(GTK_TYPE_LABEL, "label", _(setting->label), "xalign", 0.0f, "hexpand", TRUE,
                                      "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append(header, app_control_make_automatic(control));
  gtk_box_append(header, control->reset);
  gtk_box_append(header, spin);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(box, GTK_WIDGET(header));
  gtk_box_append(box, slider);
  control->row = g_object_new(ADW_TYPE_PREFERENCES_ROW, "title", _(setting->label), "activatable", FALSE, "focusable",
                              FALSE, "child", box, NULL);
  gtk_widget_add_css_class(control->row, "slider-row");
  control->input = spin;
}

void app_control_make_number(AppControl *control) {
  control->show = show_number;
  if (control->setting->common && control->setting->group != MOSAIC_GROUP_OUTPUT)
    make_slider_row(control, new_spin_button(control));
  else
    app_control_make_row(control, new_spin_button(control));
}
