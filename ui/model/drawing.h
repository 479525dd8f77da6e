/* Small pictures, drawn on worker threads and handed to the main loop as textures. */
#pragma once

#include "mosaic.h"

#include <gdk/gdk.h>

typedef MosaicPicture *(*AppDrawFunc)(gpointer request, MosaicTask *task, GError **error);

/* Requests start in order, as many at once as there are cores. `owner` lives until `callback` has run. */
void app_draw_async(gpointer owner, AppDrawFunc draw, gpointer request, GDestroyNotify free_request,
                    GCancellable *cancellable, GAsyncReadyCallback callback);
GdkTexture *app_draw_finish(GAsyncResult *result, GError **error);
gpointer app_draw_request(GAsyncResult *result);

/* From any thread. */
GdkTexture *app_texture_new(const MosaicPicture *picture);

/* From a setting's 0xRRGGBBAA. */
GdkRGBA app_colour_of(guint32 packed);

/* Cancels and releases a cancellable, which may be NULL. */
void app_cancel(GCancellable **cancellable);
