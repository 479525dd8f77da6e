#include "model/usage.h"

struct _AppUsage {
  GObject parent;
  AppSession *session;
  MosaicResult *counted; /* whose plan is counted, or being counted */
  gboolean counting;
  char *text;
};

G_DEFINE_FINAL_TYPE(AppUsage, app_usage, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  MosaicResult *result;
  char *text;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  mosaic_result_unref(work->result);
  g_free(work->text);
}

static gboolean count(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->text = mosaic_result_describe_usage(work->result);
  return TRUE;
}

static void set_text(AppUsage *self, const char *text) {
  if (g_strcmp0(text, self->text) == 0)
    return;
  g_free(self->text);
  self->text = g_strdup(text);
  g_signal_emit(self, changed_signal, 0);
}

static gboolean is_counted(AppUsage *self, const MosaicResult *result) {
  return self->counted && mosaic_result_has_same_plan(self->counted, result);
}

static void refresh(AppUsage *self);

static void finish_counting(gpointer owner, gpointer data, const GError *error) {
  AppUsage *self = owner;
  const Work *work = data;
  self->counting = FALSE;
  if (is_counted(self, work->result))
    set_text(self, work->text);
  refresh(self);
}

static void refresh(AppUsage *self) {
  static const AppJobKind kind = {count, finish_counting, clear_work, .size = sizeof(Work)};
  MosaicResult *result = app_session_state(self->session)->result;
  if (!result) {
    g_clear_pointer(&self->counted, mosaic_result_unref);
    set_text(self, NULL);
  } else if (mosaic_result_is_finished(result) && !is_counted(self, result) && !self->counting) {
    g_clear_pointer(&self->counted, mosaic_result_unref);
    self->counted = mosaic_result_ref(result);
    self->counting = TRUE;
    app_job_start(&kind, self, &(Work){.result = mosaic_result_ref(result)}, 1);
  }
}

const char *app_usage_text(AppUsage *self) {
  return self->text;
}

static void app_usage_finalize(GObject *object) {
  AppUsage *self = APP_USAGE(object);
  g_clear_pointer(&self->counted, mosaic_result_unref);
  g_object_unref(self->session);
  g_free(self->text);
  G_OBJECT_CLASS(app_usage_parent_class)->finalize(object);
}

static void app_usage_class_init(AppUsageClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_usage_finalize;
  changed_signal = g_signal_new("changed", APP_TYPE_USAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void app_usage_init(AppUsage *self) {}

AppUsage *app_usage_new(AppSession *session) {
  AppUsage *self = g_object_new(APP_TYPE_USAGE, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
  return self;
}
