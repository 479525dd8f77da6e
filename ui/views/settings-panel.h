/* The sidebar beside the mosaic: the styles, the inputs, the common settings, and the rest under Advanced. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_SETTINGS_PANEL (app_settings_panel_get_type())
G_DECLARE_FINAL_TYPE(AppSettingsPanel, app_settings_panel, APP, SETTINGS_PANEL, AdwBin)

void app_settings_panel_attach(AppSettingsPanel *self, AppSession *session);
