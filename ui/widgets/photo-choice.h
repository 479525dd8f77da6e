/* The library panel's controls for leaving photos out by folder, year, rating, size and kind. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_PHOTO_CHOICE (app_photo_choice_get_type())
G_DECLARE_FINAL_TYPE(AppPhotoChoice, app_photo_choice, APP, PHOTO_CHOICE, AdwBin)

void app_photo_choice_attach(AppPhotoChoice *self, AppSession *session);
