/* The line below every page: how many of the photos are used, and whether work is going on. */
#pragma once

#include "model/session.h"

#include <gtk/gtk.h>

GtkWidget *app_status_bar_new(AppSession *session);
