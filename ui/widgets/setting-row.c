#include "widgets/setting-row.h"

#include "model/drawing.h"
#include "model/edits.h"
#include "model/names.h"
#include "widgets/chooser.h"
#include "widgets/helpers.h"

#include <math.h>

static void show_switch(AppControl *control, MosaicValue value) {
  gtk_switch_set_active(GTK_SWITCH(control->input), value.number != 0);
}

static void on_switched(AppControl *control) {
  if (!control->showing)
    app_set_number(control->session, control->id, gtk_switch_get_active(GTK_SWITCH(control->input)));
}

static void make_switch(AppControl *control) {
  app_control_make_row(control, gtk_switch_new());
  control->show = show_switch;
  g_signal_connect_swapped(control->input, "notify::active", G_CALLBACK(on_switched), control);
}

static void show_colour(AppControl *control, MosaicValue value) {
  GdkRGBA colour = app_colour_of((guint32)value.number), shown;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(control->input), &shown);
  if (!gdk_rgba_equal(&colour, &shown))
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(control->input), &colour);
}

static void on_colour_set(AppControl *control) {
  GdkRGBA colour;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(control->input), &colour);
  float parts[] = {colour.red, colour.green, colour.blue, colour.alpha};
  guint32 packed = 0;
  for (int i = 0; i < 4; i++)
    packed = packed << 8 | (guint32)lroundf(parts[i] * 255);
  app_set_number(control->session, control->id, packed);
}

static void make_colour(AppControl *control) {
  app_control_make_row(
      control, g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "title", _(control->setting->label), NULL));
  app_set_accessible_name(gtk_widget_get_first_child(control->input), _(control->setting->label));
  control->show = show_colour;
  g_signal_connect_swapped(control->input, "color-set", G_CALLBACK(on_colour_set), control);
}

static void show_text(AppControl *control, MosaicValue value) {
  /* What is being typed stays, unless the value is changed from elsewhere. */
  gboolean changed = value.text != control->shown_text;
  control->shown_text = value.text;
  if (changed && !control->typing) {
    gtk_editable_set_text(GTK_EDITABLE(control->row), value.text ? value.text : "");
    gtk_widget_remove_css_class(control->row, "error");
  }
}

static gboolean set_text(AppControl *control, const char *text, GError **error) {
  if (control->id == MOSAIC_SETTING_PRINT)
    return app_set_paper(control->session, text, error);
  return app_set_text(control->session, control->id, text, error);
}

static gboolean apply_text(AppControl *control, GError **error) {
  control->typing = TRUE;
  gboolean applied = set_text(control, gtk_editable_get_text(GTK_EDITABLE(control->row)), error);
  control->typing = FALSE;
  if (applied)
    gtk_widget_remove_css_class(control->row, "error");
  else
    gtk_widget_add_css_class(control->row, "error");
  return applied;
}

/* An empty field is usually on its way to another value. */
static void on_typed(AppControl *control) {
  if (!control->showing &&
      (*gtk_editable_get_text(GTK_EDITABLE(control->row)) || control->id == MOSAIC_SETTING_CAPTION))
    apply_text(control, NULL);
}

static void on_entered(AppControl *control) {
  g_autoptr(GError) error = NULL;
  if (!apply_text(control, &error))
    app_session_tell_error(control->session, error);
}

static void make_text(AppControl *control) {
  control->row = control->input = g_object_new(ADW_TYPE_ENTRY_ROW, "title", _(control->setting->label), NULL);
  adw_entry_row_add_suffix(ADW_ENTRY_ROW(control->row), control->reset);
  control->show = show_text;
  g_signal_connect_swapped(control->row, "changed", G_CALLBACK(on_typed), control);
  g_signal_connect_swapped(control->row, "entry-activated", G_CALLBACK(on_entered), control);
}

static void show_file(AppControl *control, MosaicValue value) {
  g_autofree char *name = value.text ? app_file_name(value.text) : NULL;
  app_row_set_subtitle(ADW_ACTION_ROW(control->row), name);
}

static void on_file_chosen(gpointer row, const char *const *paths) {
  AppControl *control = g_object_get_data(row, "control");
  app_set_text(control->session, control->id, paths[0], NULL);
}

static void choose_file(AppControl *control) {
  app_ask_to_open(control->row, control->id == MOSAIC_SETTING_PROFILE ? APP_ASK_PROFILE : APP_ASK_PICTURE,
                  _(control->setting->label), on_file_chosen);
}

static void make_file(AppControl *control) {
  const char *name = control->id == MOSAIC_SETTING_PROFILE ? _("Choose a Profile") : _("Choose a Picture");
  app_control_make_row(control, app_icon_button_new("document-open-symbolic", name));
  app_row_keep_to_one_line(control->row);
  control->show = show_file;
  g_signal_connect_swapped(control->input, "clicked", G_CALLBACK(choose_file), control);
}

static void make_input(AppControl *control) {
  switch (control->setting->type) {
  case MOSAIC_TYPE_SWITCH:
    make_switch(control);
    break;
  case MOSAIC_TYPE_INTEGER:
  case MOSAIC_TYPE_NUMBER:
  case MOSAIC_TYPE_LENGTH:
    app_control_make_number(control);
    break;
  case MOSAIC_TYPE_CHOICE:
  case MOSAIC_TYPE_SHAPE:
    app_control_make_choice(control);
    break;
  case MOSAIC_TYPE_COLOUR:
    make_colour(control);
    break;
  case MOSAIC_TYPE_FILE:
    make_file(control);
    break;
  case MOSAIC_TYPE_FOCUS:
    app_control_make_focus(control);
    break;
  case MOSAIC_TYPE_BOX:
    app_control_make_frame(control);
    break;
  case MOSAIC_TYPE_RATIO:
  case MOSAIC_TYPE_PAPER:
  case MOSAIC_TYPE_DAYS:
  case MOSAIC_TYPE_TEXT:
    if (control->id == MOSAIC_SETTING_DEVICE)
      app_control_make_choice(control);
    else if (control->id == MOSAIC_SETTING_FONT)
      app_control_make_font(control);
    else
      make_text(control);
  }
}

static void on_session_changed(GtkWidget *row, AppChange change) {
  if (change & (APP_CHANGE_DOCUMENT | APP_CHANGE_RESULT))
    app_control_refresh(g_object_get_data(G_OBJECT(row), "control"));
}

static void reset(AppControl *control) {
  set_text(control, NULL, NULL);
}

static void free_control(gpointer control) {
  g_object_unref(((AppControl *)control)->session);
  g_free(control);
}

GtkWidget *app_setting_row_new(AppSession *session, MosaicSettingId id) {
  AppControl *control = g_new(AppControl, 1);
  *control = (AppControl){.session = g_object_ref(session), .id = id, .setting = mosaic_setting(id)};
  if (id == MOSAIC_SETTING_STYLE) {
    app_control_make_style(control);
  } else {
    control->reset = app_icon_button_new("edit-undo-symbolic", _("Reset to Default"));
    gtk_widget_add_css_class(control->reset, "reset");
    g_signal_connect_swapped(control->reset, "clicked", G_CALLBACK(reset), control);
    make_input(control);
  }
  gtk_widget_set_name(control->row, control->setting->name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(control->input), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(control->setting->label), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 _(control->setting->help), -1);
  g_object_set_data_full(G_OBJECT(control->row), "control", control, free_control);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), control->row, G_CONNECT_SWAPPED);
  app_control_refresh(control);
  return control->row;
}
