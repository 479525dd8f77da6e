#include "base/parallel.h"

#include <stdatomic.h>

typedef struct {
  MosaicTask *task;
  gint64 count;
  MosaicLoopBody body;
  gpointer data;
  _Atomic gint64 next;
} Loop;

typedef struct {
  Loop *loop;
  int number;
  pthread_t thread;
  gint64 failed_at;
  GError *error;
} Worker;

static void *work(void *data) {
  Worker *worker = data;
  Loop *loop = worker->loop;
  for (gint64 index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
    if (!mosaic_task_continues(loop->task, &worker->error) ||
        !loop->body(index, worker->number, loop->data, &worker->error)) {
      worker->failed_at = index;
      atomic_store(&loop->next, loop->count);
    }
  return NULL;
}

gboolean mosaic_parallel_for(MosaicTask *task, gint64 count, MosaicLoopBody body, gpointer data, GError **error) {
  Loop loop = {task, count, body, data, 0};
  int wanted = (int)CLAMP(count, 1, mosaic_task_threads(task));
  g_autofree Worker *workers = g_new(Worker, wanted);
  for (int i = 0; i < wanted; i++)
    workers[i] = (Worker){.loop = &loop, .number = i, .failed_at = count};

  /* A thread that the system refuses only makes the loop slower. */
  int started = 1;
  while (started < wanted && pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0)
    started++;
  work(&workers[0]);

  Worker *first = &workers[0];
  for (int i = 1; i < started; i++) {
    pthread_join(workers[i].thread, NULL);
    if (workers[i].failed_at < first->failed_at)
      first = &workers[i];
  }
  if (first->error)
    g_propagate_error(error, g_steal_pointer(&first->error));
  for (int i = 0; i < started; i++)
    g_clear_error(&workers[i].error);
  return first->failed_at == count;
}
