/* What a long operation knows of its caller: how many threads to use, whether to stop, and whom to tell.
 * Every function takes NULL for a task that uses all cores, is never cancelled and tells nobody. */
#pragma once

#include <gio/gio.h>
#include <pthread.h>

typedef enum { MOSAIC_NOTICE_INFO, MOSAIC_NOTICE_WARNING } MosaicNotice;

/* The caller fills in the public fields and zeroes the rest. Callbacks come from any thread, one at a time. */
typedef struct {
  int threads; /* 0: all cores */
  GCancellable *cancellable;
  /* At a stage's start and end, and at most 30 times a second between. `total` is 0 when it is not known. */
  void (*progress)(const char *stage, gint64 done, gint64 total, gpointer data);
  void (*notice)(MosaicNotice kind, const char *message, gpointer data);
  gpointer data;

  /*< private >*/
  pthread_mutex_t lock; /* ThreadSanitizer cannot see a GMutex */
  const char *stage;
  gint64 done, total, reported_at;
} MosaicTask;

/* As many as were asked for, or fewer if memory is short. */
int mosaic_task_threads(const MosaicTask *task);

/* `stage` is translated text that outlives the task. */
void mosaic_task_begin(MosaicTask *task, const char *stage, gint64 total);
void mosaic_task_advance(MosaicTask *task, gint64 amount);

/* FALSE, with G_IO_ERROR_CANCELLED, once the caller has cancelled. */
gboolean mosaic_task_continues(MosaicTask *task, GError **error);

void mosaic_task_notify(MosaicTask *task, MosaicNotice kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* `start` is a time of g_get_monotonic_time. */
static inline double mosaic_seconds_since(gint64 start) {
  return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}
