/* The styles side by side, each with its preview. */
#include "widgets/setting-row.h"

#include "model/styles.h"
#include "widgets/helpers.h"

enum { PREVIEW_HEIGHT = 108 };

static const char *const descriptions[APP_STYLE_COUNT] = {
    [MOSAIC_STYLE_ALBUM] = N_("Every photo whole, relit to suit its place"),
    [MOSAIC_STYLE_NATURAL] = N_("Every photo whole, in its own colours"),
    [MOSAIC_STYLE_TEXTURE] = N_("Close crops of the photos that fit best"),
};

typedef struct {
  AppStylePreviews *previews;
  GtkCheckButton *buttons[APP_STYLE_COUNT];
  GtkPicture *pictures[APP_STYLE_COUNT];
  GtkLabel *description;
} Choice;

static Choice *choice_of(gpointer row) {
  return g_object_get_data(row, "choice");
}

static void show_style(AppControl *control, MosaicValue value) {
  const Choice *choice = choice_of(control->row);
  MosaicStyleId chosen = mosaic_settings_style(app_session_settings(control->session));
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    gtk_check_button_set_active(choice->buttons[style], style == chosen);
  const char *text = chosen < APP_STYLE_COUNT ? _(descriptions[chosen]) : _("The classic defaults are on");
  if (!g_str_equal(text, gtk_label_get_label(choice->description)))
    gtk_label_set_label(choice->description, text);
}

static void show_previews(GtkWidget *row) {
  const Choice *choice = choice_of(row);
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    gtk_picture_set_paintable(choice->pictures[style], GDK_PAINTABLE(app_style_preview(choice->previews, style)));
}

static void on_toggled(AppControl *control, GtkCheckButton *button) {
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    if (button == choice_of(control->row)->buttons[style] && gtk_check_button_get_active(button) && !control->showing)
      app_choose_style(control->session, style);
}

/* The picture lies over an empty frame, so that its arrival moves nothing. */
static GtkWidget *new_frame(GtkPicture *picture) {
  GtkWidget *frame =
      g_object_new(GTK_TYPE_OVERLAY, "height-request", PREVIEW_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(frame), GTK_WIDGET(picture));
  return frame;
}

static GtkWidget *new_button(AppControl *control, Choice *choice, MosaicStyleId style) {
  const char *name = _(control->setting->choices[style].label);
  choice->pictures[style] = g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_COVER, "accessible-role",
                                         GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkBox *box =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "hexpand", TRUE, NULL);
  gtk_box_append(box, new_frame(choice->pictures[style]));
  gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END, NULL));

  GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_RADIO, "child", box,
                                   "group", choice->buttons[0], "tooltip-text", _(descriptions[style]), NULL);
  /* A ring round the preview takes the place of the radio's dot. */
  gtk_widget_set_visible(gtk_widget_get_first_child(button), FALSE);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _(descriptions[style]), -1);
  g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), control);
  choice->buttons[style] = GTK_CHECK_BUTTON(button);
  return button;
}

void app_control_make_style(AppControl *control) {
  Choice *choice = g_new0(Choice, 1);
  control->input = g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_RADIO_GROUP, "homogeneous", TRUE,
                                "spacing", 3, NULL);
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    gtk_box_append(GTK_BOX(control->input), new_button(control, choice, style));
  choice->description = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 20,
                                     "css-classes", (const char *[]){"caption", "dim-label", NULL}, NULL);

  control->row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  control->show = show_style;
  gtk_widget_add_css_class(control->row, "styles");
  gtk_box_append(GTK_BOX(control->row), control->input);
  gtk_box_append(GTK_BOX(control->row), GTK_WIDGET(choice->description));
  g_object_set_data_full(G_OBJECT(control->row), "choice", choice, g_free);
  g_autoptr(AppStylePreviews) previews = app_style_previews_new(control->session);
  choice->previews = app_follow(control->row, previews, G_CALLBACK(show_previews));
}
