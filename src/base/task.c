#include "base/task.h"

#include "platform/memory.h"
#include "platform/process.h"

enum { REPORT_INTERVAL = G_USEC_PER_SEC / 30 };

int mosaic_task_threads(const MosaicTask *task) {
  /* Each has a stack and scratch space of its own, and most of the memory must be left for what they share. */
  enum { BYTES_A_THREAD = 64 << 20 };
  guint64 wanted = task && task->threads > 0 ? task->threads : mosaic_core_count();
  return (int)CLAMP(mosaic_memory_limit() / BYTES_A_THREAD, 1, wanted);
}

/* Only a GMutex may start as zeroes on every system. ThreadSanitizer cannot see one, and goes by the count of turns. */
static void lock(MosaicTask *task) {
  g_mutex_lock(&task->lock);
  g_atomic_int_inc(&task->turns);
}

static void unlock(MosaicTask *task) {
  g_atomic_int_inc(&task->turns);
  g_mutex_unlock(&task->lock);
}

void mosaic_task_begin(MosaicTask *task, const char *stage, gint64 total) {
  if (!task || !task->progress)
    return;
  lock(task);
  task->stage = stage;
  task->done = 0;
  task->total = total;
  task->reported_at = g_get_monotonic_time();
  task->progress(stage, 0, total, task->data);
  unlock(task);
}

void mosaic_task_advance(MosaicTask *task, gint64 amount) {
  if (!task || !task->progress)
    return;
  gint64 now = g_get_monotonic_time();
  lock(task);
  task->done += amount;
  if (task->stage && (task->done == task->total || now - task->reported_at >= REPORT_INTERVAL)) {
    task->reported_at = now;
    task->progress(task->stage, task->done, task->total, task->data);
  }
  unlock(task);
}

gboolean mosaic_task_continues(MosaicTask *task, GError **error) {
  return !task || !g_cancellable_set_error_if_cancelled(task->cancellable, error);
}

void mosaic_task_notify(MosaicTask *task, MosaicNotice kind, const char *format, ...) {
  if (!task || !task->notice)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  lock(task);
  task->notice(kind, message, task->data);
  unlock(task);
}

char *mosaic_task_word_error(const MosaicTask *task, const GError *error) {
  return task && task->word_error ? task->word_error(error) : g_strdup(error->message);
}
