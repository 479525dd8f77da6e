#include "model/styles.h"

#include "model/drawing.h"

enum { COLUMNS = 7, ROWS = 8, TILE_PIXELS = 28, WIDTH = COLUMNS * TILE_PIXELS, HEIGHT = ROWS * TILE_PIXELS };
enum { MOST_PHOTOS = 200 };

static void set_number(MosaicDocument *document, MosaicSettingId id, int number) {
  mosaic_document_set(document, id, (MosaicValue){TRUE, .number = number});
}

void app_choose_style(AppSession *session, MosaicStyleId style) {
  static const MosaicSettingId overriding[] = {MOSAIC_SETTING_CLASSIC, MOSAIC_SETTING_RELIGHT,
                                               MOSAIC_SETTING_COLOUR_ADJUST, MOSAIC_SETTING_VARIANTS};
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  for (gsize i = 0; i < G_N_ELEMENTS(overriding); i++)
    mosaic_document_set(document, overriding[i], (MosaicValue){0});
  set_number(document, MOSAIC_SETTING_STYLE, style);
  app_session_change(session, document, APP_NO_GESTURE);
}

struct _AppStylePreviews {
  GObject parent;
  AppSession *session;
  AppJob *job;
  /* What the previews are of, or are to be. Of the result, only the library and the exclusions count. */
  MosaicPicture *picture;
  MosaicResult *photos;
  gboolean outdated;
  GdkTexture *textures[APP_STYLE_COUNT];
};

G_DEFINE_FINAL_TYPE(AppStylePreviews, app_style_previews, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  MosaicPicture *picture;
  MosaicResult *photos;
  GdkTexture *textures[APP_STYLE_COUNT];
} Work;

static void clear_textures(GdkTexture *textures[APP_STYLE_COUNT]) {
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    g_clear_object(&textures[style]);
}

static void clear_work(gpointer data) {
  Work *work = data;
  mosaic_picture_unref(work->picture);
  mosaic_result_unref(work->photos);
  clear_textures(work->textures);
}

static MosaicPicture *close_up_of(const MosaicPicture *picture, MosaicArea subject) {
  const double margin = 1.45, aspect = (double)WIDTH / HEIGHT;
  double height = MIN(margin * subject.height, MIN(picture->height, picture->width / aspect)), width = height * aspect;
  double left = MAX(MIN(subject.x + (subject.width - width) / 2, picture->width - width), 0);
  double top = MAX(MIN(subject.y + (subject.height - height) / 2, picture->height - height), 0);
  MosaicPicture *close_up = mosaic_picture_new(WIDTH, HEIGHT, 3);
  mosaic_picture_average(picture, (MosaicArea){left, top, width, height}, close_up);
  return close_up;
}

/* Photos from all over the library, and none that is excluded. */
static MosaicLibrary *take_sample(const MosaicResult *photos, GError **error) {
  const MosaicLibrary *library = mosaic_result_library(photos);
  int count = mosaic_library_count(library);
  g_autofree gboolean *excluded = mosaic_document_find_excluded(mosaic_result_document(photos), library);
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(int));
  for (int photo = 0, taken = 0; photo < count; photo++)
    if (!excluded[photo] && (gint64)taken * count <= (gint64)photo * MOST_PHOTOS)
      taken++;
    else
      g_array_append_val(others, photo);
  return mosaic_library_remove(library, (const int *)others->data, (int)others->len, error);
}

