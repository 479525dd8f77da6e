#include "widgets/helpers.h"

gpointer app_follow(gpointer widget, gpointer model, GCallback handler) {
  g_object_set_data_full(widget, G_OBJECT_TYPE_NAME(model), g_object_ref(model), g_object_unref);
  g_signal_connect_object(model, "changed", handler, widget, G_CONNECT_SWAPPED);
  return model;
}

AdwActionRow *app_text_row_new(const char *title, const char *subtitle) {
  AdwActionRow *row = ADW_ACTION_ROW(adw_action_row_new());
  g_autofree char *markup = g_markup_escape_text(title, -1);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), markup);
  app_row_set_subtitle(row, subtitle);
  return row;
}

void app_row_set_subtitle(AdwActionRow *row, const char *text) {
  g_autofree char *markup = g_markup_escape_text(text ? text : "", -1);
  adw_action_row_set_subtitle(row, markup);
}

/* The row's own limit on lines makes GTK 4.8 warn of a name that is narrower than an ellipsis. */
void app_row_keep_to_one_line(gpointer row) {
  if (GTK_IS_LABEL(row) && gtk_label_get_wrap(row))
    g_object_set(row, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  for (GtkWidget *part = gtk_widget_get_first_child(row); part; part = gtk_widget_get_next_sibling(part))
    app_row_keep_to_one_line(part);
}

void app_set_accessible_name(gpointer widget, const char *name) {
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

GtkWidget *app_icon_button_new(const char *icon, const char *name) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(button, "flat");
  app_set_accessible_name(button, name);
  return button;
}

void app_ignore_wheel(gpointer widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}

void app_list_box_clear(GtkListBox *list) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
    gtk_list_box_remove(list, GTK_WIDGET(row));
}

gpointer app_add_controller(gpointer widget, gpointer controller, const char *signal, GCallback callback) {
  gtk_widget_add_controller(widget, controller);
  g_signal_connect_swapped(controller, signal, callback, widget);
  return controller;
}

static gboolean remove_menu(gpointer popover) {
  gtk_widget_unparent(popover);
  return G_SOURCE_REMOVE;
}

/* It closes before its item acts, and must still be in place then. */
static void on_menu_closed(GtkWidget *popover) {
  g_idle_add_full(G_PRIORITY_DEFAULT, remove_menu, g_object_ref(popover), g_object_unref);
}

void app_show_menu(gpointer widget, GMenuModel *menu, double x, double y) {
  GtkWidget *popover = gtk_popover_menu_new_from_model(menu);
  g_object_set(popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
               &(GdkRectangle){(int)x, (int)y, 1, 1}, NULL);
  gtk_widget_set_parent(popover, widget);
  g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
  g_signal_connect_object(widget, "unrealize", G_CALLBACK(gtk_widget_unparent), popover, G_CONNECT_SWAPPED);
  gtk_popover_popup(GTK_POPOVER(popover));
}

void app_keep_labels_short(gpointer widget) {
  if (GTK_IS_LABEL(widget))
    gtk_label_set_ellipsize(widget, PANGO_ELLIPSIZE_END);
  for (GtkWidget *part = gtk_widget_get_first_child(widget); part; part = gtk_widget_get_next_sibling(part))
    app_keep_labels_short(part);
}
