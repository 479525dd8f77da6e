#include "model/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DOCUMENT "work.mosaic"
#define LIBRARY "work.mil"
#define SHAPE "work.mcs"
#define PROJECT "project-path"

struct AppRecovery {
  char *folder; /* NULL until there are files */
  int lock;
  char *project;
  MosaicLibrary *library; /* the one in LIBRARY, which is too large to write at every change */
};

static char *root_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "mosaic", "unsaved", NULL);
}

static char *path_of(const AppRecovery *recovery, const char *name) {
  return g_build_filename(recovery->folder, name, NULL);
}

static gboolean lock_folder(AppRecovery *recovery, const char *folder) {
  int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0)
    return FALSE;
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock);
    return FALSE;
  }
  recovery->folder = g_strdup(folder);
  recovery->lock = lock;
  return TRUE;
}

static void unlock_folder(AppRecovery *recovery) {
  if (recovery->folder)
    close(recovery->lock);
  g_clear_pointer(&recovery->folder, g_free);
  g_clear_pointer(&recovery->library, mosaic_library_unref);
}

AppRecovery *app_recovery_new(void) {
  return g_new0(AppRecovery, 1);
}

AppRecovery *app_recovery_claim(void) {
  g_autofree char *root = root_folder();
  g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
  g_autoptr(AppRecovery) recovery = app_recovery_new();
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *folder = g_build_filename(root, name, NULL);
    g_autofree char *document = g_build_filename(folder, DOCUMENT, NULL);
    if (!g_file_test(document, G_FILE_TEST_EXISTS) || !lock_folder(recovery, folder))
      continue;
    g_autofree char *project = path_of(recovery, PROJECT);
    g_file_get_contents(project, &recovery->project, NULL, NULL);
    return g_steal_pointer(&recovery);
  }
  return NULL;
}

const char *app_recovery_project(const AppRecovery *recovery) {
  return recovery->project;
}

static gboolean make_folder(AppRecovery *recovery, GError **error) {
  g_autofree char *root = root_folder();
  g_autofree char *folder = g_build_filename(root, "XXXXXX", NULL);
  if (g_mkdir_with_parents(root, 0700) != 0 || !g_mkdtemp(folder) || !lock_folder(recovery, folder))
    return mosaic_fail_to_write(root, errno, error);
  return TRUE;
}

/* Moves what the document has in memory into files, and points it at them. */
static gboolean save_parts(AppRecovery *recovery, MosaicDocument *document, MosaicTask *task, GError **error) {
  g_autofree char *library = path_of(recovery, LIBRARY), *shape = path_of(recovery, SHAPE);
  if (document->library) {
    if (document->library != recovery->library && !mosaic_library_save(document->library, library, task, error))
      return FALSE;
    g_clear_pointer(&recovery->library, mosaic_library_unref);
    recovery->library = g_steal_pointer(&document->library);
    g_ptr_array_set_size(document->libraries, 0);
    g_ptr_array_add(document->libraries, g_steal_pointer(&library));
  }
  g_autoptr(MosaicShape) edited = g_steal_pointer(&document->shape);
  return !edited || (mosaic_shape_save(edited, shape, error) &&
                     mosaic_settings_parse(&document->settings, MOSAIC_SETTING_SHAPE, shape, error));
}

gboolean app_recovery_save(AppRecovery *recovery, const MosaicDocument *document, const char *project, MosaicTask *task,
                           GError **error) {
  if (!recovery->folder && !make_folder(recovery, error))
    return FALSE;
  g_autoptr(MosaicDocument) copy = mosaic_document_copy(document);
  g_autofree char *path = path_of(recovery, DOCUMENT), *origin = path_of(recovery, PROJECT);
  return save_parts(recovery, copy, task, error) &&
         (!project || mosaic_save_bytes(origin, project, strlen(project), error)) &&
         mosaic_project_save(copy, NULL, path, task, error);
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
  if (document->libraries->len == 1 && is_ours(recovery, document->libraries->pdata[0])) {
    document->library =
        mosaic_library_open((const char *const *)document->libraries->pdata, &(MosaicLibraryOptions){0}, task, error);
    if (!document->library)
      return NULL;
    g_ptr_array_set_size(document->libraries, 0);
  }
  const char *shape = mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE);
  if (is_ours(recovery, shape)) {
    if (!(document->shape = mosaic_shape_open(shape, error)))
      return NULL;
    mosaic_settings_reset(&document->settings, MOSAIC_SETTING_SHAPE);
  }
  return g_steal_pointer(&document);
}

void app_recovery_discard(AppRecovery *recovery) {
  if (!recovery->folder)
    return;
  const char *const names[] = {DOCUMENT, LIBRARY, SHAPE, PROJECT};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = path_of(recovery, names[i]);
    g_unlink(path);
  }
  g_rmdir(recovery->folder);
  unlock_folder(recovery);
}

void app_recovery_free(AppRecovery *recovery) {
  unlock_folder(recovery);
  g_free(recovery->project);
  g_free(recovery);
}
