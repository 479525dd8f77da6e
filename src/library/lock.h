/* Makes the runs that change one file take turns, so that none undoes another's change. */
#pragma once

#include "base/task.h"

typedef struct MosaicLock MosaicLock;

/* Waits for its turn, and fails only if the task is cancelled. A file that is missing, or on a file system without
 * locks, is not waited for. */
MosaicLock *mosaic_lock_file(const char *path, MosaicTask *task, GError **error);
void mosaic_lock_release(MosaicLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicLock, mosaic_lock_release)
