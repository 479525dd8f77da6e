/* Crops one photo of the session's library by hand. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_CROP_DIALOG (app_crop_dialog_get_type())
G_DECLARE_FINAL_TYPE(AppCropDialog, app_crop_dialog, APP, CROP_DIALOG, AdwWindow)

void app_crop_dialog_show(GtkWindow *parent, AppSession *session, int photo);
