/* What the app remembers between runs. */
#pragma once

#include "mosaic.h"

/* Finds the schema beside the program, as in a build folder, or where it is installed. */
/* The application must exist first. */
gboolean app_preferences_open(GError **error);
GSettings *app_preferences(void);

/* Paths, the latest first. */
GStrv app_recent_projects(void);
void app_remember_project(const char *path);
void app_forget_project(const char *path);
