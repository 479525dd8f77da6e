#include "widgets/crop-area.h"

#include "model/crop-frame.h"
#include "model/drawing.h"

#include <math.h>

#define KEY_STEP 0.02

enum { PROP_SIZE = 1 };
enum { DRAWN_SIDE = 1200, MARGIN = 18 };

struct _AppCropArea {
  GtkWidget parent;
  AppCropFrame frame, before_drag;
  GdkTexture *texture;
};

G_DEFINE_FINAL_TYPE(AppCropArea, app_crop_area, GTK_TYPE_WIDGET)

typedef struct {
  MosaicLibrary *library;
  int photo;
} Order;

static MosaicPicture *draw_photo(gpointer data, MosaicTask *task, GError **error) {
  const Order *order = data;
  const MosaicPhoto *photo = mosaic_library_photo(order->library, order->photo);
  double scale = (double)DRAWN_SIDE / MAX(photo->width, photo->height);
  return mosaic_library_draw(order->library, order->photo, (MosaicArea){0, 0, 1, 1}, ceil(photo->width * scale),
                             ceil(photo->height * scale), task, error);
}

static void free_order(gpointer order) {
  mosaic_library_unref(((Order *)order)->library);
  g_free(order);
}

static void on_drawn(GObject *source, GAsyncResult *result, gpointer unused) {
  APP_CROP_AREA(source)->texture = app_draw_finish(result, NULL);
  gtk_widget_queue_draw(GTK_WIDGET(source));
}

void app_crop_area_show(AppCropArea *self, MosaicLibrary *library, int photo) {
  self->frame = app_crop_frame_of(mosaic_library_photo(library, photo));
  g_object_notify(G_OBJECT(self), "size");
  Order order = {mosaic_library_ref(library), photo};
  app_draw_async(self, draw_photo, g_memdup2(&order, sizeof order), free_order, NULL, on_drawn);
}

MosaicArea app_crop_area_get(AppCropArea *self) {
  return app_crop_frame_area(&self->frame);
}

static graphene_rect_t photo_bounds(AppCropArea *self) {
  double width = gtk_widget_get_width(GTK_WIDGET(self)), height = gtk_widget_get_height(GTK_WIDGET(self));
  double tall = MIN(height - 2 * MARGIN, (width - 2 * MARGIN) / self->frame.aspect), wide = tall * self->frame.aspect;
  return GRAPHENE_RECT_INIT(round((width - wide) / 2), round((height - tall) / 2), round(wide), round(tall));
}

static void append_border(GtkSnapshot *snapshot, graphene_rect_t bounds, const float widths[4], GdkRGBA colour) {
  GskRoundedRect outline;
  gsk_rounded_rect_init_from_rect(&outline, &bounds, 0);
  gtk_snapshot_append_border(snapshot, &outline, widths, (GdkRGBA[]){colour, colour, colour, colour});
}

static void app_crop_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  AppCropArea *self = APP_CROP_AREA(widget);
  graphene_rect_t photo = photo_bounds(self);
  if (self->texture)
    gtk_snapshot_append_texture(snapshot, self->texture, &photo);
  MosaicArea area = app_crop_area_get(self);
  float left = round(area.x * photo.size.width), top = round(area.y * photo.size.height);
  float right = round((1 - area.x - area.width) * photo.size.width);
  float bottom = round((1 - area.y - area.height) * photo.size.height);
  append_border(snapshot, photo, (float[]){top, right, bottom, left}, (GdkRGBA){0, 0, 0, 0.6f});
  graphene_rect_t square = GRAPHENE_RECT_INIT(photo.origin.x + left, photo.origin.y + top,
                                              photo.size.width - left - right, photo.size.height - top - bottom);
  append_border(snapshot, square, (float[]){2, 2, 2, 2}, (GdkRGBA){1, 1, 1, 1});
}

static void on_drag_begin(AppCropArea *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->before_drag = self->frame;
}

static void on_drag_update(AppCropArea *self, double right, double down) {
  graphene_size_t size = photo_bounds(self).size;
  self->frame = self->before_drag;
  app_crop_frame_move(&self->frame, right / MAX(size.width, 1), down / MAX(size.height, 1));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_key(AppCropArea *self, guint key) {
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  app_crop_frame_move(&self->frame, right * KEY_STEP, down * KEY_STEP);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  return right || down;
}

static void app_crop_area_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_double(value, MIN(APP_CROP_AREA(object)->frame.size, 1));
}

static void app_crop_area_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  APP_CROP_AREA(object)->frame.size = g_value_get_double(value);
  gtk_widget_queue_draw(GTK_WIDGET(object));
}

static void app_crop_area_finalize(GObject *object) {
  g_clear_object(&APP_CROP_AREA(object)->texture);
  G_OBJECT_CLASS(app_crop_area_parent_class)->finalize(object);
}

static void app_crop_area_class_init(AppCropAreaClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = app_crop_area_get_property;
  object_class->set_property = app_crop_area_set_property;
  object_class->finalize = app_crop_area_finalize;
  g_object_class_install_property(object_class, PROP_SIZE,
                                  g_param_spec_double("size", NULL, NULL, 0, 1, 1, G_PARAM_READWRITE));
  GTK_WIDGET_CLASS(class)->snapshot = app_crop_area_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "canvas");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void app_crop_area_init(AppCropArea *self) {
  self->frame = (AppCropFrame){.aspect = 1, .size = 1};
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "move");
}
