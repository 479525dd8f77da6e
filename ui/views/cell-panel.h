/* The sidebar for the selected cell: its photo, and the next-best ones. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_CELL_PANEL (app_cell_panel_get_type())
G_DECLARE_FINAL_TYPE(AppCellPanel, app_cell_panel, APP, CELL_PANEL, AdwBin)

void app_cell_panel_attach(AppCellPanel *self, AppSession *session);
