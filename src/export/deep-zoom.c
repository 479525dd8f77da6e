/* The mosaic at every zoom level, cut into squares by libvips. */
#include "export/page.h"

#include "formats/vips-bridge.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
  const MosaicExportJob *job;
  GError *error; /* the first */
} Source;

const char *mosaic_deep_zoom_suffix(const MosaicExportJob *job) {
  return job->drawing.sheet.bands == 4 ? ".png" : ".jpg";
}

/* Takes `error`, which may be NULL, and says whether all is well. Each thread calls it before and after its work, which
 * also shows ThreadSanitizer the order that libvips keeps with locks of its own. */
static gboolean check_in(Source *source, GError *error) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (!source->error)
    source->error = g_steal_pointer(&error);
  gboolean well = !source->error;
  pthread_mutex_unlock(&lock);
  g_clear_error(&error);
  return well;
}

static int draw(VipsRegion *region, void *sequence, void *data, void *unused, gboolean *stop) {
  Source *source = data;
  GError *error = NULL;
  if (check_in(source, NULL) && mosaic_task_continues(source->job->task, &error)) {
    MosaicRect wanted = {region->valid.left, region->valid.top, region->valid.width, region->valid.height};
    if (mosaic_export_draw(source->job, wanted, VIPS_REGION_ADDR_TOPLEFT(region), VIPS_REGION_LSKIP(region), &error))
      mosaic_task_advance(source->job->task, (gint64)wanted.width * wanted.height);
  }
  return check_in(source, error) ? 0 : -1;
}

static gboolean cut(Source *source, const char *path) {
  const MosaicSheet *sheet = &source->job->drawing.sheet;
  mosaic_vips_start();
  g_autoptr(MosaicVipsImage) image = vips_image_new();
  vips_image_init_fields(image, sheet->width, sheet->height, sheet->bands, VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                         VIPS_INTERPRETATION_sRGB, 1, 1);
  vips_image_set_int(image, VIPS_META_CONCURRENCY, mosaic_task_threads(source->job->task));
  g_autofree char *suffix =
      g_strconcat(mosaic_deep_zoom_suffix(source->job), sheet->bands == 4 ? "[compression=1]" : "[Q=90]", NULL);
  return check_in(source, NULL) && vips_image_pipelinev(image, VIPS_DEMAND_STYLE_SMALLTILE, NULL) == 0 &&
         vips_image_generate(image, NULL, draw, NULL, source, NULL) == 0 &&
         vips_dzsave(image, path, "suffix", suffix, "tile_size", MOSAIC_DEEP_ZOOM_SIDE, "overlap",
                     MOSAIC_DEEP_ZOOM_OVERLAP, NULL) == 0;
}

static gboolean file_ends_with(const char *path, const char *ending) {
  char found[16];
  off_t length = (off_t)strlen(ending);
  int file = mosaic_open(path, O_RDONLY, 0);
  if (file < 0)
    return FALSE;
  gboolean read = mosaic_read_at(file, found, length, lseek(file, 0, SEEK_END) - length) == length;
  close(file);
  return read && memcmp(found, ending, length) == 0;
}

/* libvips 8.14 takes no notice of a write that fails as a file is closed. */
static gboolean is_whole(const MosaicExportJob *job, const char *path) {
  const char *ending = job->drawing.sheet.bands == 4 ? "IEND\xAE\x42\x60\x82" : "\xFF\xD9";
  int right = job->drawing.sheet.width - 1, bottom = job->drawing.sheet.height - 1;
  for (int level = right || bottom ? (int)g_bit_storage(MAX(right, bottom)) : 0; level >= 0; level--) {
    for (int row = 0; row <= bottom / MOSAIC_DEEP_ZOOM_SIDE; row++)
      for (int column = 0; column <= right / MOSAIC_DEEP_ZOOM_SIDE; column++) {
        g_autofree char *square =
            g_strdup_printf("%s_files/%d/%d_%d%s", path, level, column, row, mosaic_deep_zoom_suffix(job));
        if (!file_ends_with(square, ending))
          return FALSE;
      }
    right /= 2;
    bottom /= 2;
  }
  g_autofree char *description = g_strconcat(path, ".dzi", NULL);
  return file_ends_with(description, "</Image>\n");
}

gboolean mosaic_write_deep_zoom(const MosaicExportJob *job, GError **error) {
  /* libvips 8.14 crashes on a path that is not UTF-8. */
  g_autofree char *folder = mosaic_output_folder_utf8_workplace(job->folder);
  g_autofree char *path = g_build_path("/", folder, MOSAIC_DEEP_ZOOM_NAME, NULL);
  Source source = {.job = job};
  gboolean saved = cut(&source, path);
  if (!check_in(&source, NULL)) {
    vips_error_clear();
    g_propagate_error(error, source.error);
    return FALSE;
  }
  if (!saved || !is_whole(job, path)) {
    g_autofree char *name = mosaic_printable(job->path);
    return mosaic_vips_fail(error, MOSAIC_ERROR_OUTPUT,
                            _("Cannot write the pictures of “%s”: the disk may be full. Free some space, or choose "
                              "another place to save it."),
                            name);
  }
  /* It holds the date. */
  g_autofree char *properties = g_strconcat(path, "_files/vips-properties.xml", NULL);
  g_unlink(properties);
  return TRUE;
}
