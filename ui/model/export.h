/* Writes a session's mosaic out, in any format that the command line has. */
#pragma once

#include "model/session.h"

typedef struct {
  const char *suffix;
  const char *label;       /* untranslated */
  gboolean is_report;      /* it lists facts, and has no size */
  const char *long_suffix; /* or NULL */
  MosaicExportKind kind;
} AppFormat;

/* It ends in one with no suffix. */
const AppFormat *app_formats(void);
/* The first with its suffix; NULL if there is none. */
const AppFormat *app_format_of(const char *path);

/* What an export of the shown result will make, as text. What does not apply is NULL. */
typedef struct {
  char *pixels, *print, *tile, *file;
  char *cut; /* what a print of other proportions leaves out; NULL if nothing */
} AppForecast;

/* `name` is the file's, with a format's suffix, as a refusal should call it. */
gboolean app_export_forecast(AppSession *session, const char *name, MosaicExportKind kind, AppForecast *forecast,
                             GError **error);
void app_forecast_clear(AppForecast *forecast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AppForecast, app_forecast_clear)

/* The output's width, or a tile's, however the size is given. It needs a result. */
double app_export_size(AppSession *session, MosaicSettingId measure);

/* Which of the three settings gives the output's size. Changing it needs a result, and starts from a sensible size. */
MosaicSettingId app_export_measure(AppSession *session);

/* `path` has a format's suffix. It waits for the mosaic. The session emits "exported" when the file is there.
 * It has the output settings of `draft`. They become the session's, but for the size if the session has paper:
 * a wallpaper must not change the poster. */
void app_export(AppSession *session, const char *path, MosaicExportKind kind, AppSession *draft);
