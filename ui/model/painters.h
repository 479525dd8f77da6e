/* What the canvas's layers show. Each is an AppPainter. */
#pragma once

#include "model/layer.h"

#define APP_PAINTER(name)                                                                                              \
  MosaicPicture *name(const AppSubject *subject, int width, int height, MosaicRect region, MosaicTask *task,           \
                      GError **error)

APP_PAINTER(app_paint_mosaic);
APP_PAINTER(app_paint_main_picture);
APP_PAINTER(app_paint_grid);
/* A dark veil, with a ringed hole at each use of the subject's photo. */
APP_PAINTER(app_paint_uses);
