/* The photos as a grid to search, with the "photos.*" actions for those that are selected. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_LIBRARY_VIEW (app_library_view_get_type())
G_DECLARE_FINAL_TYPE(AppLibraryView, app_library_view, APP, LIBRARY_VIEW, AdwBin)

void app_library_view_attach(AppLibraryView *self, AppSession *session);
void app_library_view_start_search(AppLibraryView *self);
