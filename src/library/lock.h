/* Makes the runs that change one file take turns, so that none undoes another's change. */
#pragma once

#include "base/task.h"

typedef struct MosaicLock MosaicLock;

/* Waits for its turn, and fails only if the task is cancelled. A file that is missing or cannot be written is not
 * waited for, nor is one on a file system without locks. */
MosaicLock *mosaic_lock_file(const char *path, MosaicTask *task, GError **error);
void mosaic_lock_release(MosaicLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicLock, mosaic_lock_release)

/* The same without waiting, for a descriptor that is open for writing. FALSE leaves errno set. */
gboolean mosaic_lock_descriptor(int descriptor);
void mosaic_unlock_descriptor(int descriptor);
