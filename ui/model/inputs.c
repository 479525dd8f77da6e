#include "model/inputs.h"

#include "model/edits.h"
#include "model/focus.h"
#include "model/names.h"

#include <glib/gstdio.h>

AppFileKind app_file_kind(const char *path) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR) || app_has_suffix(path, ".mil") || mosaic_holds_many_photos(path))
    return APP_FILE_LIBRARY;
  if (app_has_suffix(path, MOSAIC_PROJECT_SUFFIX))
    return APP_FILE_PROJECT;
  return app_has_suffix(path, ".mcs") ? APP_FILE_SHAPE : APP_FILE_PICTURE;
}

/* They take the place of those that are missing, or else of all. */
static void replace_libraries(MosaicDocument *document, const char *const *paths) {
  const char *const *earlier = mosaic_document_libraries(document);
  g_autoptr(GStrvBuilder) found = g_strv_builder_new();
  gboolean lacks_some = FALSE;
  for (; *earlier; earlier++)
    if (g_file_test(*earlier, G_FILE_TEST_EXISTS))
      g_strv_builder_add(found, *earlier);
    else
      lacks_some = TRUE;
  gboolean keeps_found = lacks_some && paths[0] && !mosaic_document_edited_library(document);
  g_auto(GStrv) kept = keeps_found ? g_strv_builder_end(found) : g_new0(char *, 1);
  mosaic_document_drop_edited_library(document);
  mosaic_document_set_libraries(document, (const char *const *)kept);
  mosaic_document_add_libraries(document, paths);
}

/* The file at `earlier` may have been moved or copied to `path`. */
static gboolean may_be_the_same(const char *earlier, const char *path) {
  GStatBuf was, is;
  return earlier && (g_stat(earlier, &was) != 0 || (g_stat(path, &is) == 0 && is.st_size == was.st_size));
}

/* What was chosen for one picture does not suit another. */
static void forget_composition(MosaicDocument *document) {
  static const MosaicSettingId settings[] = {MOSAIC_SETTING_FRAME, MOSAIC_SETTING_TURN, MOSAIC_SETTING_BRIGHTEN};
  app_drop_focus_boxes(document);
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
    mosaic_document_set(document, settings[i], (MosaicValue){0});
}

/* Either may be NULL, to keep what the document has. */
static void set_inputs(AppSession *session, const char *main, const char *const *paths) {
  const MosaicDocument *present = app_session_document(session);
  MosaicDocument *document = mosaic_document_copy(present);
  if (main && !may_be_the_same(mosaic_document_main(document), main))
    forget_composition(document);
  if (main)
    mosaic_document_set_main(document, main);
  if (paths)
    replace_libraries(document, paths);
  if (mosaic_document_changes(present, document)) {
    app_session_change(session, document, APP_NO_GESTURE);
  } else {
    mosaic_document_free(document);
    app_session_retry(session);
  }
}

void app_set_main_picture(AppSession *session, const char *path) {
  set_inputs(session, path, NULL);
}

void app_set_photos(AppSession *session, const char *const *paths) {
  set_inputs(session, NULL, paths);
}

void app_take_files(AppSession *session, const char *const *paths, gboolean only_photos) {
  int pictures = 0;
  for (int i = 0; paths[i]; i++)
    pictures += app_file_kind(paths[i]) == APP_FILE_PICTURE;
  g_autoptr(GPtrArray) photos = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (int i = 0; paths[i]; i++) {
    AppFileKind kind = app_file_kind(paths[i]);
    if (kind == APP_FILE_SHAPE)
      app_set_text(session, MOSAIC_SETTING_SHAPE, paths[i], NULL);
    else if (kind == APP_FILE_PICTURE && pictures == 1 && !only_photos)
      app_set_main_picture(session, paths[i]);
    else
      g_ptr_array_add(photos, (char *)paths[i]);
  }
  if (photos->len > 0)
    app_add_photos(session, (const char *const *)photos->pdata);
}

typedef struct {
  MosaicLibrary *before, *after;
  char **paths;
  char *path;
  int *photos, count;
  MosaicLibraryOptions options;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  g_clear_pointer(&work->before, mosaic_library_unref);
  g_clear_pointer(&work->after, mosaic_library_unref);
  g_strfreev(work->paths);
  g_free(work->path);
  g_free(work->photos);
}

static gboolean paint_sample(gpointer work, MosaicTask *task, GError **error) {
  return mosaic_demo_write(((Work *)work)->path, task, error);
}

