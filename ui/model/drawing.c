#include "model/drawing.h"

typedef struct {
  AppDrawFunc draw;
  gpointer request;
  GDestroyNotify free_request;
} Order;

static const guint8 mask_colour[] = {53, 132, 228};

/* GTK would convert any other format on the main thread, and without a GPU at every frame. */
GdkTexture *app_texture_new(const MosaicPicture *picture) {
  gsize count = (gsize)picture->width * picture->height;
  guint32 *pixels = g_new(guint32, count);
  int bands = picture->bands;
  for (gsize i = 0; i < count; i++) {
    const guint8 *pixel = picture->pixels + i * bands, *colour = bands == 1 ? mask_colour : pixel;
    guint32 alpha = bands == 3 ? 255 : pixel[bands - 1], red = colour[0], green = colour[1], blue = colour[2];
    pixels[i] = alpha == 255 ? 255U << 24 | red << 16 | green << 8 | blue
                             : alpha << 24 | red * alpha / 255 << 16 | green * alpha / 255 << 8 | blue * alpha / 255;
  }
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * sizeof *pixels);
  return gdk_memory_texture_new(picture->width, picture->height, GDK_MEMORY_DEFAULT, bytes,
                                picture->width * sizeof *pixels);
}

static void free_order(gpointer data) {
  Order *order = data;
  order->free_request(order->request);
  g_free(order);
}

static gboolean release(gpointer data) {
  g_object_unref(data);
  return G_SOURCE_REMOVE;
}

static void draw_order(gpointer data, gpointer unused) {
  GTask *result = data;
  Order *order = g_task_get_task_data(result);
  MosaicTask task = {.threads = 1, .cancellable = g_task_get_cancellable(result)};
  GError *error = NULL;
  g_autoptr(MosaicPicture) picture =
      mosaic_task_continues(&task, &error) ? order->draw(order->request, &task, &error) : NULL;
  if (picture)
    g_task_return_pointer(result, app_texture_new(picture), g_object_unref);
  else
    g_task_return_error(result, error);
  /* This may be the last reference to a widget, which only the main thread may free. */
  g_idle_add_full(G_PRIORITY_DEFAULT, release, result, NULL);
}

void app_draw_async(gpointer owner, AppDrawFunc draw, gpointer request, GDestroyNotify free_request,
                    GCancellable *cancellable, GAsyncReadyCallback callback) {
  static GThreadPool *pool;
  if (!pool)
    pool = g_thread_pool_new(draw_order, NULL, mosaic_task_threads(NULL), FALSE, NULL);
  GTask *result = g_task_new(owner, cancellable, callback, NULL);
  g_task_set_task_data(result, g_memdup2(&(Order){draw, request, free_request}, sizeof(Order)), free_order);
  g_thread_pool_push(pool, result, NULL);
}

GdkTexture *app_draw_finish(GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}

gpointer app_draw_request(GAsyncResult *result) {
  return ((Order *)g_task_get_task_data(G_TASK(result)))->request;
}

GdkRGBA app_colour_of(guint32 packed) {
  return (GdkRGBA){(packed >> 24) / 255.0f, (packed >> 16 & 255) / 255.0f, (packed >> 8 & 255) / 255.0f,
                   (packed & 255) / 255.0f};
}

void app_cancel(GCancellable **cancellable) {
  g_cancellable_cancel(*cancellable);
  g_clear_object(cancellable);
}
