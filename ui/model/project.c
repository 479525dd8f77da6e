#include "model/project.h"

#include "model/backup.h"
#include "model/names.h"

enum { HURRIED_WAIT = 2000 /* ms */ };

/* What one press of Save writes. */
typedef struct {
  AppOrigin target; /* an edition of 0 replaces whatever is there */
  guint opening;    /* the project's when it was taken */
  MosaicDocument *document;
  MosaicResult *result;
  gboolean waits; /* for the mosaic */
} Snapshot;

struct _AppProject {
  GObject parent;
  AppSession *session;
  AppBackup *backup;
  AppOrigin file;
  MosaicDocument *saved; /* what the file holds; NULL if there is none */
  guint opening;         /* counts the projects that it has been */
  guint last_request;    /* to open one */
  GQueue snapshots;      /* that are still to be written, in order */
  gboolean is_writing, closed;
  guint hurry_timer;
};

G_DEFINE_FINAL_TYPE(AppProject, app_project, G_TYPE_OBJECT)

static guint changed_signal, opened_signal, saved_signal, conflict_signal;

const char *app_project_path(AppProject *self) {
  return self->file.path;
}

char *app_project_title(AppProject *self) {
  const char *path = self->file.path ? self->file.path : mosaic_document_main(app_session_document(self->session));
  return path ? app_file_stem(path) : g_strdup(_("Mosaic"));
}

gboolean app_project_is_modified(AppProject *self) {
  const MosaicDocument *document = app_session_document(self->session);
  if (self->saved)
    return (mosaic_document_changes(self->saved, document) & ~MOSAIC_STAGE_BACKEND) != 0;
  return self->file.path || mosaic_document_edited_library(document) || mosaic_document_edited_shape(document) ||
         (mosaic_document_has_subject(document) && mosaic_document_has_photos(document));
}

static void announce_change(AppProject *self) {
  if (!self->closed && app_project_is_modified(self))
    app_backup_schedule(self->backup, &self->file);
  else
    app_backup_discard(self->backup);
  g_signal_emit(self, changed_signal, 0);
}

static void set_file(AppProject *self, const AppOrigin *file, MosaicDocument *saved) {
  g_free(self->file.path);
  self->file = (AppOrigin){g_strdup(file->path), file->edition};
  g_clear_pointer(&self->saved, mosaic_document_free);
  self->saved = saved;
}

typedef struct {
  AppOrigin file;
  guint request;
  AppRecovery *recovery;
  MosaicDocument *document;
} Opening;

static void clear_opening(gpointer data) {
  Opening *opening = data;
  g_free(opening->file.path);
  g_clear_pointer(&opening->recovery, app_recovery_free);
  g_clear_pointer(&opening->document, mosaic_document_free);
}

static gboolean open_file(gpointer data, MosaicTask *task, GError **error) {
  Opening *opening = data;
  opening->document = opening->recovery ? app_recovery_open(opening->recovery, task, error)
                                        : mosaic_project_open(opening->file.path, error);
  if (opening->document && !opening->recovery)
    opening->file.edition = mosaic_document_edition(opening->document);
  return opening->document != NULL;
}

static void finish_opening(gpointer owner, gpointer data, const GError *error) {
  AppProject *self = owner;
  Opening *opening = data;
  if (self->closed || opening->request != self->last_request ||
      app_session_failed(self->session, _("Could Not Open"), error))
    return;
  /* Projects leave these out, as they belong to the machine. */
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->group == MOSAIC_GROUP_RUN)
      mosaic_document_set(opening->document, id, app_session_settings(self->session)->given[id]);
  gboolean restores = opening->recovery != NULL;
  self->opening++;
  set_file(self, &opening->file, restores ? NULL : mosaic_document_copy(opening->document));
  app_backup_discard(self->backup);
  app_session_start(self->session, g_steal_pointer(&opening->document));
  if (restores)
    app_backup_adopt(self->backup, g_steal_pointer(&opening->recovery));
  else
    g_signal_emit(self, opened_signal, 0);
}

static void start_opening(AppProject *self, const AppOrigin *file, AppRecovery *recovery) {
  static const AppJobKind kind = {open_file, finish_opening, clear_opening, .size = sizeof(Opening)};
  Opening opening = {{g_strdup(file->path), file->edition}, ++self->last_request, .recovery = recovery};
  app_session_run(self->session, &kind, self, &opening);
}

void app_project_open(AppProject *self, const char *path) {
  start_opening(self, &(AppOrigin){.path = (char *)path}, NULL);
}

void app_project_restore(AppProject *self, AppRecovery *recovery) {
  start_opening(self, app_recovery_origin(recovery), recovery);
}

static void clear_snapshot(gpointer data) {
  Snapshot *snapshot = data;
  g_free(snapshot->target.path);
  g_clear_pointer(&snapshot->document, mosaic_document_free);
  g_clear_pointer(&snapshot->result, mosaic_result_unref);
}

static void free_snapshot(gpointer snapshot) {
  clear_snapshot(snapshot);
  g_free(snapshot);
}

static gboolean write_snapshot(gpointer data, MosaicTask *task, GError **error) {
  Snapshot *snapshot = data;
  return mosaic_project_replace(snapshot->document, snapshot->result, snapshot->target.path, &snapshot->target.edition,
                                task, error);
}

