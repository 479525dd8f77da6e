/* Fills itself with a shape's cells, drawn in the background. */
#pragma once

#include "mosaic.h"

#include <adwaita.h>

#define APP_TYPE_TILING (app_tiling_get_type())
G_DECLARE_FINAL_TYPE(AppTiling, app_tiling, APP, TILING, GtkWidget)

/* The shape has been checked. */
void app_tiling_show(AppTiling *self, MosaicShape *shape);
