#include "model/layer.h"

#include "model/drawing.h"

#include <math.h>

enum { PATCH_SIDE = 256, KEPT_MARGIN = 2 * PATCH_SIDE };

typedef struct {
  MosaicRect region;
  GdkTexture *texture; /* NULL if it has not been drawn, or could not be */
  guint edition;       /* of the subject that it shows; 0: none */
  gboolean busy;
} Patch;

/* The patches of one size. */
typedef struct {
  int width, height;
  GArray *patches;
} Sheet;

struct _AppLayer {
  GObject parent;
  AppPainter painter;
  gboolean translucent;
  AppSubject subject;
  guint edition;
  MosaicRect wanted;
  Sheet sheet, stand_in;
  GCancellable *cancellable; /* of the patches ordered for `sheet` */
  int ordered;
};

G_DEFINE_FINAL_TYPE(AppLayer, app_layer, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  AppPainter painter;
  AppSubject subject;
  guint edition;
  int width, height;
  MosaicRect region;
} Order;

static void clear_patch(gpointer patch) {
  g_clear_object(&((Patch *)patch)->texture);
}

static Patch *patch_at(const Sheet *sheet, guint index) {
  return &g_array_index(sheet->patches, Patch, index);
}

static Patch *find_patch(const Sheet *sheet, int x, int y) {
  for (guint i = 0; i < sheet->patches->len; i++)
    if (patch_at(sheet, i)->region.x == x && patch_at(sheet, i)->region.y == y)
      return patch_at(sheet, i);
  return NULL;
}

static gboolean lies_within(MosaicRect patch, MosaicRect region, int margin) {
  return patch.x < region.x + region.width + margin && patch.x + patch.width > region.x - margin &&
         patch.y < region.y + region.height + margin && patch.y + patch.height > region.y - margin;
}

static gboolean all_wanted_reach(AppLayer *self, guint edition) {
  for (guint i = 0; i < self->sheet.patches->len; i++) {
    const Patch *patch = patch_at(&self->sheet, i);
    if (patch->edition < edition && lies_within(patch->region, self->wanted, 0))
      return FALSE;
  }
  return self->sheet.patches->len > 0;
}

gboolean app_layer_is_covered(AppLayer *self) {
  return all_wanted_reach(self, 1);
}

gboolean app_layer_is_current(AppLayer *self) {
  return all_wanted_reach(self, self->edition);
}

/* The oldest first, so that a stream of changes starves no part of the view; then from the middle outwards. */
static Patch *most_needed(AppLayer *self) {
  Patch *best = NULL;
  double least = INFINITY;
  for (guint i = 0; i < self->sheet.patches->len; i++) {
    Patch *patch = patch_at(&self->sheet, i);
    if (patch->busy || patch->edition == self->edition || !lies_within(patch->region, self->wanted, 0))
      continue;
    double distance = hypot(patch->region.x - self->wanted.x + (PATCH_SIDE - self->wanted.width) / 2.0,
                            patch->region.y - self->wanted.y + (PATCH_SIDE - self->wanted.height) / 2.0);
    if (!best || patch->edition < best->edition || (patch->edition == best->edition && distance < least)) {
      best = patch;
      least = distance;
    }
  }
  return best;
}

static MosaicPicture *draw_order(gpointer data, MosaicTask *task, GError **error) {
  Order *order = data;
  return order->painter(&order->subject, order->width, order->height, order->region, task, error);
}

static AppSubject ref_subject(AppSubject subject) {
  return (AppSubject){subject.result ? mosaic_result_ref(subject.result) : NULL, subject.photo,
                      subject.proof ? mosaic_profile_ref(subject.proof) : NULL};
}

static void clear_subject(AppSubject *subject) {
  g_clear_pointer(&subject->result, mosaic_result_unref);
  g_clear_pointer(&subject->proof, mosaic_profile_unref);
}

static void free_order(gpointer order) {
  clear_subject(&((Order *)order)->subject);
  g_free(order);
}

static void order_patches(AppLayer *self);

static void on_drawn(GObject *source, GAsyncResult *result, gpointer unused) {
  AppLayer *self = APP_LAYER(source);
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkTexture) texture = app_draw_finish(result, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  const Order *order = app_draw_request(result);
  Patch *patch = find_patch(&self->sheet, order->region.x, order->region.y);
  g_set_object(&patch->texture, texture);
  patch->edition = order->edition;
  patch->busy = FALSE;
  self->ordered--;
  if (app_layer_is_covered(self))
    g_array_set_size(self->stand_in.patches, 0);
  order_patches(self);
  g_signal_emit(self, changed_signal, 0, error ? error->message : NULL);
}

static void order_patches(AppLayer *self) {
  /* Twice the cores keeps them busy while the main loop paints. */
  int most = 2 * mosaic_task_threads(NULL);
  for (Patch *patch; self->subject.result && self->ordered < most && (patch = most_needed(self));) {
    Order order = {self->painter,     ref_subject(self->subject), self->edition,
                   self->sheet.width, self->sheet.height,         patch->region};
    patch->busy = TRUE;
    self->ordered++;
    if (!self->cancellable)
      self->cancellable = g_cancellable_new();
    app_draw_async(self, draw_order, g_memdup2(&order, sizeof order), free_order, self->cancellable, on_drawn);
  }
}

