#include "pipeline/crew.h"

#include <stdatomic.h>

static void pass_on_cancelling(GCancellable *outer, gpointer inner) {
  g_cancellable_cancel(inner);
}

void mosaic_crew_begin(MosaicCrew *crew, MosaicTask *task) {
  *crew = (MosaicCrew){.task = {.threads = mosaic_task_threads(task), .cancellable = g_cancellable_new()}};
  if (!task)
    return;
  crew->task.progress = task->progress;
  crew->task.notice = task->notice;
  crew->task.data = task->data;
  crew->outer = task->cancellable;
  if (crew->outer)
    crew->link = g_cancellable_connect(crew->outer, G_CALLBACK(pass_on_cancelling), crew->task.cancellable, NULL);
}

static gboolean run_body(MosaicCrew *crew, MosaicErrandBody body, gpointer data, MosaicTask *task) {
  GError *error = NULL, *none = NULL;
  if (mosaic_task_continues(task, &error) && body(data, task, &error))
    return TRUE;
  if (!atomic_compare_exchange_strong(&crew->error, &none, error))
    g_clear_error(&error);
  g_cancellable_cancel(crew->task.cancellable);
  return FALSE;
}

static void *run_errand(void *data) {
  MosaicErrand *errand = data;
  MosaicTask silent = {.threads = errand->crew->task.threads, .cancellable = errand->crew->task.cancellable};
  errand->failed = !run_body(errand->crew, errand->body, errand->data, &silent);
  return NULL;
}

void mosaic_crew_send(MosaicCrew *crew, MosaicErrand *errand, MosaicErrandBody body, gpointer data) {
  *errand = (MosaicErrand){.crew = crew, .body = body, .data = data};
  errand->running = crew->task.threads > 1 && pthread_create(&errand->thread, NULL, run_errand, errand) == 0;
  if (!errand->running)
    run_errand(errand);
}

gboolean mosaic_errand_wait(MosaicErrand *errand) {
  if (errand->running)
    pthread_join(errand->thread, NULL);
  errand->running = FALSE;
  return !errand->failed;
}

gboolean mosaic_crew_run(MosaicCrew *crew, MosaicErrandBody body, gpointer data) {
  return run_body(crew, body, data, &crew->task);
}

gboolean mosaic_crew_end(MosaicCrew *crew, GError **error) {
  g_cancellable_disconnect(crew->outer, crew->link);
  g_object_unref(crew->task.cancellable);
  GError *failure = crew->error;
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}
