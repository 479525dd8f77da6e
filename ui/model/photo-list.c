#include "model/photo-list.h"

#include "model/choice.h"

struct _AppPhotoList {
  GObject parent;
  AppSession *session;
  AppPhotoFilter filter;
  char *text;
  MosaicLibrary *library;
  GArray *photos; /* AppListedPhoto */
  GtkBitset *selection;
  gboolean listing, outdated;
};

static void list_model_init(GListModelInterface *interface);
static void selection_model_init(GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(AppPhotoList, app_photo_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static guint changed_signal;

typedef struct {
  MosaicLibrary *library;
  MosaicResult *result; /* NULL unless it is of this library */
  MosaicDocument *document;
  AppPhotoFilter filter;
  char *text;
  GArray *photos;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  g_clear_pointer(&work->library, mosaic_library_unref);
  g_clear_pointer(&work->result, mosaic_result_unref);
  g_clear_pointer(&work->photos, g_array_unref);
  mosaic_document_free(work->document);
  g_free(work->text);
}

static char *fold(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL);
  return g_utf8_casefold(normal, -1);
}

static gboolean name_contains(const char *name, const char *folded_text) {
  g_autofree char *folded_name = *folded_text ? fold(name) : NULL;
  return !folded_name || strstr(folded_name, folded_text);
}

static gboolean passes(AppPhotoFilter filter, AppListedPhoto listed, const MosaicPhoto *photo, int tile_pixels) {
  switch (filter) {
  case APP_PHOTOS_MOST_USED:
    return listed.uses > 0;
  case APP_PHOTOS_UNUSED:
    return listed.uses == 0;
  case APP_PHOTOS_EXCLUDED:
    return listed.excluded;
  case APP_PHOTOS_SCREENSHOTS:
    return photo->details.is_screenshot;
  case APP_PHOTOS_SMALL:
    return app_photo_is_small(photo, tile_pixels);
  default:
    return TRUE;
  }
}

static int by_uses(gconstpointer one, gconstpointer other) {
  return ((const AppListedPhoto *)other)->uses - ((const AppListedPhoto *)one)->uses;
}

/* As int, with each group of near-duplicates together if those are wanted. */
static GArray *candidates(const MosaicLibrary *library, AppPhotoFilter filter) {
  GArray *photos = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GPtrArray) groups = filter == APP_PHOTOS_SIMILAR ? mosaic_library_groups(library) : NULL;
  for (guint i = 0; groups && i < groups->len; i++)
    g_array_append_vals(photos, ((GArray *)groups->pdata[i])->data, ((GArray *)groups->pdata[i])->len);
  for (int photo = 0; !groups && photo < mosaic_library_count(library); photo++)
    g_array_append_val(photos, photo);
  return photos;
}

static gboolean list_photos(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->photos = g_array_new(FALSE, FALSE, sizeof(AppListedPhoto));
  if (!work->library)
    return TRUE;
  int count = mosaic_library_count(work->library);
  g_autofree int *uses = work->result ? mosaic_result_count_whole_uses(work->result) : g_new0(int, count);
  g_autofree gboolean *excluded = mosaic_document_find_excluded(work->document, work->library);
  int tile_pixels = work->result ? mosaic_result_tile_pixels(work->result) : 0;
  g_autoptr(GArray) photos = candidates(work->library, work->filter);
  for (guint i = 0; i < photos->len; i++) {
    int photo = g_array_index(photos, int, i);
    AppListedPhoto listed = {photo, uses[photo], excluded[photo]};
    const MosaicPhoto *facts = mosaic_library_photo(work->library, photo);
    if (passes(work->filter, listed, facts, tile_pixels) && name_contains(facts->name, work->text))
      g_array_append_val(work->photos, listed);
  }
  if (work->filter == APP_PHOTOS_MOST_USED)
    g_array_sort(work->photos, by_uses);
  return TRUE;
}

static gboolean same_photos(const GArray *photos, const GArray *others) {
  for (guint i = 0; photos->len == others->len && i < photos->len; i++)
    if (g_array_index(photos, AppListedPhoto, i).photo != g_array_index(others, AppListedPhoto, i).photo)
      return FALSE;
  return photos->len == others->len;
}

static void refresh(AppPhotoList *self);

static void finish_listing(gpointer owner, gpointer data, const GError *error) {
  AppPhotoList *self = owner;
  Work *work = data;
  g_autoptr(GArray) before = self->photos;
  self->photos = g_steal_pointer(&work->photos);
  g_clear_pointer(&self->library, mosaic_library_unref);
  self->library = g_steal_pointer(&work->library);
  /* New counts alone leave the selection and the scrolling as they are. */
  if (!same_photos(before, self->photos)) {
    gtk_bitset_remove_all(self->selection);
    g_list_model_items_changed(G_LIST_MODEL(self), 0, before->len, self->photos->len);
  }
  self->listing = FALSE;
  if (self->outdated)
    refresh(self);
  g_signal_emit(self, changed_signal, 0);
}

