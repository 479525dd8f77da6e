#include "widgets/tiling.h"

#include "model/drawing.h"

#define CELLS_DOWN 4.5

typedef struct {
  MosaicShape *shape;
  int width, height;
} Order;

struct _AppTiling {
  GtkWidget parent;
  Order wanted;
  gboolean drawing, outdated;
  GdkTexture *texture;
};

G_DEFINE_FINAL_TYPE(AppTiling, app_tiling, GTK_TYPE_WIDGET)

static MosaicPicture *draw_order(gpointer data, MosaicTask *task, GError **error) {
  const Order *order = data;
  return mosaic_shape_preview(order->shape, order->width, order->height, MIN(order->width, order->height) / CELLS_DOWN);
}

static void free_order(gpointer order) {
  mosaic_shape_unref(((Order *)order)->shape);
  g_free(order);
}

static void catch_up(AppTiling *self);

static void on_drawn(GObject *source, GAsyncResult *result, gpointer unused) {
  AppTiling *self = APP_TILING(source);
  g_clear_object(&self->texture);
  self->texture = app_draw_finish(result, NULL);
  self->drawing = FALSE;
  catch_up(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* One drawing at a time, so that a held key piles up no work. */
static void catch_up(AppTiling *self) {
  if (self->drawing || !self->outdated || !self->wanted.shape || MIN(self->wanted.width, self->wanted.height) <= 0 ||
      !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->drawing = TRUE;
  self->outdated = FALSE;
  mosaic_shape_ref(self->wanted.shape);
  app_draw_async(self, draw_order, g_memdup2(&self->wanted, sizeof(Order)), free_order, NULL, on_drawn);
}

void app_tiling_show(AppTiling *self, MosaicShape *shape) {
  if (shape == self->wanted.shape)
    return;
  g_clear_pointer(&self->wanted.shape, mosaic_shape_unref);
  self->wanted.shape = mosaic_shape_ref(shape);
  self->outdated = TRUE;
  catch_up(self);
}

static void app_tiling_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  AppTiling *self = APP_TILING(widget);
  int scale = gtk_widget_get_scale_factor(widget);
  self->outdated |= width * scale != self->wanted.width || height * scale != self->wanted.height;
  self->wanted.width = width * scale;
  self->wanted.height = height * scale;
  catch_up(self);
}

static void app_tiling_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  if (APP_TILING(widget)->texture)
    gtk_snapshot_append_texture(snapshot, APP_TILING(widget)->texture, &bounds);
}

static void app_tiling_finalize(GObject *object) {
  g_clear_pointer(&APP_TILING(object)->wanted.shape, mosaic_shape_unref);
  g_clear_object(&APP_TILING(object)->texture);
  G_OBJECT_CLASS(app_tiling_parent_class)->finalize(object);
}

static void app_tiling_class_init(AppTilingClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_tiling_finalize;
  GTK_WIDGET_CLASS(class)->size_allocate = app_tiling_size_allocate;
  GTK_WIDGET_CLASS(class)->snapshot = app_tiling_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void app_tiling_init(AppTiling *self) {
  g_signal_connect(self, "map", G_CALLBACK(catch_up), NULL);
}
