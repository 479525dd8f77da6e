/* A zoomable page: NAME.html, and NAME_files with the viewer, its data and the pyramid. All that depends on the mosaic
 * is in the folder, so a page that is replaced never shows a mixture of old and new. */
#include "export/page.h"

#include "base/error.h"
#include "export/viewer-resources.h"
#include "export/writers.h"

#define DATA_FILE "mosaic-data.js"

static const char *const viewer_files[] = {
    "cells.js",   "leaflet.css",  "leaflet.min.js", "leaflet-licence.txt",
    "pyramid.js", "spotlight.js", "viewer.css",     "viewer.js",
    "words.js",   NULL,
};

static GBytes *resource(const char *name) {
  g_autofree char *path = g_strconcat("/viewer/", name, NULL);
  return g_resource_lookup_data(mosaic_viewer_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static char *without_suffix(const char *path) {
  return g_strndup(path, strrchr(path, '.') - path);
}

static char *folder_of(const char *path) {
  g_autofree char *stem = without_suffix(path);
  return g_strconcat(stem, "_files", NULL);
}

gboolean mosaic_check_page(const char *path, MosaicTask *task, GError **error) {
  g_autofree char *folder = folder_of(path);
  return mosaic_check_page_checksums(folder, task, error);
}

static gboolean write_viewer(const MosaicExportJob *job, GError **error) {
  for (const char *const *name = viewer_files; *name; name++) {
    g_autoptr(GBytes) bytes = resource(*name);
    if (!mosaic_output_folder_add(job->folder, *name, bytes, error))
      return FALSE;
  }
  GString *script = mosaic_page_data(job, error);
  g_autoptr(GBytes) data = script ? g_string_free_to_bytes(script) : NULL;
  return data && mosaic_output_folder_add(job->folder, DATA_FILE, data, error);
}

static gboolean write_html(const MosaicExportJob *job, GError **error) {
  g_autofree char *name = g_path_get_basename(job->path);
  g_autofree char *stem = without_suffix(name), *folder = folder_of(name);
  g_autofree char *printable = mosaic_printable(stem), *title = g_markup_escape_text(printable, -1);
  g_autofree char *address = g_uri_escape_string(folder, NULL, FALSE);
  g_autoptr(GBytes) template = resource("page.html");
  g_autoptr(GString) html = g_string_new(g_bytes_get_data(template, NULL));
  /* The title comes last: an address has no braces, but a title may. */
  g_string_replace(html, "{folder}", address, 0);
  g_string_replace(html, "{title}", title, 0);
  return mosaic_output_file_write(job->file, html->str, html->len, error);
}

gboolean mosaic_write_page(MosaicExportJob *job, GError **error) {
  g_autofree char *folder = folder_of(job->path);
  job->folder = mosaic_output_folder_open(folder, error);
  /* The old folder is checked once more, since drawing takes time. */
  return job->folder && write_html(job, error) && write_viewer(job, error) && mosaic_write_deep_zoom(job, error) &&
         mosaic_write_page_checksums(job, error) && mosaic_check_page_checksums(folder, job->task, error);
}
