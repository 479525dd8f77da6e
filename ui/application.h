/* The app: its windows, its "app.*" actions and all keyboard shortcuts. */
#pragma once

#include <adwaita.h>

/* The preferences must be open. */
GtkApplication *app_application_new(void);
