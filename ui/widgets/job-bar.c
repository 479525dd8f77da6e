#include "widgets/job-bar.h"

#include "widgets/helpers.h"

enum { PATIENCE = 400, ROUTINE_PATIENCE = 4000, UPDATE_INTERVAL = 100 }; /* ms */

struct _AppJobBar {
  AdwBin parent;
  GtkLabel *stage, *details;
  GtkProgressBar *progress;
  AppJob *job;
  guint timer;
};

G_DEFINE_FINAL_TYPE(AppJobBar, app_job_bar, ADW_TYPE_BIN)

typedef struct {
  GtkBox *box;
  AppJob *job;
} Wait;

static gboolean update(gpointer data) {
  AppJobBar *self = data;
  if (app_job_stage(self->job))
    gtk_label_set_label(self->stage, app_job_stage(self->job));
  g_autofree char *details = app_job_describe_progress(self->job);
  gtk_label_set_label(self->details, details);
  gtk_widget_set_visible(GTK_WIDGET(self->details), *details);
  if (app_job_fraction(self->job) < 0)
    gtk_progress_bar_pulse(self->progress);
  else
    gtk_progress_bar_set_fraction(self->progress, app_job_fraction(self->job));
  return G_SOURCE_CONTINUE;
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter) {
  app_job_cancel(APP_JOB_BAR(widget)->job);
  gtk_widget_action_set_enabled(widget, action, FALSE);
}

static void remove_bar(GtkWidget *bar) {
  gtk_box_remove(GTK_BOX(gtk_widget_get_parent(bar)), bar);
}

static void show_bar(gpointer data) {
  const Wait *wait = data;
  if (app_job_is_finished(wait->job) || !gtk_widget_get_root(GTK_WIDGET(wait->box)))
    return;
  AppJobBar *self = g_object_new(APP_TYPE_JOB_BAR, NULL);
  self->job = g_object_ref(wait->job);
  self->timer = g_timeout_add(UPDATE_INTERVAL, update, self);
  g_signal_connect_object(self->job, "finished", G_CALLBACK(remove_bar), self, G_CONNECT_SWAPPED);
  update(self);
  gtk_box_append(wait->box, GTK_WIDGET(self));
}

static void end_wait(gpointer data) {
  Wait *wait = data;
  show_bar(wait);
  g_object_unref(wait->box);
  g_object_unref(wait->job);
  g_free(wait);
}

void app_job_bar_add(GtkBox *box, AppJob *job) {
  Wait wait = {g_object_ref(box), g_object_ref(job)};
  g_timeout_add_once(app_job_kind(job)->is_routine ? ROUTINE_PATIENCE : PATIENCE, end_wait,
                     g_memdup2(&wait, sizeof wait));
}

static void app_job_bar_dispose(GObject *object) {
  AppJobBar *self = APP_JOB_BAR(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->job);
  G_OBJECT_CLASS(app_job_bar_parent_class)->dispose(object);
}

static void app_job_bar_class_init(AppJobBarClass *class) {
  G_OBJECT_CLASS(class)->dispose = app_job_bar_dispose;
  APP_TEMPLATE("widgets/job-bar.ui");
  APP_CHILD(AppJobBar, stage);
  APP_CHILD(AppJobBar, details);
  APP_CHILD(AppJobBar, progress);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "job.cancel", NULL, cancel);
}

static void app_job_bar_init(AppJobBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
