/* A zoomable page: NAME.html, and NAME_files with the viewer, its data and the pyramid. All that depends on the mosaic
 * is in the folder, so a page that is replaced never shows a mixture of old and new. Or all of it in
 * NAME.html alone. */
#include "export/page.h"

#include "base/limits.h"
#include "export/viewer-resources.h"
#include "export/writers.h"
#include "mosaic/base.h"

#define DATA_FILE "mosaic-data.js"

#define LICENCE_FILE "leaflet-licence.txt"

/* A page in one file stays within the first, unless it has many thousands of photos. Its cells are the second wide. */
#define SINGLE_FILE_BYTES 19000000
#define SINGLE_FILE_TILE_PIXELS 384

static const char *const styles[] = {"leaflet.css", "viewer.css", NULL};
static const char *const scripts[] = {"leaflet.min.js", "words.js", "cells.js", "spotlight.js", NULL};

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

static gboolean add_resource(const MosaicExportJob *job, const char *name, GError **error) {
  g_autoptr(GBytes) bytes = resource(name);
  return mosaic_output_folder_add(job->folder, name, bytes, error);
}

static void link_to(GString *parts, const char *path, const char *name) {
  g_autofree char *page = g_path_get_basename(path), *folder = folder_of(page);
  g_autofree char *address = g_uri_escape_string(folder, NULL, FALSE);
  if (g_str_has_suffix(name, ".css"))
    g_string_append_printf(parts, "  <link rel=\"stylesheet\" href=\"%s/%s\">\n", address, name);
  else
    g_string_append_printf(parts, "  <script src=\"%s/%s\"></script>\n", address, name);
}

static void embed(GString *parts, const char *before, const char *name, const char *after) {
  g_autoptr(GBytes) bytes = resource(name);
  g_string_append_printf(parts, "%s\n%s\n%s\n", before, (const char *)g_bytes_get_data(bytes, NULL), after);
}

/* Each file goes into the job's folder and gets a link, or with no folder goes into `parts` itself. */
static gboolean add_parts(const MosaicExportJob *job, const char *const *names, GString *parts, GError **error) {
  for (; *names; names++) {
    gboolean is_style = g_str_has_suffix(*names, ".css");
    if (!job->folder)
      embed(parts, is_style ? "<style>" : "<script>", *names, is_style ? "</style>" : "</script>");
    else if (add_resource(job, *names, error))
      link_to(parts, job->path, *names);
    else
      return FALSE;
  }
  return TRUE;
}

/* `data` is the element that holds the data, or leads to it. */
static gboolean write_html(const MosaicExportJob *job, const char *data, GError **error) {
  const char *const last[] = {job->folder ? "pyramid.js" : "painter.js", "viewer.js", NULL};
  g_autofree char *name = g_path_get_basename(job->path), *stem = without_suffix(name);
  g_autofree char *printable = mosaic_printable(stem), *title = g_markup_escape_text(printable, -1);
  g_autoptr(GBytes) template = resource("page.html");
  g_auto(GStrv) pieces = g_strsplit(g_bytes_get_data(template, NULL), "{parts}", 3);
  g_autoptr(GString) html = g_string_new(NULL);
  for (int i = 0; pieces[i]; i++) {
    g_autoptr(GString) piece = g_string_new(pieces[i]);
    g_string_replace(piece, "{title}", title, 0);
    g_string_append(html, piece->str);
    if (i == 0 && !add_parts(job, styles, html, error))
      return FALSE;
    if (i == 1 && !(add_parts(job, scripts, g_string_append(html, data), error) && add_parts(job, last, html, error)))
      return FALSE;
  }
  return mosaic_output_file_write(job->file, html->str, html->len, error);
}

static gboolean write_viewer(const MosaicExportJob *job, GArray *photos, GError **error) {
  GString *script = mosaic_page_data(job, photos, error);
  g_autoptr(GBytes) data = script ? g_string_free_to_bytes(script) : NULL;
  g_autoptr(GString) link = g_string_new(NULL);
  link_to(link, job->path, DATA_FILE);
  return data && mosaic_output_folder_add(job->folder, DATA_FILE, data, error) &&
         add_resource(job, LICENCE_FILE, error) && write_html(job, link->str, error);
}

gboolean mosaic_write_page(MosaicExportJob *job, GError **error) {
  g_autofree char *folder = folder_of(job->path);
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  job->folder = mosaic_output_folder_open(folder, error);
  /* The old folder is checked once more, since drawing takes time. */
  return job->folder && write_viewer(job, photos, error) && mosaic_write_deep_zoom(job, error) &&
         mosaic_write_page_photos(job, photos, error) && mosaic_write_page_checksums(job, error) &&
         mosaic_check_page_checksums(folder, job->task, error);
}

gboolean mosaic_write_single_page(MosaicExportJob *job, GError **error) {
  const gsize viewer_bytes = 300000;
  MosaicExportJob own = *job;
  MosaicRect whole = job->drawing.sheet.whole;
  own.drawing.sheet =
      mosaic_sheet_scaled(&job->drawing.sheet, MIN(SINGLE_FILE_TILE_PIXELS / job->drawing.sheet.tile_pixels,
                                                   (double)MOSAIC_MAX_OUTPUT_SIDE / MAX(whole.width, whole.height)));
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GString) data = mosaic_page_data(&own, photos, error);
  if (!data || !mosaic_append_page_pictures(
                   &own, photos, SINGLE_FILE_BYTES - MIN(data->len + viewer_bytes, SINGLE_FILE_BYTES), data, error))
    return FALSE;
  g_string_append(g_string_prepend(data, "<script>\n"), "</script>\n");
  embed(data, "<script type=\"text/plain\">", LICENCE_FILE, "</script>");
  return write_html(&own, data->str, error);
}
