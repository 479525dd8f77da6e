#include "canvas/canvas-private.h"

#include <math.h>

static const GdkRGBA white = {1, 1, 1, 1}, shade = {0, 0, 0, 0.5f}, hairline = {0.5f, 0.5f, 0.5f, 0.3f};

static graphene_rect_t rect_of(MosaicArea area) {
  return GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height);
}

/* A band of this width, `distance` outside the area. */
static void outline(GtkSnapshot *snapshot, MosaicArea area, float distance, float width, float radius, GdkRGBA colour) {
  graphene_rect_t bounds = rect_of(area);
  graphene_rect_inset(&bounds, -distance - width, -distance - width);
  GskRoundedRect shape;
  gsk_rounded_rect_init_from_rect(&shape, &bounds, radius);
  gtk_snapshot_append_border(snapshot, &shape, (float[]){width, width, width, width},
                             (GdkRGBA[]){colour, colour, colour, colour});
}

static GdkRGBA accent_colour(AppCanvas *self) {
  GdkRGBA colour = white;
  gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(self)), "accent_bg_color", &colour);
  return colour;
}

static void snapshot_selection(AppCanvas *self, GtkSnapshot *snapshot) {
  int cell = self->drop_cell >= 0 ? self->drop_cell : app_session_selected(self->session);
  if (cell < 0 || cell >= mosaic_result_cell_count(app_canvas_result(self)))
    return;
  const MosaicResult *result = app_canvas_result(self);
  MosaicArea box = app_viewport_to_view(&self->viewport, mosaic_result_cell_box(result, cell));
  outline(snapshot, box, 0, 2, 2, white);
  outline(snapshot, box, 2, 3, 5, accent_colour(self));
}

static void snapshot_gone_cells(AppCanvas *self, GtkSnapshot *snapshot) {
  enum { MOST_MARKS = 2000 };
  static const GdkRGBA red = {0.88f, 0.11f, 0.14f, 1};
  const MosaicResult *result = app_canvas_result(self);
  for (int i = 0; i < MIN(mosaic_result_gone_count(result), MOST_MARKS); i++) {
    int cell = mosaic_result_gone_cell(result, i);
    MosaicArea box = app_viewport_to_view(&self->viewport, mosaic_result_cell_box(result, cell));
    outline(snapshot, box, 0, 1, 1, white);
    outline(snapshot, box, 1, 2, 3, red);
  }
}

static void snapshot_rectangle(AppCanvas *self, GtkSnapshot *snapshot) {
  AppPoint from = self->drag_from, to = self->drag_to;
  MosaicArea area = {MIN(from.x, to.x), MIN(from.y, to.y), fabs(to.x - from.x), fabs(to.y - from.y)};
  graphene_rect_t bounds = rect_of(area);
  GdkRGBA colour = accent_colour(self);
  outline(snapshot, area, 0, 2, 2, colour);
  colour.alpha = 0.3f;
  gtk_snapshot_append_color(snapshot, &colour, &bounds);
}

static void disc(GtkSnapshot *snapshot, AppPoint centre, float radius, GdkRGBA colour) {
  outline(snapshot, (MosaicArea){centre.x, centre.y, 0, 0}, 0, radius, radius, colour);
}

static void snapshot_remove_button(GtkSnapshot *snapshot, AppPoint centre) {
  static const GdkRGBA dark = {0.15f, 0.15f, 0.15f, 1};
  disc(snapshot, centre, APP_CORNER_REACH - 1, white);
  disc(snapshot, centre, APP_CORNER_REACH - 2, dark);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(centre.x, centre.y));
  gtk_snapshot_rotate(snapshot, 45);
  gtk_snapshot_append_color(snapshot, &white, &GRAPHENE_RECT_INIT(-5, -1, 10, 2));
  gtk_snapshot_append_color(snapshot, &white, &GRAPHENE_RECT_INIT(-1, -5, 2, 10));
  gtk_snapshot_restore(snapshot);
}

static MosaicArea on_whole_pixels(MosaicArea area) {
  return (MosaicArea){round(area.x), round(area.y), round(area.width), round(area.height)};
}

static void snapshot_box(AppCanvas *self, GtkSnapshot *snapshot, MosaicRect box, gboolean is_selected) {
  MosaicArea area = on_whole_pixels(app_canvas_box_in_view(self, box));
  GdkRGBA accent = accent_colour(self), tint = {accent.red, accent.green, accent.blue, 0.25f};
  graphene_rect_t bounds = rect_of(area);
  if (is_selected)
    gtk_snapshot_append_color(snapshot, &tint, &bounds);
  outline(snapshot, area, -2, 5, 0, white);
  outline(snapshot, area, -1, 3, 0, accent);
  double right = area.x + area.width, bottom = area.y + area.height;
  const AppPoint handles[] = {{area.x, area.y}, {area.x, bottom}, {right, bottom}};
  for (gsize i = 0; i < G_N_ELEMENTS(handles); i++) {
    disc(snapshot, handles[i], 7, white);
    disc(snapshot, handles[i], 5, accent);
  }
  snapshot_remove_button(snapshot, (AppPoint){right, area.y});
}