static gboolean make_previews(gpointer data, MosaicTask *job_task, GError **error) {
  Work *work = data;
  /* It listens to no notices, since some are given only once, and the user must get those. */
  MosaicTask task = {.threads = 1, .cancellable = job_task->cancellable};
  g_autoptr(MosaicDocument) document = mosaic_document_new();
  g_autoptr(MosaicLibrary) sample = take_sample(work->photos, error);
  if (!sample)
    return FALSE;
  mosaic_document_set_edited_library(document, NULL, sample);
  mosaic_document_set_main(document, "close-up");
  set_number(document, MOSAIC_SETTING_COLUMNS, COLUMNS);
  set_number(document, MOSAIC_SETTING_BACKEND, MOSAIC_BACKEND_CPU);
  MosaicArea subject = mosaic_picture_find_subject(work->picture, mosaic_result_faces(work->photos));
  g_autoptr(MosaicPicture) close_up = close_up_of(work->picture, subject);
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(NULL);
  mosaic_pipeline_provide_picture(pipeline, mosaic_document_main(document), close_up);
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++) {
    set_number(document, MOSAIC_SETTING_STYLE, style);
    g_autoptr(MosaicResult) result = mosaic_pipeline_run(pipeline, document, &task, error);
    g_autoptr(MosaicPicture) preview =
        result ? mosaic_result_draw(result, WIDTH, HEIGHT, (MosaicRect){0, 0, WIDTH, HEIGHT}, &task, error) : NULL;
    if (!preview)
      return FALSE;
    work->textures[style] = app_texture_new(preview);
  }
  return TRUE;
}

static gboolean have_same_photos(const MosaicResult *result, const MosaicResult *other) {
  return mosaic_result_library(result) == mosaic_result_library(other) &&
         mosaic_document_excludes_the_same(mosaic_result_document(result), mosaic_result_document(other));
}

static void refresh(AppStylePreviews *self);

static void finish_previews(gpointer owner, gpointer data, const GError *error) {
  AppStylePreviews *self = owner;
  Work *work = data;
  self->job = NULL;
  if (!app_error_is_cancel(error) && work->picture == self->picture && self->photos &&
      have_same_photos(work->photos, self->photos)) {
    self->outdated = FALSE;
    for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
      g_set_object(&self->textures[style], work->textures[style]);
    g_signal_emit(self, changed_signal, 0);
  }
  refresh(self);
}

static void follow_picture(AppStylePreviews *self, MosaicPicture *picture) {
  if (picture == self->picture)
    return;
  g_clear_pointer(&self->picture, mosaic_picture_unref);
  self->picture = picture ? mosaic_picture_ref(picture) : NULL;
  self->outdated = TRUE;
  clear_textures(self->textures);
  g_signal_emit(self, changed_signal, 0);
}

static void follow_photos(AppStylePreviews *self, MosaicResult *result) {
  g_autoptr(MosaicResult) earlier = self->photos;
  self->photos = mosaic_result_ref(result);
  self->outdated |= !earlier || !have_same_photos(earlier, result);
}

static void refresh(AppStylePreviews *self) {
  static const AppJobKind kind = {make_previews, finish_previews, clear_work, .size = sizeof(Work)};
  MosaicResult *result = app_session_settled_result(self->session);
  follow_picture(self, app_session_state(self->session)->picture);
  if (!result) {
    if (self->job)
      app_job_cancel(self->job);
    return;
  }
  follow_photos(self, result);
  if (!self->outdated || self->job)
    return;
  Work work = {.picture = mosaic_picture_ref(self->picture), .photos = mosaic_result_ref(result)};
  self->job = app_job_start(&kind, self, &work, 1);
}

GdkTexture *app_style_preview(AppStylePreviews *self, MosaicStyleId style) {
  return self->textures[style];
}

static void app_style_previews_finalize(GObject *object) {
  AppStylePreviews *self = APP_STYLE_PREVIEWS(object);
  g_clear_pointer(&self->picture, mosaic_picture_unref);
  g_clear_pointer(&self->photos, mosaic_result_unref);
  clear_textures(self->textures);
  g_object_unref(self->session);
  G_OBJECT_CLASS(app_style_previews_parent_class)->finalize(object);
}

static void app_style_previews_class_init(AppStylePreviewsClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_style_previews_finalize;
  changed_signal =
      g_signal_new("changed", APP_TYPE_STYLE_PREVIEWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void app_style_previews_init(AppStylePreviews *self) {}

AppStylePreviews *app_style_previews_new(AppSession *session) {
  AppStylePreviews *self = g_object_new(APP_TYPE_STYLE_PREVIEWS, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
  return self;
}
