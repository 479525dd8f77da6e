/* The mosaic at every zoom level, cut into squares by libvips. */
#include "export/page.h"

#include "formats/vips-bridge.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
  const MosaicExportJob *job;
  pthread_mutex_t lock;
  GError *error; /* the first */
} Source;

const char *mosaic_deep_zoom_suffix(const MosaicExportJob *job) {
  return job->layout.bands == 4 ? ".png" : ".jpg";
}

static int draw(VipsRegion *region, void *sequence, void *data, void *unused, gboolean *stop) {
  Source *source = data;
  VipsRect wanted = region->valid;
  g_autoptr(GError) error = NULL;
  if (mosaic_task_continues(source->job->task, &error) &&
      mosaic_export_draw(source->job, (MosaicRect){wanted.left, wanted.top, wanted.width, wanted.height},
                         VIPS_REGION_ADDR_TOPLEFT(region), VIPS_REGION_LSKIP(region), &error)) {
    mosaic_task_advance(source->job->task, (gint64)wanted.width * wanted.height);
    return 0;
  }
  pthread_mutex_lock(&source->lock);
  if (!source->error)
    source->error = g_steal_pointer(&error);
  pthread_mutex_unlock(&source->lock);
  return -1;
}

static gboolean cut(Source *source, const char *path) {
  const MosaicLayout *layout = &source->job->layout;
  mosaic_vips_start();
  g_autoptr(MosaicVipsImage) image = vips_image_new();
  vips_image_init_fields(image, layout->shown.width, layout->shown.height, layout->bands, VIPS_FORMAT_UCHAR,
                         VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
  vips_image_set_int(image, VIPS_META_CONCURRENCY, mosaic_task_threads(source->job->task));
  g_autofree char *suffix =
      g_strconcat(mosaic_deep_zoom_suffix(source->job), layout->bands == 4 ? "[compression=1]" : "[Q=90]", NULL);
  return vips_image_pipelinev(image, VIPS_DEMAND_STYLE_SMALLTILE, NULL) == 0 &&
         vips_image_generate(image, NULL, draw, NULL, source, NULL) == 0 &&
         vips_dzsave(image, path, "suffix", suffix, "tile_size", MOSAIC_DEEP_ZOOM_SIDE, "overlap",
                     MOSAIC_DEEP_ZOOM_OVERLAP, NULL) == 0;
}

gboolean mosaic_write_deep_zoom(const MosaicExportJob *job, GError **error) {
  g_autofree char *path = g_build_filename(mosaic_output_folder_workplace(job->folder), MOSAIC_DEEP_ZOOM_NAME, NULL);
  Source source = {.job = job};
  gboolean saved = cut(&source, path);
  g_autofree char *reason = mosaic_vips_take_error();
  if (source.error) {
    g_propagate_error(error, source.error);
    return FALSE;
  }
  if (!saved)
    return mosaic_fail(error, MOSAIC_ERROR_OUTPUT, "%s", reason);
  /* It holds the date. */
  g_autofree char *properties = g_strconcat(path, "_files/vips-properties.xml", NULL);
  unlink(properties);
  return TRUE;
}
