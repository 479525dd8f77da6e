/* Covers the canvas while the main picture is being framed: the frame stands still, and the picture is dragged and
 * zoomed behind it. */
#pragma once

#include "model/session.h"

#include <gtk/gtk.h>

#define APP_TYPE_FRAMER (app_framer_get_type())
G_DECLARE_FINAL_TYPE(AppFramer, app_framer, APP, FRAMER, GtkWidget)

void app_framer_attach(AppFramer *self, AppSession *session);

/* About the frame's middle. */
void app_framer_zoom(AppFramer *self, double factor);
