#include "model/job.h"
#include "model/wording.h"
#include "mosaic/system.h"

struct _AppJob {
  GObject parent;
  const AppJobKind *kind;
  GObject *owner;
  gpointer work;
  MosaicTask task;
  GError *error;
  const char *stage;
  gint64 done, total, stage_began;
};

G_DEFINE_FINAL_TYPE(AppJob, app_job, G_TYPE_OBJECT)

static guint notice_signal, finished_signal;
static int running_jobs;

/* Word from the job's thread. It arrives in order, so always before the end. */
typedef struct {
  AppJob *job;
  const char *stage;
  gint64 done, total;
  char *notice;
  gboolean warning;
} Report;

static gboolean deliver(gpointer data) {
  Report *report = data;
  if (report->notice) {
    g_signal_emit(report->job, notice_signal, 0, report->notice, report->warning);
  } else {
    report->job->stage = report->stage;
    report->job->done = report->done;
    report->job->total = report->total;
    if (report->done == 0)
      report->job->stage_began = g_get_monotonic_time();
  }
  g_free(report->notice);
  return G_SOURCE_REMOVE;
}

static void send_report(Report report) {
  g_idle_add_full(G_PRIORITY_DEFAULT, deliver, g_memdup2(&report, sizeof report), g_free);
}

static void on_progress(const char *stage, gint64 done, gint64 total, gpointer job) {
  send_report((Report){.job = job, .stage = stage, .done = done, .total = total});
}

static void on_notice(MosaicNotice kind, const char *message, gpointer job) {
  send_report((Report){.job = job, .notice = g_strdup(message), .warning = kind == MOSAIC_NOTICE_WARNING});
}

static gboolean finish(gpointer data) {
  g_autoptr(AppJob) self = data;
  g_signal_emit(self, finished_signal, 0);
  self->kind->finish(self->owner, self->work, self->error);
  self->kind->clear(self->work);
  g_clear_object(&self->owner);
  running_jobs--;
  return G_SOURCE_REMOVE;
}

static gpointer run(gpointer data) {
  AppJob *self = data;
  mosaic_thread_give_way();
  self->kind->run(self->work, &self->task, &self->error);
  g_idle_add_full(G_PRIORITY_DEFAULT, finish, self, NULL);
  return NULL;
}

AppJob *app_job_start(const AppJobKind *kind, gpointer owner, gconstpointer work, int threads) {
  AppJob *self = g_object_new(APP_TYPE_JOB, NULL);
  self->kind = kind;
  self->owner = g_object_ref(owner);
  self->work = g_memdup2(work, kind->size);
  self->task.threads = threads;
  running_jobs++;
  g_thread_unref(g_thread_new("job", run, self));
  return self;
}

void app_job_cancel(AppJob *self) {
  g_cancellable_cancel(self->task.cancellable);
}

gboolean app_job_is_finished(AppJob *self) {
  return self->owner == NULL;
}

const AppJobKind *app_job_kind(AppJob *self) {
  return self->kind;
}

const char *app_job_stage(AppJob *self) {
  return self->stage;
}

double app_job_fraction(AppJob *self) {
  return self->total > 0 ? (double)self->done / self->total : -1;
}

/* Rounded, so that it does not flicker. */
static char *describe_time_left(double seconds) {
  if (seconds >= 90) {
    int minutes = (int)MIN(seconds / 60 + 0.5, G_MAXINT);
    return g_strdup_printf(NGETTEXT("about %d minute left", "about %d minutes left", minutes), minutes);
  }
  int rounded = 5 * ((int)seconds / 5 + 1);
  return g_strdup_printf(NGETTEXT("about %d second left", "about %d seconds left", rounded), rounded);
}

char *app_job_describe_progress(AppJob *self) {
  const double seconds_to_judge = 2;
  GString *text = g_string_new(NULL);
  if (self->kind->counts && self->total > 0)
    /* Translators: progress, as in "120 of 3,000". */
    g_string_append_printf(text, _("%'d of %'d"), (int)self->done, (int)self->total);
  double elapsed = mosaic_seconds_since(self->stage_began), fraction = app_job_fraction(self);
  if (elapsed >= seconds_to_judge && fraction > 0 && fraction < 1) {
    g_autofree char *left = describe_time_left(elapsed * (1 - fraction) / fraction);
    g_string_append_printf(text, "%s%s", text->len ? " · " : "", left);
  }
  return g_string_free(text, FALSE);
}

void app_jobs_drain(void) {
  while (running_jobs > 0)
    g_main_context_iteration(NULL, TRUE);
}

static void app_job_finalize(GObject *object) {
  AppJob *self = APP_JOB(object);
  g_object_unref(self->task.cancellable);
  g_clear_error(&self->error);
  g_free(self->work);
  G_OBJECT_CLASS(app_job_parent_class)->finalize(object);
}

static void app_job_class_init(AppJobClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_job_finalize;
  finished_signal = g_signal_new("finished", APP_TYPE_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  notice_signal = g_signal_new("notice", APP_TYPE_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                               G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void app_job_init(AppJob *self) {
  self->task = (MosaicTask){.cancellable = g_cancellable_new(),
                            .progress = on_progress,
                            .notice = on_notice,
                            .word_error = app_error_text,
                            .data = self};
}
