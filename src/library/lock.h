/* Locks on open files. */
#pragma once

#include "base/task.h"

/* As mosaic_lock_file without waiting, for a descriptor that is open for writing. FALSE leaves errno set. */
gboolean mosaic_lock_descriptor(int descriptor);
void mosaic_unlock_descriptor(int descriptor);
