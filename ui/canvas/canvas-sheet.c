/* The paper round the mosaic, and its caption. */
#include "canvas/canvas-private.h"

#include "model/drawing.h"

#include <math.h>

enum { CAPTION_WIDTH = 2048 };

typedef struct {
  MosaicResult *result;
  int height;
} Order;

static MosaicPicture *draw_caption(gpointer data, MosaicTask *task, GError **error) {
  const Order *order = data;
  return mosaic_result_draw_caption(order->result, CAPTION_WIDTH, order->height);
}

static void free_order(gpointer order) {
  mosaic_result_unref(((Order *)order)->result);
  g_free(order);
}

static void on_drawn(GObject *source, GAsyncResult *result, gpointer unused) {
  g_autoptr(GdkTexture) texture = app_draw_finish(result, NULL);
  if (texture && g_set_object(&APP_CANVAS(source)->caption, texture))
    gtk_widget_queue_draw(GTK_WIDGET(source));
}

void app_canvas_follow_sheet(AppCanvas *self) {
  MosaicResult *result = app_canvas_result(self);
  self->sheet = mosaic_result_sheet(result);
  MosaicArea box = self->sheet.caption;
  app_cancel(&self->caption_order);
  if (box.width <= 0) {
    g_clear_object(&self->caption);
    return;
  }
  Order order = {mosaic_result_ref(result),
                 (int)CLAMP(round(CAPTION_WIDTH * box.height / box.width), 1, CAPTION_WIDTH)};
  self->caption_order = g_cancellable_new();
  app_draw_async(self, draw_caption, g_memdup2(&order, sizeof order), free_order, self->caption_order, on_drawn);
}

graphene_rect_t app_canvas_sheet_in_view(AppCanvas *self, MosaicArea area) {
  MosaicArea seen = app_viewport_to_view(&self->viewport, area);
  double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  return GRAPHENE_RECT_INIT(round(seen.x * scale) / scale, round(seen.y * scale) / scale,
                            round(seen.width * scale) / scale, round(seen.height * scale) / scale);
}

void app_canvas_snapshot_paper(AppCanvas *self, GtkSnapshot *snapshot) {
  guint32 packed = (guint32)mosaic_settings_number(app_session_settings(self->session), MOSAIC_SETTING_BACKGROUND);
  GdkRGBA colour = app_colour_of(packed);
  graphene_rect_t paper = app_canvas_sheet_in_view(self, self->sheet.paper);
  graphene_rect_t mosaic = app_canvas_sheet_in_view(self, self->sheet.mosaic);
  float left = mosaic.origin.x - paper.origin.x, top = mosaic.origin.y - paper.origin.y;
  float widths[] = {top, paper.size.width - mosaic.size.width - left, paper.size.height - mosaic.size.height - top,
                    left};
  if (widths[2] > 0)
    gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&(GskRoundedRect){0}, &paper, 0), widths,
                               (GdkRGBA[]){colour, colour, colour, colour});
  graphene_rect_t caption = app_canvas_sheet_in_view(self, self->sheet.caption);
  if (self->caption)
    gtk_snapshot_append_texture(snapshot, self->caption, &caption);
}
