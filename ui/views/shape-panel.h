/* The sidebar that edits the shape. */
#pragma once

#include "model/shape-draft.h"

#include <adwaita.h>

#define APP_TYPE_SHAPE_PANEL (app_shape_panel_get_type())
G_DECLARE_FINAL_TYPE(AppShapePanel, app_shape_panel, APP, SHAPE_PANEL, AdwBin)

void app_shape_panel_attach(AppShapePanel *self, AppShapeDraft *draft);
