/* Work that runs beside the caller's own. The first failure, on any side, stops all of it. */
#pragma once

#include "base/task.h"

typedef gboolean (*MosaicErrandBody)(gpointer data, MosaicTask *task, GError **error);

typedef struct MosaicCrew MosaicCrew;

typedef struct {
  MosaicCrew *crew;
  MosaicErrandBody body;
  gpointer data;
  pthread_t thread;
  gboolean running, failed;
} MosaicErrand;

struct MosaicCrew {
  MosaicTask task; /* for the caller's own work; errands report nothing */

  /*< private >*/
  GCancellable *outer;
  gulong link;
  GError *_Atomic error;
};

void mosaic_crew_begin(MosaicCrew *crew, MosaicTask *task);

/* With a task of one thread, the errand is run here and now. */
void mosaic_crew_send(MosaicCrew *crew, MosaicErrand *errand, MosaicErrandBody body, gpointer data);

/* Whether it succeeded. An errand that is all zeros was never sent, and counts as done. */
gboolean mosaic_errand_wait(MosaicErrand *errand);

/* Runs a body on the calling thread, with the crew's task. */
gboolean mosaic_crew_run(MosaicCrew *crew, MosaicErrandBody body, gpointer data);

/* Every errand must have been waited for. It reports the first failure. */
gboolean mosaic_crew_end(MosaicCrew *crew, GError **error);
