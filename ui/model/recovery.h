/* A copy of unsaved work, in a folder of its own under the user's state folder. Its owner holds a lock on the folder,
 * so one that nobody has locked was left by a crash. */
#pragma once

#include "mosaic.h"

typedef struct AppRecovery AppRecovery;

/* It touches no file until it is saved. */
AppRecovery *app_recovery_new(void);
/* Takes over one copy that a crash left, or gives NULL. */
AppRecovery *app_recovery_claim(void);

/* The path of the project that the work belongs to, or NULL. */
const char *app_recovery_project(const AppRecovery *recovery);

gboolean app_recovery_save(AppRecovery *recovery, const MosaicDocument *document, const char *project, MosaicTask *task,
                           GError **error);
/* The document does not depend on the copy's files. */
MosaicDocument *app_recovery_open(AppRecovery *recovery, MosaicTask *task, GError **error);

/* Removes its files. It may be saved again. */
void app_recovery_discard(AppRecovery *recovery);
/* Leaves its files, to be offered back. */
void app_recovery_free(AppRecovery *recovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppRecovery, app_recovery_free)
