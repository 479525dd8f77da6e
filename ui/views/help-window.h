/* The way from a blank window to a print, in a few steps. */
#pragma once

#include <gtk/gtk.h>

void app_help_window_show(GtkWindow *parent);
