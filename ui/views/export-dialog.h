/* Asks for a format and a size, says what they will give, and starts the export. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_EXPORT_DIALOG (app_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(AppExportDialog, app_export_dialog, APP, EXPORT_DIALOG, AdwWindow)

/* The session needs a result. `name` is what the file is called at first. */
void app_export_dialog_show(GtkWindow *parent, AppSession *session, const char *name);
