/* The rows that choose the print size: a list of the usual ones, a field for any other, and which way up it is. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

enum { APP_PAPER_ROW_COUNT = 3 };

/* Adds them to the group, and stores them in `added`. They follow the session by themselves. */
void app_paper_rows_add(AdwPreferencesGroup *group, AppSession *session, GtkWidget *added[APP_PAPER_ROW_COUNT]);
