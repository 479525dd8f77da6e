/* Loops over all cores. */
#pragma once

#include "base/task.h"

/* `worker` is below the number of threads, and no two calls with the same one overlap: use it to index scratch space.
 */
typedef gboolean (*MosaicLoopBody)(gint64 index, int worker, gpointer data, GError **error);

/* Calls `body` for 0 … count − 1, handing the indices out in order. It stops early when the task is cancelled or a
 * call fails, and reports the failure with the lowest index. Progress is the body's to report. */
gboolean mosaic_parallel_for(MosaicTask *task, gint64 count, MosaicLoopBody body, gpointer data, GError **error);
