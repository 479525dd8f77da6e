/* One layer of the canvas, kept as square patches that worker threads draw. Only what is in view is drawn or kept, and
 * an old patch stands in until its successor arrives. It emits "changed" for each. */
#pragma once

#include "model/viewport.h"
#include "mosaic.h"

#include <gtk/gtk.h>

typedef struct {
  MosaicResult *result;
  int photo;            /* for a painter that shows where one is used */
  MosaicProfile *proof; /* for the painter of the mosaic; may be NULL */
} AppSubject;

/* As mosaic_result_draw. */
typedef MosaicPicture *(*AppPainter)(const AppSubject *subject, int width, int height, MosaicRect region,
                                     MosaicTask *task, GError **error);

#define APP_TYPE_LAYER (app_layer_get_type())
G_DECLARE_FINAL_TYPE(AppLayer, app_layer, APP, LAYER, GObject)

/* A translucent layer never shows two sizes at once, as one would shine through the other. */
AppLayer *app_layer_new(AppPainter painter, gboolean translucent);

/* With no result, the layer forgets all that it has drawn. */
void app_layer_set_subject(AppLayer *self, AppSubject subject);
AppSubject app_layer_subject(AppLayer *self);
void app_layer_request(AppLayer *self, AppRaster raster);

/* Whether all of the requested region has patches: of any age, or of the present subject. */
gboolean app_layer_is_covered(AppLayer *self);
gboolean app_layer_is_current(AppLayer *self);

/* `placement` is where the whole picture lies in the view. */
void app_layer_snapshot(AppLayer *self, GtkSnapshot *snapshot, MosaicArea placement, int device_scale);
