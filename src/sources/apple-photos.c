#include "sources/apple-photos.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "sources/apple-database.h"

#define LIBRARY_SUFFIX ".photoslibrary/"

/* The length of the library's path and its slash, if the file is in one, or 0. One that was renamed is known by its
 * database. */
static gsize library_length(const char *path) {
  const char *suffix = strstr(path, LIBRARY_SUFFIX);
  if (suffix)
    return suffix - path + strlen(LIBRARY_SUFFIX);
  return g_str_has_suffix(path, "/" MOSAIC_APPLE_DATABASE) ? strlen(path) - strlen(MOSAIC_APPLE_DATABASE) : 0;
}

static GPtrArray *find_libraries(const GArray *files) {
  GPtrArray *libraries = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < files->len; i++) {
    const char *path = mosaic_file_at(files, i)->path;
    gsize length = library_length(path);
    g_autofree char *library = length ? g_strndup(path, length) : NULL;
    if (library && !g_ptr_array_find_with_equal_func(libraries, library, g_str_equal, NULL))
      g_ptr_array_add(libraries, g_steal_pointer(&library));
  }
  return libraries;
}

/* Takes the assets that are there out of the table. Without one, all of the library is left out. */
static void judge_files(GArray *files, const char *library, GHashTable *assets) {
  for (guint i = 0; i < files->len; i++) {
    MosaicFile *file = mosaic_file_at(files, i);
    if (!g_str_has_prefix(file->path, library))
      continue;
    const char *inside = file->path + strlen(library);
    const MosaicAppleAsset *asset = assets ? g_hash_table_lookup(assets, inside) : NULL;
    if (!asset) {
      file->cause = assets ? MOSAIC_SKIP_NOT_AN_ORIGINAL : MOSAIC_SKIP_NO_DATABASE;
      continue;
    }
    if (asset->cause)
      file->cause = asset->cause;
    file->note.says.details = asset->details;
    g_hash_table_remove(assets, inside);
  }
}

static void tell_of_absent(GHashTable *absent, const char *library, MosaicTask *task) {
  int count = 0;
  GHashTableIter each;
  g_hash_table_iter_init(&each, absent);
  for (gpointer value; g_hash_table_iter_next(&each, NULL, &value);) {
    const MosaicAppleAsset *asset = value;
    count += !asset->cause && !asset->is_video;
  }
  g_autofree char *folder = g_path_get_basename(library), *name = mosaic_printable(folder);
  if (count > 0)
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       NGETTEXT("%d original of “%s” is only in iCloud. To use it, choose “Download Originals to this "
                                "Mac” in the settings of Apple Photos.",
                                "%d originals of “%s” are only in iCloud. To use them, choose “Download Originals to "
                                "this Mac” in the settings of Apple Photos.",
                                count),
                       count, name);
}

gboolean mosaic_apple_photos_apply(GArray *files, const char *root, MosaicTask *task, GError **error) {
  g_autoptr(GPtrArray) libraries = find_libraries(files);
  for (guint i = 0; i < libraries->len; i++) {
    const char *library = libraries->pdata[i];
    gsize length = strlen(library) - 1;
    g_autoptr(GError) fault = NULL;
    g_autoptr(GHashTable) assets = mosaic_apple_assets_read(library, task, &fault);
    if (!mosaic_task_continues(task, error))
      return FALSE;
    if (!assets && length <= strlen(root)) {
      g_propagate_error(error, g_steal_pointer(&fault));
      return FALSE;
    }
    judge_files(files, library, assets);
    if (!assets)
      mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, "%s", fault->message);
    else if (length >= strlen(root))
      tell_of_absent(assets, library, task);
  }
  return TRUE;
}
