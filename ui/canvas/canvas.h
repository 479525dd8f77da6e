/* The live mosaic. Its properties are "show-grid", "compare", "edit-cells", "step" (the size step that is edited),
 * "edit-frame", "soft-proof", "marked-photo" (whose uses stand out; −1 for none), "edit-focus" and "focus-box" (the
 * selected one; −1 for none). Selecting a box starts editing the focus, and one kind of editing ends the other. */
#pragma once

#include "model/session.h"
#include "model/viewport.h"

#include <gtk/gtk.h>

#define APP_TYPE_CANVAS (app_canvas_get_type())
G_DECLARE_FINAL_TYPE(AppCanvas, app_canvas, APP, CANVAS, GtkWidget)

void app_canvas_attach(AppCanvas *self, AppSession *session);

#define APP_ZOOM_STEP 1.6

void app_canvas_zoom(AppCanvas *self, double factor);
void app_canvas_fit(AppCanvas *self);
/* Zooms to a cell, with `around` cells' width showing on each side. */
void app_canvas_frame_cell(AppCanvas *self, int cell, double around);

/* In the middle of the view, while the focus is being edited. */
void app_canvas_add_focus_box(AppCanvas *self);

/* Whether all that is in view shows the session's result, at full sharpness. */
gboolean app_canvas_is_current(AppCanvas *self);