static void write_next(AppProject *self);

static void note_saved(AppProject *self, Snapshot *snapshot) {
  for (GList *link = self->snapshots.head; link; link = link->next) {
    Snapshot *later = link->data;
    if (later->target.edition && mosaic_same_file(later->target.path, snapshot->target.path))
      later->target.edition = snapshot->target.edition;
  }
  if (snapshot->opening == self->opening) {
    set_file(self, &snapshot->target, g_steal_pointer(&snapshot->document));
    announce_change(self);
  }
}

static void finish_saving(gpointer owner, gpointer data, const GError *error) {
  AppProject *self = owner;
  Snapshot *snapshot = data;
  self->is_writing = FALSE;
  if (g_error_matches(error, MOSAIC_ERROR, MOSAIC_ERROR_NEWER) && snapshot->opening == self->opening &&
      g_strcmp0(snapshot->target.path, self->file.path) == 0)
    g_signal_emit(self, conflict_signal, 0);
  else if (!app_session_failed(self->session, _("Could Not Save"), error))
    note_saved(self, snapshot);
  write_next(self);
  g_signal_emit(self, saved_signal, 0, error == NULL);
}

/* One at a time, so that an earlier snapshot never lands on a later one. */
static void write_next(AppProject *self) {
  static const AppJobKind kind = {write_snapshot, finish_saving, clear_snapshot, .size = sizeof(Snapshot),
                                  .writes = TRUE};
  const Snapshot *next = g_queue_peek_head(&self->snapshots);
  if (self->is_writing || !next || next->waits)
    return;
  g_autofree Snapshot *snapshot = g_queue_pop_head(&self->snapshots);
  self->is_writing = TRUE;
  app_session_run(self->session, &kind, self, snapshot);
}

static void take_result(AppProject *self, Snapshot *snapshot) {
  MosaicResult *result = app_session_state(self->session)->finished;
  g_clear_pointer(&snapshot->result, mosaic_result_unref);
  snapshot->result = result ? mosaic_result_ref(result) : NULL;
  snapshot->waits = app_session_is_busy(self->session);
}

static void stop_waiting(gpointer data) {
  AppProject *self = data;
  self->hurry_timer = 0;
  for (GList *link = self->snapshots.head; link; link = link->next)
    ((Snapshot *)link->data)->waits = FALSE;
  write_next(self);
}

static void follow_mosaic(AppProject *self) {
  for (GList *link = self->snapshots.head; link; link = link->next) {
    Snapshot *snapshot = link->data;
    if (snapshot->opening != self->opening ||
        mosaic_document_changes(snapshot->document, app_session_document(self->session)))
      snapshot->waits = FALSE;
    if (snapshot->waits)
      take_result(self, snapshot);
  }
  write_next(self);
}

static void take_snapshot(AppProject *self, const char *path, guint32 edition) {
  Snapshot *snapshot = g_new(Snapshot, 1);
  *snapshot = (Snapshot){
      {g_strdup(path), edition}, self->opening, .document = mosaic_document_copy(app_session_document(self->session))};
  take_result(self, snapshot);
  g_queue_push_tail(&self->snapshots, snapshot);
  write_next(self);
}

void app_project_save(AppProject *self, const char *path) {
  if (self->file.path && mosaic_same_file(path, self->file.path))
    take_snapshot(self, self->file.path, self->file.edition);
  else
    take_snapshot(self, path, 0);
}

void app_project_overwrite(AppProject *self) {
  take_snapshot(self, self->file.path, 0);
}

gboolean app_project_is_saving(AppProject *self) {
  return self->is_writing || self->snapshots.length > 0;
}

void app_project_hurry(AppProject *self) {
  if (!self->hurry_timer)
    self->hurry_timer = g_timeout_add_once(HURRIED_WAIT, stop_waiting, self);
}

void app_project_close(AppProject *self) {
  self->closed = TRUE;
  app_backup_discard(self->backup);
}

static void on_session_changed(AppProject *self, AppChange change) {
  follow_mosaic(self);
  if (change & APP_CHANGE_DOCUMENT)
    announce_change(self);
}

static void app_project_finalize(GObject *object) {
  AppProject *self = APP_PROJECT(object);
  g_clear_handle_id(&self->hurry_timer, g_source_remove);
  g_queue_clear_full(&self->snapshots, free_snapshot);
  g_clear_pointer(&self->saved, mosaic_document_free);
  g_object_unref(self->backup);
  g_object_unref(self->session);
  g_free(self->file.path);
  G_OBJECT_CLASS(app_project_parent_class)->finalize(object);
}

static guint new_signal(const char *name) {
  return g_signal_new(name, APP_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void app_project_class_init(AppProjectClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_project_finalize;
  changed_signal = new_signal("changed");
  opened_signal = new_signal("opened");
  conflict_signal = new_signal("conflict");
  saved_signal =
      g_signal_new("saved", APP_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void app_project_init(AppProject *self) {}

AppProject *app_project_new(AppSession *session) {
  AppProject *self = g_object_new(APP_TYPE_PROJECT, NULL);
  self->session = g_object_ref(session);
  self->backup = app_backup_new(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self, G_CONNECT_SWAPPED);
  return self;
}
