#include "model/recovery.h"

#include "mosaic/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DOCUMENT "work.mosaic"
#define PROJECT "project-path"
#define EDITION "project-edition"

struct AppRecovery {
  char *folder; /* NULL until there are files */
  int lock;
  AppOrigin origin;
  gint64 saved_at; /* in seconds */
};

static char *root_folder(void) {
  return g_build_path("/", g_get_user_state_dir(), "mosaic", "unsaved", NULL);
}

static char *path_of(const AppRecovery *recovery, const char *name) {
  return g_build_path("/", recovery->folder, name, NULL);
}

static gboolean lock_folder(AppRecovery *recovery, const char *folder) {
  int lock = mosaic_lock_folder(folder);
  if (lock < 0)
    return FALSE;
  recovery->folder = g_strdup(folder);
  recovery->lock = lock;
  return TRUE;
}

static void unlock_folder(AppRecovery *recovery) {
  if (recovery->folder)
    close(recovery->lock);
  g_clear_pointer(&recovery->folder, g_free);
}

AppRecovery *app_recovery_new(void) {
  return g_new0(AppRecovery, 1);
}

static gint64 time_of(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0 ? status.st_mtime : 0;
}

static void read_origin(AppRecovery *recovery) {
  enum { NO_FILE_HAS_THIS = 1 };
  AppOrigin *origin = &recovery->origin;
  g_autofree char *project = path_of(recovery, PROJECT), *edition = path_of(recovery, EDITION), *text = NULL;
  if (!g_file_get_contents(project, &origin->path, NULL, NULL))
    return;
  /* A copy that release 1.0 left has only its time to go by. */
  if (g_file_get_contents(edition, &text, NULL, NULL))
    origin->edition = (guint32)g_ascii_strtoull(text, NULL, 16);
  else if (time_of(origin->path) <= recovery->saved_at)
    origin->edition = mosaic_project_edition(origin->path);
  origin->edition = MAX(origin->edition, NO_FILE_HAS_THIS);
}

AppRecovery *app_recovery_claim(void) {
  g_autofree char *root = root_folder();
  g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
  g_autoptr(AppRecovery) recovery = app_recovery_new();
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *folder = g_build_path("/", root, name, NULL);
    g_autofree char *document = g_build_path("/", folder, DOCUMENT, NULL);
    if (!g_file_test(document, G_FILE_TEST_EXISTS) || !lock_folder(recovery, folder))
      continue;
    recovery->saved_at = time_of(document);
    read_origin(recovery);
    return g_steal_pointer(&recovery);
  }
  return NULL;
}

const AppOrigin *app_recovery_origin(const AppRecovery *recovery) {
  return &recovery->origin;
}

GDateTime *app_recovery_time(const AppRecovery *recovery) {
  GDateTime *time = g_date_time_new_from_unix_local(recovery->saved_at);
  return time ? time : g_date_time_new_now_local();
}

gboolean app_recovery_is_stale(const AppRecovery *recovery) {
  guint32 edition = recovery->origin.path ? mosaic_project_edition(recovery->origin.path) : 0;
  return edition && edition != recovery->origin.edition;
}

static gboolean make_folder(AppRecovery *recovery, GError **error) {
  g_autofree char *root = root_folder();
  g_autofree char *folder = g_build_path("/", root, "XXXXXX", NULL);
  if (g_mkdir_with_parents(root, 0700) != 0 || !g_mkdtemp(folder) || !lock_folder(recovery, folder))
    return mosaic_fail_to_write(root, errno, error);
  return TRUE;
}

static gboolean save_origin(const AppRecovery *recovery, const AppOrigin *origin, GError **error) {
  g_autofree char *project = path_of(recovery, PROJECT), *edition = path_of(recovery, EDITION);
  g_autofree char *text = g_strdup_printf("%08x", origin->edition);
  return mosaic_save_bytes(edition, text, strlen(text), error) &&
         mosaic_save_bytes(project, origin->path, strlen(origin->path), error);
}

/* The origin comes last: with an earlier one, a save asks before it replaces anything. */
gboolean app_recovery_save(AppRecovery *recovery, const MosaicDocument *document, const MosaicResult *result,
                           const AppOrigin *origin, MosaicTask *task, GError **error) {
  if (recovery->folder && !g_file_test(recovery->folder, G_FILE_TEST_IS_DIR))
    unlock_folder(recovery);
  if (!recovery->folder && !make_folder(recovery, error))
    return FALSE;
  g_autofree char *path = path_of(recovery, DOCUMENT);
  return mosaic_project_save(document, result, path, task, error) &&
         (!origin->path || save_origin(recovery, origin, error));
}

static gboolean is_ours(const AppRecovery *recovery, const char *path) {
  g_autofree char *ours = g_path_get_basename(recovery->folder);
  g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
  return folder && g_str_has_suffix(folder, ours);
}

MosaicDocument *app_recovery_open(AppRecovery *recovery, MosaicTask *task, GError **error) {
  g_autofree char *path = path_of(recovery, DOCUMENT);
  g_autoptr(MosaicDocument) document = mosaic_project_open(path, error);
  if (!document)
    return NULL;
  /* Release 1.0 kept these two in files that a project does not take for its own. */
  const char *const *libraries = mosaic_document_libraries(document);
  if (!mosaic_document_edited_library(document) && is_ours(recovery, libraries[0]) && !libraries[1]) {
    g_autoptr(MosaicLibrary) library = mosaic_library_open(libraries, &(MosaicLibraryOptions){0}, task, error);
    if (!library)
      return NULL;
    mosaic_document_set_libraries(document, (const char *[]){NULL});
    mosaic_document_set_edited_library(document, NULL, library);
  }
  const char *shape_path = mosaic_settings_text(mosaic_document_settings(document), MOSAIC_SETTING_SHAPE);
  if (is_ours(recovery, shape_path)) {
    g_autoptr(MosaicShape) shape = mosaic_shape_open(shape_path, error);
    if (!shape)
      return NULL;
    mosaic_document_set(document, MOSAIC_SETTING_SHAPE, (MosaicValue){0});
    mosaic_document_set_edited_shape(document, shape);
  }
  return g_steal_pointer(&document);
}

void app_recovery_discard(AppRecovery *recovery) {
  if (!recovery->folder)
    return;
  g_autofree char *document = path_of(recovery, DOCUMENT);
  g_unlink(document);
  mosaic_remove_locked_folder(recovery->folder, recovery->lock);
  g_clear_pointer(&recovery->folder, g_free);
}

void app_recovery_free(AppRecovery *recovery) {
  unlock_folder(recovery);
  g_free(recovery->origin.path);
  g_free(recovery);
}
