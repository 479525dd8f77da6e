#include "model/backup.h"

enum { DELAY = 1000 /* ms */ };

struct _AppBackup {
  GObject parent;
  AppSession *session;
  AppOrigin origin;
  AppRecovery *recovery; /* NULL while `job` has it */
  AppJob *job;
  gboolean job_is_unwanted, has_complained;
  guint timer;
};

G_DEFINE_FINAL_TYPE(AppBackup, app_backup, G_TYPE_OBJECT)

typedef struct {
  AppOrigin origin;
  MosaicDocument *document;
  MosaicResult *result;
  AppRecovery *recovery;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  g_free(work->origin.path);
  mosaic_document_free(work->document);
  g_clear_pointer(&work->result, mosaic_result_unref);
  g_clear_pointer(&work->recovery, app_recovery_free);
}

static gboolean copy(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return app_recovery_save(work->recovery, work->document, work->result, &work->origin, task, error);
}

static void finish_copying(gpointer owner, gpointer data, const GError *error) {
  AppBackup *self = owner;
  Work *work = data;
  self->job = NULL;
  if (self->job_is_unwanted)
    app_recovery_discard(work->recovery);
  if (!self->recovery)
    self->recovery = g_steal_pointer(&work->recovery);
  if (self->job_is_unwanted)
    return;
  if (error && !self->has_complained) {
    g_autofree char *message =
        /* Translators: %s is a whole message, such as "Cannot write …". */
        g_strdup_printf(_("Changes would not outlast a crash until you save them. %s"), error->message);
    g_autoptr(GError) complaint = g_error_new_literal(error->domain, error->code, message);
    app_session_failed(self->session, _("Could Not Keep a Recovery Copy"), complaint);
  }
  self->has_complained = error != NULL;
}

static void start_copying(gpointer data) {
  static const AppJobKind kind = {copy, finish_copying, clear_work, .size = sizeof(Work)};
  AppBackup *self = data;
  self->timer = self->job ? g_timeout_add_once(DELAY, start_copying, self) : 0;
  if (self->job)
    return;
  MosaicResult *result = app_session_state(self->session)->finished;
  Work work = {{g_strdup(self->origin.path), self->origin.edition},
               mosaic_document_copy(app_session_document(self->session)),
               result ? mosaic_result_ref(result) : NULL,
               g_steal_pointer(&self->recovery)};
  self->job_is_unwanted = FALSE;
  self->job = app_job_start(&kind, self, &work, 1);
}

void app_backup_schedule(AppBackup *self, const AppOrigin *origin) {
  g_free(self->origin.path);
  self->origin = (AppOrigin){g_strdup(origin->path), origin->edition};
  if (!self->timer)
    self->timer = g_timeout_add_once(DELAY, start_copying, self);
}

void app_backup_discard(AppBackup *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  self->job_is_unwanted = TRUE;
  if (self->job)
    app_job_cancel(self->job);
  if (self->recovery)
    app_recovery_discard(self->recovery);
}

void app_backup_adopt(AppBackup *self, AppRecovery *recovery) {
  app_backup_discard(self);
  g_clear_pointer(&self->recovery, app_recovery_free);
  self->recovery = recovery;
}

static void app_backup_finalize(GObject *object) {
  AppBackup *self = APP_BACKUP(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->recovery, app_recovery_free);
  g_object_unref(self->session);
  g_free(self->origin.path);
  G_OBJECT_CLASS(app_backup_parent_class)->finalize(object);
}

static void app_backup_class_init(AppBackupClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_backup_finalize;
}

static void app_backup_init(AppBackup *self) {
  self->recovery = app_recovery_new();
}

AppBackup *app_backup_new(AppSession *session) {
  AppBackup *self = g_object_new(APP_TYPE_BACKUP, NULL);
  self->session = g_object_ref(session);
  return self;
}
