/* Small things that many widgets do. */
#pragma once

#include <adwaita.h>

#define APP_RESOURCE(name) "/app/mosaic/Mosaic/" name

/* For a class_init function whose parameter is `class`. */
#define APP_TEMPLATE(name) gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), APP_RESOURCE(name))
#define APP_CHILD(Type, member) gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), Type, member)
#define APP_CALLBACK(function) gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(class), function)

/* Calls `handler` with the widget and the arguments of each "changed" that a model emits. The widget keeps the model
 * alive, which is returned. */
gpointer app_follow(gpointer widget, gpointer model, GCallback handler);

/* A row whose title and subtitle are text, not markup. The subtitle may be NULL. */
AdwActionRow *app_text_row_new(const char *title, const char *subtitle);
void app_row_set_subtitle(AdwActionRow *row, const char *text);
/* For a row that shows names, which may be of any length. */
void app_row_keep_to_one_line(gpointer row);

/* The name that a screen reader speaks. */
void app_set_accessible_name(gpointer widget, const char *name);
/* A flat button, with `name` as its tooltip too. */
GtkWidget *app_icon_button_new(const char *icon, const char *name);

/* The wheel then scrolls the sidebar that a slider or spin button is in, and changes no value by accident. */
void app_ignore_wheel(gpointer widget);

void app_list_box_clear(GtkListBox *list);

/* The widget takes the controller, which is returned, and is the callback's first argument. */
gpointer app_add_controller(gpointer widget, gpointer controller, const char *signal, GCallback callback);

/* Pops a menu up at a point of the widget. */
void app_show_menu(gpointer widget, GMenuModel *menu, double x, double y);

/* Lets every label in the widget give way. */
void app_keep_labels_short(gpointer widget);
