/* WebP. Its encoder needs the whole picture, so strips are only converted to its colour planes as they come. libvips
 * would do the same job, but could not be cancelled. */
#include "export/writers.h"

#include "export/exif.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <errno.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { QUALITY = 90, METHOD = 2, LARGE_PIXELS = 50000000 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPData, WebPDataClear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPMux, WebPMuxDelete)

static void copy_plane(guint8 *to, const guint8 *from, int stride, int top, int rows) {
  if (from)
    memcpy(to + (gsize)top * stride, from, (gsize)rows * stride);
  else
    memset(to + (gsize)top * stride, 255, (gsize)rows * stride);
}

static GBytes *convert(const MosaicStrip *strip, gpointer data) {
  const WebPPicture *whole = data;
  g_auto(WebPPicture) part = {.width = strip->width, .height = strip->rows};
  if (!(strip->bands == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB)(&part, strip->pixels,
                                                                          strip->width * strip->bands))
    g_error("out of memory");
  copy_plane(whole->y, part.y, whole->y_stride, strip->top, strip->rows);
  copy_plane(whole->u, part.u, whole->uv_stride, strip->top / 2, (strip->rows + 1) / 2);
  copy_plane(whole->v, part.v, whole->uv_stride, strip->top / 2, (strip->rows + 1) / 2);
  if (whole->a)
    copy_plane(whole->a, part.a, whole->a_stride, strip->top, strip->rows);
  return g_bytes_new(NULL, 0);
}

typedef struct {
  MosaicTask *task;
  int percent;
} Progress;

static int report_progress(int percent, const WebPPicture *picture) {
  Progress *progress = picture->user_data;
  mosaic_task_advance(progress->task, percent - progress->percent);
  progress->percent = percent;
  return mosaic_task_continues(progress->task, NULL);
}

static gboolean compress(const MosaicExportJob *job, WebPPicture *picture, WebPMemoryWriter *out, GError **error) {
  WebPConfig config;
  WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, (float)(job->options->quality ?: QUALITY));
  config.method = METHOD;
  if ((gint64)picture->width * picture->height > LARGE_PIXELS) {
    /* All blocks' headers must fit in 512 KiB. */
    config.segments = 1;
    config.partition_limit = 100;
  }
  Progress progress = {job->task, 0};
  picture->writer = WebPMemoryWrite;
  picture->custom_ptr = out;
  picture->progress_hook = report_progress;
  picture->user_data = &progress;
  mosaic_task_begin(job->task, _("Compressing"), 100);
  gboolean encoded = WebPEncode(&config, picture);
  picture->user_data = NULL;
  return mosaic_task_continues(job->task, error) &&
         (encoded || mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                                 _("This mosaic has too much detail for a WebP file. Save it as .jpg or .tif.")));
}

static gboolean add_chunk(WebPMux *mux, const char name[4], GBytes *bytes) {
  return WebPMuxSetChunk(mux, name, &(WebPData){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}, TRUE) ==
         WEBP_MUX_OK;
}

static gboolean write_with_metadata(const MosaicExportJob *job, const WebPMemoryWriter *encoded, GError **error) {
  g_autoptr(WebPMux) mux = WebPMuxCreate(&(WebPData){encoded->mem, encoded->size}, FALSE);
  g_autoptr(GBytes) exif = mosaic_exif_of_resolution(job->drawing.sheet.dpi);
  g_auto(WebPData) whole = {0};
  if (!mux || !add_chunk(mux, "ICCP", mosaic_profile_bytes(job->profile)) || !add_chunk(mux, "EXIF", exif) ||
      WebPMuxAssemble(mux, &whole) != WEBP_MUX_OK)
    return mosaic_fail_to_write(job->path, ENOMEM, error);
  return mosaic_output_file_write(job->file, whole.bytes, whole.size, error);
}

GBytes *mosaic_webp_encode(const MosaicPicture *picture, int quality) {
  WebPConfig config;
  WebPConfigPreset(&config, WEBP_PRESET_PHOTO, (float)quality);
  config.method = METHOD;
  g_auto(WebPMemoryWriter) out = {0};
  g_auto(WebPPicture)
      planes = {.width = picture->width, .height = picture->height, .writer = WebPMemoryWrite, .custom_ptr = &out};
  if (!WebPPictureImportRGB(&planes, picture->pixels, picture->width * 3) || !WebPEncode(&config, &planes))
    g_error("out of memory");
  return g_bytes_new(out.mem, out.size);
}

gboolean mosaic_write_webp(MosaicExportJob *job, GError **error) {
  MosaicRect all = mosaic_sheet_pixels(&job->drawing.sheet);
  g_auto(WebPPicture) picture = {
      .width = all.width,
      .height = all.height,
      .colorspace = job->drawing.sheet.bands == 4 ? WEBP_YUV420A : WEBP_YUV420,
  };
  g_auto(WebPMemoryWriter) encoded = {0};
  if (!WebPPictureAlloc(&picture))
    return mosaic_fail_to_write(job->path, ENOMEM, error);
  return mosaic_export_stream(job, all, &(MosaicEncoder){.encode = convert, .data = &picture}, error) &&
         compress(job, &picture, &encoded, error) && write_with_metadata(job, &encoded, error);
}
