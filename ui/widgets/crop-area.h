/* A whole photo, with a square on it that is moved by dragging or by the arrow keys. "size" is the square's. */
#pragma once

#include "mosaic.h"

#include <adwaita.h>

#define APP_TYPE_CROP_AREA (app_crop_area_get_type())
G_DECLARE_FINAL_TYPE(AppCropArea, app_crop_area, APP, CROP_AREA, GtkWidget)

void app_crop_area_show(AppCropArea *self, MosaicLibrary *library, int photo);
MosaicArea app_crop_area_get(AppCropArea *self);
