#include "model/project.h"

#include "model/names.h"

enum { BACKUP_DELAY = 1000 /* ms */ };

struct _AppProject {
  GObject parent;
  AppSession *session;
  char *path;
  MosaicDocument *saved; /* what the file holds; NULL if there is none */
  AppRecovery *recovery; /* NULL while `backup` has it */
  AppJob *backup;
  guint backup_timer;
  gboolean closed;
};

G_DEFINE_FINAL_TYPE(AppProject, app_project, G_TYPE_OBJECT)

static guint changed_signal, opened_signal, saved_signal;

typedef struct {
  char *path;
  MosaicDocument *document;
  MosaicResult *result;
  AppRecovery *recovery;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  g_free(work->path);
  g_clear_pointer(&work->document, mosaic_document_free);
  g_clear_pointer(&work->result, mosaic_result_unref);
  g_clear_pointer(&work->recovery, app_recovery_free);
}

const char *app_project_path(AppProject *self) {
  return self->path;
}

char *app_project_title(AppProject *self) {
  const char *path = self->path ? self->path : app_session_document(self->session)->main;
  return path ? app_file_stem(path) : g_strdup(_("Mosaic"));
}

gboolean app_project_is_modified(AppProject *self) {
  const MosaicDocument *document = app_session_document(self->session);
  if (self->saved)
    return (mosaic_document_changes(self->saved, document) & ~MOSAIC_STAGE_BACKEND) != 0;
  return document->library || document->shape || (document->main && document->libraries->len > 0);
}

static void schedule_backup(AppProject *self);

static gboolean back_up(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return app_recovery_save(work->recovery, work->document, work->path, task, error);
}

static void finish_backup(gpointer owner, gpointer data, const GError *error) {
  AppProject *self = owner;
  self->backup = NULL;
  self->recovery = g_steal_pointer(&((Work *)data)->recovery);
  if (self->closed || !app_project_is_modified(self))
    app_recovery_discard(self->recovery);
  else if (error)
    g_message("%s", error->message);
}

static void start_backup(gpointer data) {
  static const AppJobKind kind = {back_up, finish_backup, clear_work, .size = sizeof(Work)};
  AppProject *self = data;
  self->backup_timer = 0;
  if (self->backup) {
    schedule_backup(self);
  } else if (app_project_is_modified(self)) {
    Work work = {.path = g_strdup(self->path),
                 .document = mosaic_document_copy(app_session_document(self->session)),
                 .recovery = g_steal_pointer(&self->recovery)};
    self->backup = app_job_start(&kind, self, &work, 1);
  } else {
    app_recovery_discard(self->recovery);
  }
}

static void schedule_backup(AppProject *self) {
  if (!self->backup_timer && !self->closed)
    self->backup_timer = g_timeout_add_once(BACKUP_DELAY, start_backup, self);
}

static void set_file(AppProject *self, const char *path, MosaicDocument *saved) {
  g_free(self->path);
  self->path = g_strdup(path);
  g_clear_pointer(&self->saved, mosaic_document_free);
  self->saved = saved;
  schedule_backup(self);
  g_signal_emit(self, changed_signal, 0);
}

static gboolean open_file(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->document =
      work->recovery ? app_recovery_open(work->recovery, task, error) : mosaic_project_open(work->path, error);
  return work->document != NULL;
}

static void finish_opening(gpointer owner, gpointer data, const GError *error) {
  AppProject *self = owner;
  Work *work = data;
  if (app_session_failed(self->session, _("Could Not Open"), error))
    return;
  /* Projects leave these out, as they belong to the machine. */
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->group == MOSAIC_GROUP_RUN)
      work->document->settings.given[id] = app_session_document(self->session)->settings.given[id];
  app_session_start(self->session, mosaic_document_copy(work->document));
  set_file(self, work->path, work->recovery ? NULL : g_steal_pointer(&work->document));
  if (!work->recovery) {
    g_signal_emit(self, opened_signal, 0);
  } else if (self->recovery) {
    app_recovery_discard(self->recovery);
    app_recovery_free(self->recovery);
    self->recovery = g_steal_pointer(&work->recovery);
  } else {
    app_recovery_discard(work->recovery);
  }
}

static const AppJobKind opening = {open_file, finish_opening, clear_work, .size = sizeof(Work)};

void app_project_open(AppProject *self, const char *path) {
  app_session_run(self->session, &opening, self, &(Work){.path = g_strdup(path)});
}

void app_project_restore(AppProject *self, AppRecovery *recovery) {
  Work work = {.path = g_strdup(app_recovery_project(recovery)), .recovery = recovery};
  app_session_run(self->session, &opening, self, &work);
}

static gboolean save_file(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return mosaic_project_save(work->document, work->result, work->path, task, error);
}

static void finish_saving(gpointer owner, gpointer data, const GError *error) {
  AppProject *self = owner;
  Work *work = data;
  if (!app_session_failed(self->session, _("Could Not Save"), error))
    set_file(self, work->path, g_steal_pointer(&work->document));
  g_signal_emit(self, saved_signal, 0, error == NULL);
}

typedef struct {
  AppProject *project;
  char *path;
} Wish;

static void start_saving(AppSession *session, gpointer data) {
  static const AppJobKind kind = {save_file, finish_saving, clear_work, .size = sizeof(Work), .writes = TRUE};
  g_autofree Wish *wish = data;
  g_autoptr(AppProject) self = wish->project;
  MosaicResult *result = app_session_settled_result(session);
  Work work = {.path = wish->path,
               .document = mosaic_document_copy(app_session_document(session)),
               .result = result ? mosaic_result_ref(result) : NULL};
  app_session_run(session, &kind, self, &work);
}

void app_project_save(AppProject *self, const char *path) {
  Wish wish = {g_object_ref(self), g_strdup(path)};
  app_session_when_idle(self->session, start_saving, g_memdup2(&wish, sizeof wish));
}

void app_project_close(AppProject *self) {
  self->closed = TRUE;
  g_clear_handle_id(&self->backup_timer, g_source_remove);
  if (self->backup)
    app_job_cancel(self->backup);
  else
    app_recovery_discard(self->recovery);
}

static void on_session_changed(AppProject *self, AppChange change) {
  if (change & APP_CHANGE_DOCUMENT) {
    schedule_backup(self);
    g_signal_emit(self, changed_signal, 0);
  }
}

static void app_project_finalize(GObject *object) {
  AppProject *self = APP_PROJECT(object);
  g_clear_handle_id(&self->backup_timer, g_source_remove);
  g_clear_pointer(&self->recovery, app_recovery_free);
  g_clear_pointer(&self->saved, mosaic_document_free);
  g_object_unref(self->session);
  g_free(self->path);
  G_OBJECT_CLASS(app_project_parent_class)->finalize(object);
}

static void app_project_class_init(AppProjectClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_project_finalize;
  changed_signal = g_signal_new("changed", APP_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  opened_signal = g_signal_new("opened", APP_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  saved_signal =
      g_signal_new("saved", APP_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void app_project_init(AppProject *self) {
  self->recovery = app_recovery_new();
}

AppProject *app_project_new(AppSession *session) {
  AppProject *self = g_object_new(APP_TYPE_PROJECT, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self, G_CONNECT_SWAPPED);
  return self;
}
