/* The rows of the frame, which is edited on the canvas, and of the font. */
#include "widgets/setting-row.h"

#include "model/edits.h"
#include "widgets/helpers.h"

static void show_frame(AppControl *control, MosaicValue value) {
  app_row_set_subtitle(ADW_ACTION_ROW(control->row), value.text ? value.text : _("Automatic"));
}

void app_control_make_frame(AppControl *control) {
  app_control_make_row(
      control, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Adjust"), "action-name", "win.edit-frame", NULL));
  control->show = show_frame;
}

static void show_font(AppControl *control, MosaicValue value) {
  if (value.text != control->shown_text)
    gtk_font_chooser_set_font(GTK_FONT_CHOOSER(control->input), value.text ? value.text : "Sans");
  control->shown_text = value.text;
}

static void on_font_chosen(AppControl *control) {
  g_autoptr(PangoFontDescription) font = gtk_font_chooser_get_font_desc(GTK_FONT_CHOOSER(control->input));
  if (!font)
    return;
  pango_font_description_unset_fields(font, PANGO_FONT_MASK_SIZE);
  g_autofree char *name = pango_font_description_to_string(font);
  app_set_text(control->session, control->id, name, NULL);
}

void app_control_make_font(AppControl *control) {
  app_control_make_row(control, g_object_new(GTK_TYPE_FONT_BUTTON, "level", GTK_FONT_CHOOSER_LEVEL_STYLE, "title",
                                             _(control->setting->label), "font", "Sans", NULL));
  app_set_accessible_name(gtk_widget_get_first_child(control->input), _(control->setting->label));
  app_keep_labels_short(control->input);
  control->show = show_font;
  g_signal_connect_swapped(control->input, "font-set", G_CALLBACK(on_font_chosen), control);
}
