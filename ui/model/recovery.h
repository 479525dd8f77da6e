/* A copy of unsaved work, in a folder of its own under the user's state folder. Its owner holds a lock on the folder,
 * so one that nobody has locked was left by a crash. */
#pragma once

#include "mosaic.h"

typedef struct AppRecovery AppRecovery;

/* It touches no file until it is saved. */
AppRecovery *app_recovery_new(void);
/* Takes over one copy that a crash left, or gives NULL. */
AppRecovery *app_recovery_claim(void);

/* The file that the work belongs to, as it was when the work began. */
typedef struct {
  char *path; /* or NULL */
  guint32 edition;
} AppOrigin;

/* These are for a copy that was claimed. */
const AppOrigin *app_recovery_origin(const AppRecovery *recovery);
GDateTime *app_recovery_time(const AppRecovery *recovery);
/* Whether the project has been saved since. */
gboolean app_recovery_is_stale(const AppRecovery *recovery);

/* `result` is as for mosaic_project_save. */
gboolean app_recovery_save(AppRecovery *recovery, const MosaicDocument *document, const MosaicResult *result,
                           const AppOrigin *origin, MosaicTask *task, GError **error);
/* The document does not depend on the copy's files. */
MosaicDocument *app_recovery_open(AppRecovery *recovery, MosaicTask *task, GError **error);

/* Removes its files. It may be saved again. */
void app_recovery_discard(AppRecovery *recovery);
/* Leaves its files, to be offered back. */
void app_recovery_free(AppRecovery *recovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AppRecovery, app_recovery_free)
