/* What the canvas's drawing and its input share. */
#pragma once

#include "canvas/canvas.h"
#include "model/layer.h"

#include <adwaita.h>

typedef enum {
  APP_LAYER_MOSAIC,
  APP_LAYER_GRID,
  APP_LAYER_USES,
  APP_LAYER_MAIN_PICTURE,
  APP_LAYER_BACKDROP, /* a small main picture, for where the mosaic is not drawn yet */
  APP_LAYER_COUNT,
} AppLayerId;

typedef enum { APP_DRAG_NONE, APP_DRAG_CLICK, APP_DRAG_PAN, APP_DRAG_DIVIDER, APP_DRAG_RECTANGLE } AppDrag;

struct _AppCanvas {
  GtkWidget parent;
  AppSession *session;
  AppLayer *layers[APP_LAYER_COUNT];
  AppRaster requested;
  guint request_timer;
  char *last_failure;

  AppViewport viewport, start, goal;
  AdwAnimation *glide;

  gboolean show_grid, compare, edit_cells;
  int step, marked_photo;
  double divider; /* the share of the view that shows the main picture */

  AppDrag drag;
  AppPoint pointer, drag_from, drag_to;
  double pinch_scale;
};

/* The result's scene, or NULL. */
const MosaicScene *app_canvas_scene(AppCanvas *self);
void app_canvas_move(AppCanvas *self, AppViewport goal, gboolean glide);

void app_canvas_add_controllers(AppCanvas *self);
void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);
