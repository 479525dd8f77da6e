/* Works the real window as a user does: the pointer and the keys go through the X server, by xdotool. */
#pragma once

#include "ui/studio.h"

#include "model/viewport.h"

#include <adwaita.h>

/* It has no window yet. */
GtkApplication *start_application(void);

/* Each looks among the mapped widgets under `root`, and gives NULL if there is none. */
gpointer find_type(gpointer root, GType type);
/* By its name, or by its id in a template. */
gpointer find_named(gpointer root, const char *name);
/* A label that reads `text`, or a widget with that tooltip. */
gpointer find_text(gpointer root, const char *text);
/* The latest mapped window of a type. */
gpointer find_window(GType type);
/* Calls `visit` with each widget under `root`, mapped or not. */
void visit_widgets(gpointer root, void (*visit)(GtkWidget *widget));

/* Each waits until the window has had the events. Points are in fractions of the widget. */
void click(gpointer widget);
void click_text(gpointer root, const char *text);
void click_at(gpointer widget, AppPoint point);
void drag(gpointer widget, AppPoint from, AppPoint to);
/* As a drag and drop. The target may come into view only on the way. */
void drag_to(gpointer source, gpointer target, AppPoint point);
void right_click_at(gpointer widget, AppPoint point);
void turn_wheel_up(gpointer widget, AppPoint point);
void press(gpointer widget, const char *keys);
/* Replaces the text of a field, and presses Enter. */
void type_into(gpointer field, const char *text);
void resize(gpointer window, int width, int height);

/* Answers the file chooser, or the message dialog, that is opening. */
void choose_file(const char *path);
void answer(const char *heading, const char *button);
/* As if from a file manager. `paths` ends in NULL. */
void drop_files(gpointer widget, const char *const *paths);
/* A widget's event controller of a type. */
gpointer find_controller(gpointer widget, GType type);
