/* The sidebar beside the photos: how they are prepared, and what the library lacks. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_LIBRARY_PANEL (app_library_panel_get_type())
G_DECLARE_FINAL_TYPE(AppLibraryPanel, app_library_panel, APP, LIBRARY_PANEL, AdwBin)

void app_library_panel_attach(AppLibraryPanel *self, AppSession *session);
