#include "platform/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

gboolean mosaic_status_of_readable(const char *path, MosaicStatus *status) {
  return mosaic_status_of(path, status) && g_access(path, R_OK) == 0;
}

char *mosaic_real_path_or_same(const char *path) {
  return mosaic_real_path(path) ?: g_strdup(path);
}

static int bytewise(gconstpointer first, gconstpointer second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

GStrv mosaic_list_folder(const char *path) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  if (!mosaic_read_folder(path, names))
    return NULL;
  for (guint i = names->len; i-- > 0;)
    if (g_str_equal(names->pdata[i], ".") || g_str_equal(names->pdata[i], ".."))
      g_ptr_array_remove_index_fast(names, i);
  g_ptr_array_sort(names, bytewise);
  return (GStrv)g_ptr_array_free(g_steal_pointer(&names), FALSE);
}

static gboolean remove_from_device(const char *path, guint64 device) {
  MosaicStatus status;
  if (mosaic_status_of_entry(path, &status) && status.type == MOSAIC_ENTRY_FOLDER && status.device == device) {
    g_auto(GStrv) names = mosaic_list_folder(path);
    for (char **name = names; names && *name; name++) {
      g_autofree char *inner = g_build_path("/", path, *name, NULL);
      remove_from_device(inner, device);
    }
  }
  return g_remove(path) == 0;
}

gboolean mosaic_remove_tree(const char *path) {
  MosaicStatus status;
  return !mosaic_status_of_entry(path, &status) || remove_from_device(path, status.device);
}

void mosaic_remove_locked_folder(const char *path, int lock) {
  gboolean is_gone = mosaic_remove_tree(path);
  close(lock);
  /* The lock may be a file in it. */
  if (!is_gone)
    g_rmdir(path);
}