static void refresh(AppPhotoList *self) {
  static const AppJobKind kind = {list_photos, finish_listing, clear_work, .size = sizeof(Work)};
  self->outdated = self->listing;
  if (self->listing)
    return;
  const AppState *state = app_session_state(self->session);
  gboolean has_plan = state->result && mosaic_result_library(state->result) == state->library;
  Work work = {.library = state->library ? mosaic_library_ref(state->library) : NULL,
               .result = has_plan ? mosaic_result_ref(state->result) : NULL,
               .document = mosaic_document_copy(app_session_document(self->session)),
               .filter = self->filter,
               .text = fold(self->text ? self->text : "")};
  self->listing = TRUE;
  app_job_start(&kind, self, &work, 1);
}

static void on_session_changed(AppPhotoList *self, AppChange change) {
  if (change & APP_CHANGE_INPUTS || (change & APP_CHANGE_STATUS && !app_session_is_busy(self->session)))
    refresh(self);
}

void app_photo_list_search(AppPhotoList *self, AppPhotoFilter filter, const char *text) {
  self->filter = filter;
  g_free(self->text);
  self->text = g_strdup(text);
  refresh(self);
}

MosaicLibrary *app_photo_list_library(AppPhotoList *self) {
  return self->library;
}

const AppListedPhoto *app_photo_list_get(AppPhotoList *self, guint position) {
  return position < self->photos->len ? &g_array_index(self->photos, AppListedPhoto, position) : NULL;
}

GArray *app_photo_list_selected(AppPhotoList *self) {
  GArray *photos = g_array_new(FALSE, FALSE, sizeof(int));
  GtkBitsetIter iterator;
  guint position;
  for (gboolean more = gtk_bitset_iter_init_first(&iterator, self->selection, &position); more;
       more = gtk_bitset_iter_next(&iterator, &position))
    g_array_append_vals(photos, &app_photo_list_get(self, position)->photo, 1);
  return photos;
}

static GType get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
  return APP_PHOTO_LIST(model)->photos->len;
}

/* An item only marks its place: views read the photo by position. */
static gpointer get_item(GListModel *model, guint position) {
  return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint position) {
  return gtk_bitset_contains(APP_PHOTO_LIST(model)->selection, position);
}

static GtkBitset *get_selection_in_range(GtkSelectionModel *model, guint position, guint count) {
  return gtk_bitset_ref(APP_PHOTO_LIST(model)->selection);
}

/* GtkMultiSelection would make and keep an item for each selected photo. */
static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask) {
  AppPhotoList *self = APP_PHOTO_LIST(model);
  GtkBitset *changes = gtk_bitset_copy(selected);
  gtk_bitset_difference(changes, self->selection);
  gtk_bitset_intersect(changes, mask);
  gtk_bitset_remove_range_closed(changes, self->photos->len, G_MAXUINT);
  gtk_bitset_difference(self->selection, changes);
  guint first = gtk_bitset_get_minimum(changes), last = gtk_bitset_get_maximum(changes);
  gtk_bitset_unref(changes);
  if (first <= last)
    gtk_selection_model_selection_changed(model, first, last - first + 1);
  return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *interface) {
  interface->is_selected = is_selected;
  interface->get_selection_in_range = get_selection_in_range;
  interface->set_selection = set_selection;
}

static void app_photo_list_finalize(GObject *object) {
  AppPhotoList *self = APP_PHOTO_LIST(object);
  g_clear_pointer(&self->library, mosaic_library_unref);
  g_object_unref(self->session);
  g_array_unref(self->photos);
  gtk_bitset_unref(self->selection);
  g_free(self->text);
  G_OBJECT_CLASS(app_photo_list_parent_class)->finalize(object);
}

static void app_photo_list_class_init(AppPhotoListClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_photo_list_finalize;
  changed_signal = g_signal_new("changed", APP_TYPE_PHOTO_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void app_photo_list_init(AppPhotoList *self) {
  self->photos = g_array_new(FALSE, FALSE, sizeof(AppListedPhoto));
  self->selection = gtk_bitset_new_empty();
}

AppPhotoList *app_photo_list_new(AppSession *session) {
  AppPhotoList *self = g_object_new(APP_TYPE_PHOTO_LIST, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self, G_CONNECT_SWAPPED);
  return self;
}