static void finish_sample(gpointer session, gpointer work, const GError *error) {
  g_autofree char *main = g_build_path("/", ((Work *)work)->path, MOSAIC_DEMO_PICTURE, NULL);
  g_autofree char *photos = g_build_path("/", ((Work *)work)->path, MOSAIC_DEMO_PHOTOS, NULL);
  if (!app_session_failed(session, _("Could Not Make the Sample"), error))
    set_inputs(session, main, (const char *[]){photos, NULL});
}

void app_use_sample(AppSession *session) {
  static const AppJobKind kind = {paint_sample, finish_sample, clear_work, .size = sizeof(Work)};
  Work work = {.path = g_build_path("/", g_get_user_cache_dir(), "mosaic", "sample", NULL)};
  app_session_run(session, &kind, session, &work);
}

static void finish_editing(gpointer session, gpointer data, const GError *error) {
  Work *work = data;
  if (app_session_failed(session, _("Could Not Change the Library"), error))
    return;
  if (work->before != app_session_state(session)->library) {
    app_session_tell(session, _("The photos changed in the meantime. Please try again."));
    return;
  }
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  mosaic_document_set_edited_library(document, work->before, work->after);
  app_session_change(session, document, APP_NO_GESTURE);
}

static void use_library(AppSession *session, const AppJobKind *kind, Work work) {
  work.before = mosaic_library_ref(app_session_state(session)->library);
  app_session_run(session, kind, session, &work);
}

static gboolean add_photos(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return (work->after = mosaic_library_add(work->before, (const char *const *)work->paths, task, error)) != NULL;
}

void app_add_photos(AppSession *session, const char *const *paths) {
  static const AppJobKind kind = {add_photos, finish_editing, clear_work, .size = sizeof(Work)};
  const AppState *state = app_session_state(session);
  if (mosaic_document_edited_library(app_session_document(session)) && state->library) {
    use_library(session, &kind, (Work){.paths = g_strdupv((char **)paths)});
  } else if (state->problem && !state->library) {
    app_set_photos(session, paths);
  } else {
    MosaicDocument *document = mosaic_document_copy(app_session_document(session));
    mosaic_document_add_libraries(document, paths);
    app_session_change(session, document, APP_NO_GESTURE);
  }
}

static gboolean remove_photos(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return (work->after = mosaic_library_remove(work->before, work->photos, work->count, error)) != NULL;
}

void app_remove_photos(AppSession *session, const int *photos, int count) {
  static const AppJobKind kind = {remove_photos, finish_editing, clear_work, .size = sizeof(Work)};
  if (count == mosaic_library_count(app_session_state(session)->library))
    app_set_photos(session, (const char *[]){NULL});
  else
    use_library(session, &kind, (Work){.photos = g_memdup2(photos, count * sizeof *photos), .count = count});
}

void app_crop_photo(AppSession *session, int photo, const MosaicArea *area) {
  const MosaicLibrary *library = app_session_state(session)->library;
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  mosaic_document_crop(document, library, photo, area);
  app_session_change(session, document, APP_NO_GESTURE);
}

static MosaicLibraryOptions wanted_options(AppSession *session) {
  return mosaic_settings_library_options(app_session_settings(session));
}

gboolean app_photos_lag_settings(AppSession *session) {
  const MosaicLibrary *library = app_session_state(session)->library;
  if (!library || app_session_is_busy(session))
    return FALSE;
  MosaicLibraryOptions present = mosaic_library_options(library), wanted = wanted_options(session);
  return present.side != wanted.side || present.crop != wanted.crop;
}

static gboolean restyle_photos(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->after = mosaic_library_restyle(work->before, work->options.side, work->options.crop, task, error);
  return work->after != NULL;
}

void app_prepare_photos_again(AppSession *session) {
  static const AppJobKind kind = {restyle_photos, finish_editing, clear_work, .size = sizeof(Work)};
  use_library(session, &kind, (Work){.options = wanted_options(session)});
}

static gboolean save_library(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return mosaic_library_save(work->before, work->path, task, error);
}

static void finish_saving(gpointer session, gpointer work, const GError *error) {
  app_session_report_saving(session, ((Work *)work)->path, error);
}

void app_save_library(AppSession *session, const char *path) {
  static const AppJobKind kind = {save_library, finish_saving, clear_work, .size = sizeof(Work), .writes = TRUE};
  use_library(session, &kind, (Work){.path = g_strdup(path)});
}
