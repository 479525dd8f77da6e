/* The sidebar's settings of the sheet, with a tile's size on it and advice. */
#pragma once

#include "model/session.h"

#include <gtk/gtk.h>

GtkWidget *app_paper_group_new(AppSession *session);