static void start_sheet(AppLayer *self, int width, int height) {
  app_cancel(&self->cancellable);
  self->ordered = 0;
  if (self->stand_in.patches->len == 0) {
    Sheet spare = self->stand_in;
    self->stand_in = self->sheet;
    self->sheet = spare;
  }
  g_array_set_size(self->sheet.patches, 0);
  self->sheet.width = width;
  self->sheet.height = height;
}

void app_layer_set_subject(AppLayer *self, AppSubject subject) {
  if (subject.result == self->subject.result && subject.photo == self->subject.photo &&
      subject.proof == self->subject.proof)
    return;
  clear_subject(&self->subject);
  self->subject = ref_subject(subject);
  self->edition++;
  if (subject.result) {
    order_patches(self);
  } else {
    start_sheet(self, 0, 0);
    g_array_set_size(self->stand_in.patches, 0);
  }
}

AppSubject app_layer_subject(AppLayer *self) {
  return self->subject;
}

void app_layer_request(AppLayer *self, AppRaster raster) {
  if (!self->subject.result)
    return;
  if (raster.width != self->sheet.width || raster.height != self->sheet.height)
    start_sheet(self, raster.width, raster.height);
  MosaicRect wanted = self->wanted = raster.region;
  for (guint i = self->sheet.patches->len; i-- > 0;)
    if (!patch_at(&self->sheet, i)->busy && !lies_within(patch_at(&self->sheet, i)->region, wanted, KEPT_MARGIN))
      g_array_remove_index_fast(self->sheet.patches, i);
  for (int y = wanted.y / PATCH_SIDE * PATCH_SIDE; y < wanted.y + wanted.height; y += PATCH_SIDE)
    for (int x = wanted.x / PATCH_SIDE * PATCH_SIDE; x < wanted.x + wanted.width; x += PATCH_SIDE) {
      Patch patch = {.region = {x, y, MIN(PATCH_SIDE, raster.width - x), MIN(PATCH_SIDE, raster.height - y)}};
      if (!find_patch(&self->sheet, x, y))
        g_array_append_val(self->sheet.patches, patch);
    }
  order_patches(self);
}

/* Edges fall on device pixels, or scaled patches would show seams. */
static double edge(double origin, double length, int position, int size, int device_scale) {
  return round((origin + length * position / size) * device_scale) / device_scale;
}

static void snapshot_sheet(const Sheet *sheet, GtkSnapshot *snapshot, MosaicArea placement, int device_scale) {
  for (guint i = 0; i < sheet->patches->len; i++) {
    const Patch *patch = patch_at(sheet, i);
    MosaicRect region = patch->region;
    double left = edge(placement.x, placement.width, region.x, sheet->width, device_scale);
    double right = edge(placement.x, placement.width, region.x + region.width, sheet->width, device_scale);
    double top = edge(placement.y, placement.height, region.y, sheet->height, device_scale);
    double bottom = edge(placement.y, placement.height, region.y + region.height, sheet->height, device_scale);
    if (patch->texture && right > left && bottom > top)
      gtk_snapshot_append_texture(snapshot, patch->texture, &GRAPHENE_RECT_INIT(left, top, right - left, bottom - top));
  }
}

void app_layer_snapshot(AppLayer *self, GtkSnapshot *snapshot, MosaicArea placement, int device_scale) {
  snapshot_sheet(&self->stand_in, snapshot, placement, device_scale);
  if (!self->translucent || self->stand_in.patches->len == 0)
    snapshot_sheet(&self->sheet, snapshot, placement, device_scale);
}

static void app_layer_finalize(GObject *object) {
  AppLayer *self = APP_LAYER(object);
  app_layer_set_subject(self, (AppSubject){0});
  g_array_unref(self->sheet.patches);
  g_array_unref(self->stand_in.patches);
  G_OBJECT_CLASS(app_layer_parent_class)->finalize(object);
}

static void app_layer_class_init(AppLayerClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_layer_finalize;
  /* With the reason why the patch could not be drawn, or NULL. */
  changed_signal =
      g_signal_new("changed", APP_TYPE_LAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static GArray *new_patches(void) {
  GArray *patches = g_array_new(FALSE, FALSE, sizeof(Patch));
  g_array_set_clear_func(patches, clear_patch);
  return patches;
}

static void app_layer_init(AppLayer *self) {
  self->sheet.patches = new_patches();
  self->stand_in.patches = new_patches();
}

AppLayer *app_layer_new(AppPainter painter, gboolean translucent) {
  AppLayer *self = g_object_new(APP_TYPE_LAYER, NULL);
  self->painter = painter;
  self->translucent = translucent;
  return self;
}
