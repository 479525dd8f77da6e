/* Moving the view, and asking the layers for what is then in it. */
#include "canvas/canvas-private.h"

enum { ZOOM_REST = 60 /* ms */, BACKDROP_SIDE = 256 };

MosaicResult *app_canvas_result(AppCanvas *self) {
  return self->session ? app_session_state(self->session)->result : NULL;
}

static AppRaster goal_raster(AppCanvas *self) {
  return app_viewport_raster(&self->goal, gtk_widget_get_scale_factor(GTK_WIDGET(self)));
}

static void request_now(gpointer data) {
  AppCanvas *self = data;
  self->request_timer = 0;
  self->requested = goal_raster(self);
  for (AppLayerId id = 0; id < APP_LAYER_BACKDROP; id++)
    app_layer_request(self->layers[id], self->requested);
  int width = BACKDROP_SIDE, height = BACKDROP_SIDE;
  app_layer_request(self->layers[APP_LAYER_BACKDROP], (AppRaster){width, height, {0, 0, width, height}});
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Every new size means resizing photos again, so it waits until a pinch or a spinning wheel rests. */
void app_canvas_request(AppCanvas *self) {
  g_clear_handle_id(&self->request_timer, g_source_remove);
  if (self->requested.width == 0 || self->requested.width == goal_raster(self).width)
    request_now(self);
  else
    self->request_timer = g_timeout_add_once(ZOOM_REST, request_now, self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void app_canvas_move(AppCanvas *self, AppViewport goal, gboolean glide) {
  self->start = self->viewport;
  self->goal = goal;
  if (glide) {
    adw_animation_play(self->glide);
  } else {
    adw_animation_skip(self->glide);
    self->viewport = goal;
  }
  app_canvas_request(self);
}

void app_canvas_zoom(AppCanvas *self, double factor) {
  AppViewport goal = self->goal;
  app_viewport_zoom(&goal, factor, (AppPoint){goal.width / 2, goal.height / 2});
  app_canvas_move(self, goal, TRUE);
}

void app_canvas_fit(AppCanvas *self) {
  AppViewport goal = self->goal;
  app_viewport_fit(&goal);
  app_canvas_move(self, goal, TRUE);
}

void app_canvas_frame_cell(AppCanvas *self, int cell, double around) {
  const MosaicResult *result = app_canvas_result(self);
  MosaicArea box = mosaic_result_cell_box(result, cell);
  double margin = around * box.width;
  AppViewport goal = self->goal;
  app_viewport_frame(&goal,
                     (MosaicArea){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin});
  app_canvas_move(self, goal, TRUE);
}

int app_canvas_cell_under(AppCanvas *self, AppPoint point) {
  AppPoint spot = app_viewport_to_picture(&self->viewport, point);
  return app_canvas_result(self) ? mosaic_result_cell_at(app_canvas_result(self), spot.x, spot.y) : -1;
}