static void snapshot_face(AppCanvas *self, GtkSnapshot *snapshot, MosaicRect face, gboolean counts) {
  GdkRGBA yellow = {0.97f, 0.89f, 0.36f, 1}, faint = {1, 1, 1, 0.6f};
  MosaicArea area = on_whole_pixels(app_canvas_box_in_view(self, face));
  float radius = MIN(area.width, area.height) / 4;
  outline(snapshot, area, -1, counts ? 4 : 3, radius + 1, shade);
  outline(snapshot, area, 0, counts ? 2 : 1, radius, counts ? yellow : faint);
}

static void snapshot_focus(AppCanvas *self, GtkSnapshot *snapshot, const GArray *faces, MosaicArea placement) {
  g_auto(AppFocus) focus = app_focus_of(app_session_settings(self->session));
  graphene_rect_t picture = rect_of(placement);
  gtk_snapshot_push_clip(snapshot, &picture);
  for (guint i = 0; faces && i < faces->len; i++)
    snapshot_face(self, snapshot, g_array_index(faces, MosaicRect, i), focus.on_faces);
  gtk_snapshot_pop(snapshot);
  gboolean is_dragging = self->drag == APP_DRAG_BOX;
  for (int i = 0; i < (int)focus.boxes->len; i++)
    if (!is_dragging || i != self->grip.index)
      snapshot_box(self, snapshot, g_array_index(focus.boxes, MosaicRect, i), !is_dragging && i == self->focus_box);
  if (is_dragging)
    snapshot_box(self, snapshot, app_canvas_dragged_box(self), TRUE);
}

static void snapshot_comparison(AppCanvas *self, GtkSnapshot *snapshot, MosaicArea placement, int device_scale) {
  double x = round(self->divider * self->viewport.width), height = self->viewport.height;
  gtk_snapshot_push_clip(snapshot, &GRAPHENE_RECT_INIT(0, 0, x, height));
  app_layer_snapshot(self->layers[APP_LAYER_MAIN_PICTURE], snapshot, placement, device_scale);
  gtk_snapshot_pop(snapshot);
  double top = MAX(placement.y, 0), length = MIN(placement.y + placement.height, height) - top;
  gtk_snapshot_append_color(snapshot, &shade, &GRAPHENE_RECT_INIT(x - 2, top, 4, length));
  gtk_snapshot_append_color(snapshot, &white, &GRAPHENE_RECT_INIT(x - 1, top, 2, length));
  MosaicArea grip = {x, round(height / 2) - 18, 0, 36};
  outline(snapshot, grip, 0, 7, 7, shade);
  outline(snapshot, grip, 0, 6, 6, white);
}

static gboolean mosaic_fills_view(AppCanvas *self, int device_scale) {
  AppRaster shown = app_viewport_raster(&self->viewport, device_scale);
  return memcmp(&shown, &self->requested, sizeof shown) == 0 && app_layer_is_covered(self->layers[APP_LAYER_MOSAIC]);
}

void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  AppCanvas *self = APP_CANVAS(widget);
  if (!app_canvas_result(self) || self->viewport.scale <= 0)
    return;
  int device_scale = gtk_widget_get_scale_factor(widget);
  MosaicArea placement = app_viewport_placement(&self->viewport, device_scale);
  graphene_rect_t paper = app_canvas_sheet_in_view(self, self->sheet.paper);
  graphene_rect_t mosaic = app_canvas_sheet_in_view(self, self->sheet.mosaic);
  if (self->viewport.fitted)
    outline(snapshot, (MosaicArea){paper.origin.x, paper.origin.y, paper.size.width, paper.size.height}, 0, 1, 0,
            hairline);
  app_canvas_snapshot_paper(self, snapshot);
  gtk_snapshot_push_clip(snapshot, &mosaic);
  if (!mosaic_fills_view(self, device_scale))
    app_layer_snapshot(self->layers[APP_LAYER_BACKDROP], snapshot, placement, device_scale);
  for (AppLayerId id = APP_LAYER_MOSAIC; id <= APP_LAYER_USES; id++)
    app_layer_snapshot(self->layers[id], snapshot, placement, device_scale);
  if (self->compare)
    snapshot_comparison(self, snapshot, placement, device_scale);
  gtk_snapshot_pop(snapshot);
  snapshot_gone_cells(self, snapshot);
  snapshot_selection(self, snapshot);
  if (app_canvas_focus_result(self))
    snapshot_focus(self, snapshot, mosaic_result_faces(app_canvas_focus_result(self)), placement);
  if (self->drag == APP_DRAG_RECTANGLE)
    snapshot_rectangle(self, snapshot);
}
