/* Opens the print shop's profile in the background, for the soft proof. */
#include "canvas/canvas-private.h"

typedef struct {
  const char *path; /* interned */
  MosaicProfile *profile;
} Work;

static gboolean open_profile(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->profile = mosaic_profile_open(work->path, error);
  return work->profile != NULL;
}

static void finish_opening(gpointer owner, gpointer data, const GError *error) {
  AppCanvas *self = owner;
  Work *work = data;
  if (work->path != self->proof_path || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  g_clear_pointer(&self->proof, mosaic_profile_unref);
  self->proof = g_steal_pointer(&work->profile);
  if (error)
    app_session_tell(self->session, error->message);
  g_object_set(self, "soft-proof", error == NULL, NULL);
}

static void clear_work(gpointer work) {
  g_clear_pointer(&((Work *)work)->profile, mosaic_profile_unref);
}

void app_canvas_follow_profile(AppCanvas *self) {
  static const AppJobKind kind = {open_profile, finish_opening, clear_work, .size = sizeof(Work)};
  const char *path =
      self->soft_proof ? mosaic_settings_text(app_session_settings(self->session), MOSAIC_SETTING_PROFILE) : NULL;
  if (path == self->proof_path)
    return;
  self->proof_path = path;
  g_clear_pointer(&self->proof, mosaic_profile_unref);
  if (path)
    app_job_start(&kind, self, &(Work){path, NULL}, 1);
}
