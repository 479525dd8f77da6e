/* The canvas, with the bars that float over it and the count of photos below it. */
#pragma once

#include "canvas/canvas.h"

#include <adwaita.h>

#define APP_TYPE_MOSAIC_VIEW (app_mosaic_view_get_type())
G_DECLARE_FINAL_TYPE(AppMosaicView, app_mosaic_view, APP, MOSAIC_VIEW, AdwBin)

void app_mosaic_view_attach(AppMosaicView *self, AppSession *session);
AppCanvas *app_mosaic_view_canvas(AppMosaicView *self);
