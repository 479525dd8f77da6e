/* One long operation of the engine, run on a thread of its own. On the main loop it emits "notice" with a
 * message and whether it is a warning, and "finished". */
#pragma once

#include "mosaic.h"

#define APP_TYPE_JOB (app_job_get_type())
G_DECLARE_FINAL_TYPE(AppJob, app_job, APP, JOB, GObject)

typedef struct {
  /* On the job's thread. Results go in `work`. */
  gboolean (*run)(gpointer work, MosaicTask *task, GError **error);
  /* On the main loop, also after cancelling. `error` is NULL if the work is done. */
  void (*finish)(gpointer owner, gpointer work, const GError *error);
  /* Releases what `work` holds. */
  GDestroyNotify clear;
  gsize size;
  gboolean writes;     /* it makes a file that the user has asked for */
  gboolean is_routine; /* it runs at every change, and shows its own progress on the canvas */
  gboolean counts;     /* its progress is in things that the user can count, such as photos */
} AppJobKind;

/* It takes a copy of `work`, and a reference to the object `owner`. The job frees itself once it has finished. */
AppJob *app_job_start(const AppJobKind *kind, gpointer owner, gconstpointer work, int threads);
void app_job_cancel(AppJob *self);
gboolean app_job_is_finished(AppJob *self);
const AppJobKind *app_job_kind(AppJob *self);

/* What it is doing, or NULL if it has not said. */
const char *app_job_stage(AppJob *self);
/* 0–1, or negative if it is not known. */
double app_job_fraction(AppJob *self);

/* Translated: how far it has come, and how long the rest should take. It may be empty. */
char *app_job_describe_progress(AppJob *self);

/* Runs the main loop until every job has finished, so that quitting cuts no write short. */
void app_jobs_drain(void);

static inline gboolean app_error_is_cancel(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
