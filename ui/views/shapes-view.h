/* How the shape repeats, above a gallery of the built-in ones. */
#pragma once

#include "model/shape-draft.h"

#include <adwaita.h>

#define APP_TYPE_SHAPES_VIEW (app_shapes_view_get_type())
G_DECLARE_FINAL_TYPE(AppShapesView, app_shapes_view, APP, SHAPES_VIEW, AdwBin)

void app_shapes_view_attach(AppShapesView *self, AppShapeDraft *draft);
