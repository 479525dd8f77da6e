/* Keeps a recovery copy up to date with a session's unsaved work, and tells the user if it cannot. */
#pragma once

#include "model/recovery.h"
#include "model/session.h"

#define APP_TYPE_BACKUP (app_backup_get_type())
G_DECLARE_FINAL_TYPE(AppBackup, app_backup, APP, BACKUP, GObject)

AppBackup *app_backup_new(AppSession *session);

/* Copies the session's work in a moment. */
void app_backup_schedule(AppBackup *self, const AppOrigin *origin);
/* There is no unsaved work, or it is given up. */
void app_backup_discard(AppBackup *self);
/* Carries on with a copy that a crash left, in place of its own, and takes it. */
void app_backup_adopt(AppBackup *self, AppRecovery *recovery);
