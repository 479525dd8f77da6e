/* A page's folder lists its own files, a line each: a CRC-32, a space and a name. That tells them from what the user
 * has added or changed since, which must not be lost when the page is saved again. */
#include "export/page.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <libdeflate.h>

#define LIST_FILE "mosaic-checksums.txt"

/* Version 1.0.0 wrote no list. Its viewer is known by these lines, and its other files by their names alone. */
static const char first_list[] = "82a16827 cells.js\neb330a6c leaflet.css\n06b7f649 pyramid.js\nd55e83b7 spotlight.js\n"
                                 "0bc8ae8c viewer.css\n8d71846d viewer.js\n40eb660c words.js\n";
static const char first_names[] = "^(mosaic-data\\.js|leaflet\\.min\\.js|leaflet-licence\\.txt|pyramid\\.dzi|"
                                  "pyramid_files/\\d+/\\d+_\\d+\\.(jpg|png))$";

/* File managers leave these in any folder that they show. */
static const char *const worthless[] = {".DS_Store", ".directory", "Thumbs.db", NULL};

/* Adds all that is not a folder, by its name within `root`. `within` is empty or ends in a slash. */
static gboolean find_files(const char *root, const char *within, GPtrArray *names, GError **error) {
  g_autofree char *folder = g_build_path("/", root, within, NULL);
  g_auto(GStrv) entries = mosaic_list_folder(folder);
  if (!entries)
    return errno == ENOENT || mosaic_fail_to_write(folder, errno, error);
  for (char **next = entries; *next; next++) {
    const char *entry = *next;
    MosaicStatus status;
    g_autofree char *path = g_build_path("/", folder, entry, NULL), *deeper = g_strconcat(within, entry, "/", NULL);
    if (mosaic_status_of_entry(path, &status) && status.type == MOSAIC_ENTRY_FOLDER) {
      if (!find_files(root, deeper, names, error))
        return FALSE;
    } else if (!g_strv_contains(worthless, entry)) {
      g_ptr_array_add(names, g_strconcat(within, entry, NULL));
    }
  }
  return TRUE;
}

static int bytewise(gconstpointer first, gconstpointer second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static GPtrArray *list_files(const char *folder, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  if (!find_files(folder, "", names, error))
    return NULL;
  g_ptr_array_sort(names, bytewise);
  return g_steal_pointer(&names);
}

/* NULL unless it is a plain file that can be read, and of a size that a page's file can have. */
static char *read_file(const char *folder, const char *name, gsize *length) {
  enum { MOST_BYTES = 256 << 20 };
  g_autofree char *path = g_build_path("/", folder, name, NULL);
  MosaicStatus status;
  char *bytes = NULL;
  if (mosaic_status_of_entry(path, &status) && status.type == MOSAIC_ENTRY_FILE && status.stamp.size <= MOST_BYTES)
    g_file_get_contents(path, &bytes, length, NULL);
  return bytes;
}

static char *line_of(const char *folder, const char *name) {
  gsize length;
  g_autofree char *bytes = read_file(folder, name, &length);
  return bytes ? g_strdup_printf("%08x %s", libdeflate_crc32(0, bytes, length), name) : NULL;
}

gboolean mosaic_write_page_checksums(const MosaicExportJob *job, GError **error) {
  const char *folder = mosaic_output_folder_workplace(job->folder);
  g_autoptr(GPtrArray) names = list_files(folder, error);
  if (!names)
    return FALSE;
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < names->len; i++) {
    if (!mosaic_task_continues(job->task, error))
      return FALSE;
    g_autofree char *line = line_of(folder, names->pdata[i]);
    if (!line)
      return mosaic_fail_to_write(job->path, EIO, error);
    g_string_append_printf(list, "%s\n", line);
  }
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_steal_pointer(&list));
  return mosaic_output_folder_add(job->folder, LIST_FILE, bytes, error);
}

static gboolean refuse(const char *folder, const char *name, GError **error) {
  g_autofree char *shown_folder = mosaic_printable(folder), *shown_name = mosaic_printable(name);
  return mosaic_fail(error, MOSAIC_ERROR_OUTPUT,
                     _("The page needs the folder “%s”, but “%s” was added to that or changed, and would be lost. Move "
                       "it away, or give the page another name."),
                     shown_folder, shown_name);
}

gboolean mosaic_check_page_checksums(const char *folder, MosaicTask *task, GError **error) {
  g_autoptr(GPtrArray) names = list_files(folder, error);
  if (!names)
    return FALSE;
  g_autofree char *list = read_file(folder, LIST_FILE, NULL);
  g_auto(GStrv) lines = g_strsplit(list ? list : first_list, "\n", -1);
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  for (char **line = lines; *line; line++)
    g_hash_table_add(listed, *line);
  g_autoptr(GRegex) known = g_regex_new(first_names, G_REGEX_RAW, 0, NULL);
  for (guint i = 0; i < names->len; i++) {
    if (!mosaic_task_continues(task, error))
      return FALSE;
    if (list ? g_str_equal(names->pdata[i], LIST_FILE) : g_regex_match(known, names->pdata[i], 0, NULL))
      continue;
    g_autofree char *line = line_of(folder, names->pdata[i]);
    if (!line || !g_hash_table_contains(listed, line))
      return refuse(folder, names->pdata[i], error);
  }
  return TRUE;
}
