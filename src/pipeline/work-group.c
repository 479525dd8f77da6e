#include "pipeline/work-group.h"

#include <stdatomic.h>

static void pass_on_cancelling(GCancellable *outer, gpointer inner) {
  g_cancellable_cancel(inner);
}

void mosaic_work_group_begin(MosaicWorkGroup *group, MosaicTask *task) {
  *group = (MosaicWorkGroup){.task = {.threads = mosaic_task_threads(task), .cancellable = g_cancellable_new()}};
  if (!task)
    return;
  group->task.progress = task->progress;
  group->task.notice = task->notice;
  group->task.data = task->data;
  group->outer = task->cancellable;
  if (group->outer)
    group->link = g_cancellable_connect(group->outer, G_CALLBACK(pass_on_cancelling), group->task.cancellable, NULL);
}

static gboolean run_body(MosaicWorkGroup *group, MosaicWorkBody body, gpointer data, MosaicTask *task) {
  GError *error = NULL, *none = NULL;
  if (mosaic_task_continues(task, &error) && body(data, task, &error))
    return TRUE;
  if (!atomic_compare_exchange_strong(&group->error, &none, error))
    g_clear_error(&error);
  g_cancellable_cancel(group->task.cancellable);
  return FALSE;
}

static void *run_side_work(void *data) {
  MosaicSideWork *work = data;
  MosaicTask silent = {.threads = work->group->task.threads, .cancellable = work->group->task.cancellable};
  work->failed = !run_body(work->group, work->body, work->data, &silent);
  return NULL;
}

void mosaic_work_group_start(MosaicWorkGroup *group, MosaicSideWork *work, MosaicWorkBody body, gpointer data) {
  *work = (MosaicSideWork){.group = group, .body = body, .data = data};
  work->running = group->task.threads > 1 && pthread_create(&work->thread, NULL, run_side_work, work) == 0;
  if (!work->running)
    run_side_work(work);
}

gboolean mosaic_side_work_wait(MosaicSideWork *work) {
  if (work->running)
    pthread_join(work->thread, NULL);
  work->running = FALSE;
  return !work->failed;
}

gboolean mosaic_work_group_run(MosaicWorkGroup *group, MosaicWorkBody body, gpointer data) {
  return run_body(group, body, data, &group->task);
}

gboolean mosaic_work_group_end(MosaicWorkGroup *group, GError **error) {
  g_cancellable_disconnect(group->outer, group->link);
  g_object_unref(group->task.cancellable);
  GError *failure = group->error;
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}
