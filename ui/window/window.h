/* One project's window. */
#pragma once

#include "model/project.h"

#include <adwaita.h>

#define APP_TYPE_WINDOW (app_window_get_type())
G_DECLARE_FINAL_TYPE(AppWindow, app_window, APP, WINDOW, AdwApplicationWindow)

AppWindow *app_window_new(GtkApplication *application);
AppSession *app_window_session(AppWindow *self);

/* Files that were named or dropped, of any kind. `paths` ends in NULL. */
void app_window_take_files(AppWindow *self, const char *const *paths);
/* Asks whether to carry on from the work that a crash left, and takes `recovery`. */
void app_window_offer_recovery(AppWindow *self, AppRecovery *recovery);
