#include "model/styles.h"

#include "image/focus.h"
#include "library/pixels.h"
#include "model/drawing.h"

enum { COLUMNS = 7, ROWS = 8, TILE_PIXELS = 28, WIDTH = COLUMNS * TILE_PIXELS, HEIGHT = ROWS * TILE_PIXELS };
enum { MOST_PHOTOS = 200 };

void app_choose_style(AppSession *session, MosaicStyleId style) {
  static const MosaicSettingId overriding[] = {MOSAIC_SETTING_CLASSIC, MOSAIC_SETTING_RELIGHT,
                                               MOSAIC_SETTING_COLOUR_ADJUST, MOSAIC_SETTING_VARIANTS};
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  for (gsize i = 0; i < G_N_ELEMENTS(overriding); i++)
    mosaic_settings_reset(&document->settings, overriding[i]);
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_STYLE, style);
  app_session_change(session, document, APP_NO_GESTURE);
}

struct _AppStylePreviews {
  GObject parent;
  AppSession *session;
  AppJob *job;
  /* What the previews are of, or are to be. The document holds only the library and the exclusions. */
  MosaicPicture *picture;
  MosaicDocument *photos;
  gboolean outdated;
  GdkTexture *textures[APP_STYLE_COUNT];
};

G_DEFINE_FINAL_TYPE(AppStylePreviews, app_style_previews, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  MosaicPicture *picture;
  GArray *faces; /* as in MosaicResult */
  MosaicDocument *photos;
  GdkTexture *textures[APP_STYLE_COUNT];
} Work;

static void clear_textures(GdkTexture *textures[APP_STYLE_COUNT]) {
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    g_clear_object(&textures[style]);
}

static void clear_work(gpointer data) {
  Work *work = data;
  mosaic_picture_unref(work->picture);
  g_clear_pointer(&work->faces, g_array_unref);
  mosaic_document_free(work->photos);
  clear_textures(work->textures);
}

/* In fractions of the picture. It is the middle if nothing stands out. */
static MosaicArea most_detailed_part(const MosaicPicture *picture) {
  enum { STEPS = 16 };
  const double size = 0.22, step = (1 - size) / STEPS;
  g_autoptr(MosaicPicture) detail = mosaic_focus_on_detail(picture);
  g_autoptr(MosaicPicture) mean = mosaic_picture_new(1, 1, 1);
  MosaicArea best = {(1 - size) / 2, (1 - size) / 2, size, size};
  int most = 0;
  for (int row = 0; row <= STEPS; row++)
    for (int column = 0; column <= STEPS; column++) {
      MosaicArea part = {column * step, row * step, size, size};
      mosaic_picture_average(detail, mosaic_picture_area(detail, part), mean);
      if (mean->pixels[0] > most) {
        most = mean->pixels[0];
        best = part;
      }
    }
  return best;
}

/* The largest face, or else where the picture has most detail. */
static MosaicArea find_subject(const MosaicPicture *picture, const GArray *known_faces) {
  if (known_faces && known_faces->len > 0) {
    MosaicRect face = g_array_index(known_faces, MosaicRect, 0);
    return (MosaicArea){face.x, face.y, face.width, face.height};
  }
  g_autoptr(GArray) faces = known_faces ? NULL : mosaic_find_faces(picture);
  MosaicArea part = faces && faces->len > 0 ? g_array_index(faces, MosaicArea, 0) : most_detailed_part(picture);
  return mosaic_picture_area(picture, part);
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
static MosaicLibrary *take_sample(const MosaicDocument *photos, GError **error) {
  int count = mosaic_library_count(photos->library);
  g_autofree guint8 *excluded = g_new0(guint8, count);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(photos, photos->library);
  for (guint i = 0; i < photos->excluded->len; i++) {
    int photo = mosaic_photo_finder_find(&finder, g_array_index(photos->excluded, MosaicPhotoKey, i), NULL);
    if (photo >= 0)
      excluded[photo] = TRUE;
  }
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(int));
  for (int photo = 0, taken = 0; photo < count; photo++)
    if (!excluded[photo] && (gint64)taken * count <= (gint64)photo * MOST_PHOTOS)
      taken++;
    else
      g_array_append_val(others, photo);
  return mosaic_library_remove(photos->library, (const int *)others->data, (int)others->len, error);
}

static gboolean make_previews(gpointer data, MosaicTask *job_task, GError **error) {
  Work *work = data;
  /* It listens to no notices, since some are given only once, and the user must get those. */
  MosaicTask task = {.threads = 1, .cancellable = job_task->cancellable};
  g_autoptr(MosaicDocument) document = mosaic_document_new();
  if (!(document->library = take_sample(work->photos, error)))
    return FALSE;
  document->main = g_strdup("close-up");
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_COLUMNS, COLUMNS);
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_BACKEND, MOSAIC_BACKEND_CPU);
  g_autoptr(MosaicPicture) close_up = close_up_of(work->picture, find_subject(work->picture, work->faces));
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(NULL);
  mosaic_pipeline_provide_picture(pipeline, document->main, close_up);
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++) {
    mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_STYLE, style);
    g_autoptr(MosaicResult) result = mosaic_pipeline_run(pipeline, document, &task, error);
    g_autoptr(MosaicPicture) preview =
        result ? mosaic_render(result->renderer, WIDTH, HEIGHT, (MosaicRect){0, 0, WIDTH, HEIGHT}, &task, error) : NULL;
    if (!preview)
      return FALSE;
    work->textures[style] = app_texture_new(preview);
  }
  return TRUE;
}

static void refresh(AppStylePreviews *self);

static void finish_previews(gpointer owner, gpointer data, const GError *error) {
  AppStylePreviews *self = owner;
  Work *work = data;
  self->job = NULL;
  if (!app_error_is_cancel(error) && work->picture == self->picture && self->photos &&
      !mosaic_document_changes(work->photos, self->photos)) {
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

static void follow_photos(AppStylePreviews *self, const MosaicResult *result) {
  g_autoptr(MosaicDocument) photos = mosaic_document_new();
  photos->library = mosaic_library_ref(result->scene.library);
  photos->roster = result->document->roster ? g_array_ref(result->document->roster) : NULL;
  g_array_append_vals(photos->excluded, result->document->excluded->data, result->document->excluded->len);
  if (self->photos && !mosaic_document_changes(self->photos, photos))
    return;
  g_clear_pointer(&self->photos, mosaic_document_free);
  self->photos = g_steal_pointer(&photos);
  self->outdated = TRUE;
}

static void refresh(AppStylePreviews *self) {
  static const AppJobKind kind = {make_previews, finish_previews, clear_work, .size = sizeof(Work)};
  const MosaicResult *result = app_session_settled_result(self->session);
  follow_picture(self, app_session_state(self->session)->picture);
  if (!result) {
    if (self->job)
      app_job_cancel(self->job);
    return;
  }
  follow_photos(self, result);
  if (!self->outdated || self->job)
    return;
  Work work = {.picture = mosaic_picture_ref(self->picture),
               .faces = result->faces ? g_array_ref(result->faces) : NULL,
               .photos = mosaic_document_copy(self->photos)};
  self->job = app_job_start(&kind, self, &work, 1);
}

GdkTexture *app_style_preview(AppStylePreviews *self, MosaicStyleId style) {
  return self->textures[style];
}

static void app_style_previews_finalize(GObject *object) {
  AppStylePreviews *self = APP_STYLE_PREVIEWS(object);
  g_clear_pointer(&self->picture, mosaic_picture_unref);
  g_clear_pointer(&self->photos, mosaic_document_free);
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
