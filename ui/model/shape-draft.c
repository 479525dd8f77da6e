#include "model/shape-draft.h"

#include "model/edits.h"
#include "model/names.h"

/* A larger picture is reduced to this before it becomes a mask. */
enum { MASK_SIDE = 1024 };

struct _AppShapeDraft {
  GObject parent;
  AppShapeState state;
  /* The document's shape that the state stands for: one in memory, or else a name. */
  MosaicShape *source;
  const char *source_name;
  gboolean studying, outdated;
};

G_DEFINE_FINAL_TYPE(AppShapeDraft, app_shape_draft, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  MosaicShape *shape;
  char *path;
  double coverage;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  g_clear_pointer(&work->shape, mosaic_shape_unref);
  g_free(work->path);
}

static void replace_shape(MosaicShape **place, MosaicShape *shape) {
  MosaicShape *old = *place;
  *place = shape ? mosaic_shape_ref(shape) : NULL;
  g_clear_pointer(&old, mosaic_shape_unref);
}

static void show(AppShapeDraft *self, MosaicShape *shape, const GError *error, double coverage) {
  replace_shape(&self->state.shape, shape);
  g_free(self->state.problem);
  self->state.problem = error ? g_strdup(error->message) : NULL;
  self->state.coverage = coverage;
  g_signal_emit(self, changed_signal, 0);
}

static gboolean study(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  if (!work->shape && !(work->shape = mosaic_shape_open(work->path, error)))
    return FALSE;
  work->coverage = mosaic_shape_coverage(work->shape);
  return TRUE;
}

static void start_study(AppShapeDraft *self);

static void finish_study(gpointer owner, gpointer data, const GError *error) {
  AppShapeDraft *self = owner;
  Work *work = data;
  self->studying = FALSE;
  gboolean has_moved_on = self->source && self->state.shape != self->source;
  if (self->outdated)
    start_study(self);
  else if (!has_moved_on)
    show(self, work->shape, error, work->coverage);
}

static void start_study(AppShapeDraft *self) {
  static const AppJobKind kind = {study, finish_study, clear_work, .size = sizeof(Work)};
  self->outdated = self->studying;
  if (self->studying)
    return;
  Work work = {.path = g_strdup(self->source_name)};
  replace_shape(&work.shape, self->source);
  self->studying = TRUE;
  app_job_start(&kind, self, &work, 1);
}

static int find_built_in(const char *name) {
  for (int i = 0; name && mosaic_shape_names()[i]; i++)
    if (g_ascii_strcasecmp(name, mosaic_shape_names()[i]) == 0)
      return i;
  return -1;
}

static void follow_document(AppShapeDraft *self, AppChange change) {
  const MosaicDocument *document = app_session_document(self->state.session);
  const char *name = mosaic_settings_text(mosaic_document_settings(document), MOSAIC_SETTING_SHAPE);
  name = mosaic_document_edited_shape(document) ? NULL : g_intern_string(name ? name : mosaic_shape_names()[0]);
  gboolean drops_draft = change & APP_CHANGE_DOCUMENT && self->state.problem && self->state.shape;
  if (mosaic_document_edited_shape(document) == self->source && name == self->source_name && !drops_draft)
    return;
  replace_shape(&self->source, mosaic_document_edited_shape(document));
  self->source_name = name;
  self->state.built_in = find_built_in(name);
  if (self->source)
    show(self, self->source, NULL, -1);
  start_study(self);
}

static void propose(AppShapeDraft *self, MosaicShape *shape, int gesture) {
  g_autoptr(GError) error = NULL;
  if (mosaic_shape_check(shape, &error))
    app_set_shape(self->state.session, shape, gesture);
  else
    show(self, shape, error, -1);
}

void app_shape_draft_set(AppShapeDraft *self, const MosaicShapeField *field, int value) {
  if (!self->state.shape || mosaic_shape_get(self->state.shape, field) == value)
    return;
  g_autoptr(MosaicShape) shape = mosaic_shape_copy(self->state.shape);
  mosaic_shape_set(shape, field, value);
  propose(self, shape, field->is_flip ? APP_NO_GESTURE : MOSAIC_SETTING_COUNT + (int)(field - mosaic_shape_fields()));
}

static gboolean load_mask(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(work->path, task, error);
  if (!picture)
    return FALSE;
  double scale = MIN(1, (double)MASK_SIDE / MAX(picture->width, picture->height));
  g_autoptr(MosaicPicture) reduced =
      mosaic_picture_new(MAX(picture->width * scale, 1), MAX(picture->height * scale, 1), picture->bands);
  mosaic_picture_average(picture, (MosaicArea){0, 0, picture->width, picture->height}, reduced);
  g_autofree char *name = app_file_stem(work->path);
  work->shape = mosaic_shape_from_picture(name, reduced);
  return mosaic_shape_check(work->shape, error);
}

static void finish_loading(gpointer owner, gpointer work, const GError *error) {
  AppShapeDraft *self = owner;
  if (!app_session_failed(self->state.session, _("Could Not Open"), error))
    app_set_shape(self->state.session, ((Work *)work)->shape, APP_NO_GESTURE);
}

void app_shape_draft_load_mask(AppShapeDraft *self, const char *path) {
  static const AppJobKind kind = {load_mask, finish_loading, clear_work, .size = sizeof(Work)};
  app_session_run(self->state.session, &kind, self, &(Work){.path = g_strdup(path)});
}

static gboolean save(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return mosaic_shape_save(work->shape, work->path, error);
}

static void finish_saving(gpointer session, gpointer work, const GError *error) {
  app_session_report_saving(session, ((Work *)work)->path, error);
}

void app_shape_draft_save(AppShapeDraft *self, const char *path) {
  static const AppJobKind kind = {save, finish_saving, clear_work, .size = sizeof(Work), .writes = TRUE};
  Work work = {.shape = mosaic_shape_ref(self->state.shape), .path = g_strdup(path)};
  app_session_run(self->state.session, &kind, self->state.session, &work);
}

const AppShapeState *app_shape_draft_state(AppShapeDraft *self) {
  return &self->state;
}

static void app_shape_draft_finalize(GObject *object) {
  AppShapeDraft *self = APP_SHAPE_DRAFT(object);
  replace_shape(&self->state.shape, NULL);
  replace_shape(&self->source, NULL);
  g_free(self->state.problem);
  g_object_unref(self->state.session);
  G_OBJECT_CLASS(app_shape_draft_parent_class)->finalize(object);
}

static void app_shape_draft_class_init(AppShapeDraftClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_shape_draft_finalize;
  changed_signal =
      g_signal_new("changed", APP_TYPE_SHAPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void app_shape_draft_init(AppShapeDraft *self) {}

AppShapeDraft *app_shape_draft_new(AppSession *session) {
  AppShapeDraft *self = g_object_new(APP_TYPE_SHAPE_DRAFT, NULL);
  self->state.session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(follow_document), self, G_CONNECT_SWAPPED);
  follow_document(self, APP_CHANGE_DOCUMENT);
  return self;
}
