/* Work that runs beside the caller's own. The first failure, on any side, stops all of it. */
#pragma once

#include "base/task.h"

typedef gboolean (*MosaicWorkBody)(gpointer data, MosaicTask *task, GError **error);

typedef struct MosaicWorkGroup MosaicWorkGroup;

typedef struct {
  MosaicWorkGroup *group;
  MosaicWorkBody body;
  gpointer data;
  pthread_t thread;
  gboolean running, failed;
} MosaicSideWork;

struct MosaicWorkGroup {
  MosaicTask task; /* for the caller's own work; side work reports nothing */

  /*< private >*/
  GCancellable *outer;
  gulong link;
  GError *_Atomic error;
};

void mosaic_work_group_begin(MosaicWorkGroup *group, MosaicTask *task);

/* With a task of one thread, the work is run here and now. */
void mosaic_work_group_start(MosaicWorkGroup *group, MosaicSideWork *work, MosaicWorkBody body, gpointer data);

/* Whether it succeeded. Work that is all zeros was never started, and counts as done. */
gboolean mosaic_side_work_wait(MosaicSideWork *work);

/* Runs a body on the calling thread, with the group's task. */
gboolean mosaic_work_group_run(MosaicWorkGroup *group, MosaicWorkBody body, gpointer data);

/* All side work must have been waited for. It reports the first failure. */
gboolean mosaic_work_group_end(MosaicWorkGroup *group, GError **error);
