/* Changes to the settings and the cells, each one step of undo. Cells and photos are indices into the shown result. */
#pragma once

#include "model/session.h"
#include "model/viewport.h"

void app_set_number(AppSession *session, MosaicSettingId id, double number);
/* With no text, the setting goes back to its default. */
gboolean app_set_text(AppSession *session, MosaicSettingId id, const char *text, GError **error);
/* The print size, as app_set_text takes it. The mosaic is laid out for it anew, unless the session is a draft: there
 * the mosaic stays, and the border keeps its share of the paper. */
gboolean app_set_paper(AppSession *session, const char *text, GError **error);
void app_export_measure_by(AppSession *session, MosaicSettingId measure);
/* Gives up the saved plan. */
void app_match_again(AppSession *session);
void app_set_shape(AppSession *session, MosaicShape *shape, int gesture);

/* The value to show: the given one, else the one that the pipeline chose, else the default. */
MosaicValue app_setting_value(AppSession *session, MosaicSettingId id);

/* MOSAIC_NO_PHOTO if no cell is selected, or it has none yet. */
int app_selected_photo(AppSession *session);
/* The name of the selected cell's photo, if that is gone; else NULL. */
const char *app_selected_gone_photo(AppSession *session);
int app_count_uses(AppSession *session, int photo);

/* A pinned cell stays pinned. */
void app_swap(AppSession *session, int cell, MosaicPlacement placement);
/* The photo keeps its heads; or its crop, if it is in that cell already. */
void app_pin(AppSession *session, int cell, int photo);
/* Making a cell large, or small again, pins its photo there. */
gboolean app_is_large(AppSession *session, int cell);
void app_set_large(AppSession *session, int cell, gboolean large);

gboolean app_is_pinned(AppSession *session, int cell);
void app_set_pinned(AppSession *session, int cell, gboolean pinned);

/* An excluded photo also leaves the cells in which it was held. */
void app_set_excluded(AppSession *session, MosaicLibrary *library, const int *photos, int count, gboolean excluded);

/* Turns the step's cells between two points of the picture off; or on, if there is none at the first point. */
void app_toggle_cells(AppSession *session, int step, AppPoint from, AppPoint to);
void app_restore_cells(AppSession *session);
