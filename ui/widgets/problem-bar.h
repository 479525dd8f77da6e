/* Says why there is no mosaic or it has empty cells, and offers the ways out. It hides itself while all is well. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

#define APP_TYPE_PROBLEM_BAR (app_problem_bar_get_type())
G_DECLARE_FINAL_TYPE(AppProblemBar, app_problem_bar, APP, PROBLEM_BAR, AdwBin)

void app_problem_bar_attach(AppProblemBar *self, AppSession *session);
