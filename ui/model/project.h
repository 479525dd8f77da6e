/* A session's file: opening, saving, and knowing whether there is unsaved work, of which it keeps a copy that outlives
 * a crash. It emits "changed" when its path or that knowledge changes, "opened", "saved" with whether saving
 * succeeded, and before that "conflict" if it did not because the file is newer. */
#pragma once

#include "model/recovery.h"
#include "model/session.h"

#define APP_TYPE_PROJECT (app_project_get_type())
G_DECLARE_FINAL_TYPE(AppProject, app_project, APP, PROJECT, GObject)

AppProject *app_project_new(AppSession *session);

/* NULL until it has been opened or saved. */
const char *app_project_path(AppProject *self);
char *app_project_title(AppProject *self);
gboolean app_project_is_modified(AppProject *self);

void app_project_open(AppProject *self, const char *path);
/* Saves the document as it is now. It waits for the mosaic, so that the file has its plan, but only for as long as
 * that is this document's mosaic. */
void app_project_save(AppProject *self, const char *path);
/* The same to its own file, however new that is. */
void app_project_overwrite(AppProject *self);
gboolean app_project_is_saving(AppProject *self);
/* A save waits for the mosaic only a moment longer. */
void app_project_hurry(AppProject *self);
/* Carries on from the work that a crash left, and takes `recovery`. */
void app_project_restore(AppProject *self, AppRecovery *recovery);
/* Gives up unsaved work. */
void app_project_close(AppProject *self);
