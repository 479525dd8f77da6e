/* What shows until there is a mosaic. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_START_PAGE (app_start_page_get_type())
G_DECLARE_FINAL_TYPE(AppStartPage, app_start_page, APP, START_PAGE, AdwBin)

void app_start_page_attach(AppStartPage *self, AppSession *session);
