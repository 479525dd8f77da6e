/* The whole photos that a page shows, and the overview of a page in one file. They are encoded afresh from pixels, so
 * no metadata comes with them. */
#include "export/page.h"

#include "base/parallel.h"
#include "export/shown.h"
#include "export/writers.h"
#include "formats/jpeg-codec.h"
#include "library/pixels.h"
#include "mosaic/i18n.h"

#include <math.h>

/* The more photos there are, the smaller each is. */
#define PIXELS_OF_ALL 400e6
#define MOST_PIXELS 1.5e6
#define FEWEST_PIXELS 5e4

#define OVERVIEW_PIXELS 8e6 /* a phone's canvas holds 16 million */
#define WEBP_BYTES_A_PIXEL 0.12
#define FEWEST_BYTES 1500

enum { JPEG_QUALITY = 82, WEBP_QUALITY = 70, WEBP_SIDE = 16383 };

typedef struct {
  const MosaicExportJob *job;
  const GArray *photos;
  gsize bytes_each;
  GBytes **encoded;
} Work;

static MosaicPicture *draw_photo(const Work *work, gint64 number, double pixels, GError **error) {
  mosaic_task_advance(work->job->task, 1);
  return mosaic_shown_photo(mosaic_renderer_scene(work->job->drawing.renderer)->library,
                            g_array_index(work->photos, int, number), pixels, error);
}

static gboolean save_photo(gint64 number, int worker, gpointer data, GError **error) {
  const Work *work = data;
  g_autoptr(MosaicPicture) picture =
      draw_photo(work, number, CLAMP(PIXELS_OF_ALL / work->photos->len, FEWEST_PIXELS, MOST_PIXELS), error);
  g_autoptr(GBytes) jpeg = picture ? mosaic_jpeg_encode(picture, JPEG_QUALITY) : NULL;
  g_autofree char *name = g_strdup_printf("photo-%d.jpg", (int)number);
  return jpeg && mosaic_output_folder_add(work->job->folder, name, jpeg, error);
}

gboolean mosaic_write_page_photos(const MosaicExportJob *job, const GArray *photos, GError **error) {
  mosaic_task_begin(job->task, _("Drawing the photos"), photos->len);
  return mosaic_parallel_for(job->task, photos->len, save_photo, &(Work){job, photos, 0, NULL}, error);
}

/* A picture that takes too many bytes is made smaller. */
static GBytes *encode_within(MosaicPicture *picture, gsize bytes) {
  GBytes *webp = mosaic_webp_encode(picture, WEBP_QUALITY);
  for (double scale = 1; g_bytes_get_size(webp) > bytes && scale * MAX(picture->width, picture->height) > 1;) {
    scale *= 0.97 * sqrt((double)bytes / (double)g_bytes_get_size(webp));
    g_autoptr(MosaicPicture) smaller =
        mosaic_picture_resample(picture, mosaic_picture_area(picture, MOSAIC_WHOLE_AREA),
                                (int)ceil(picture->width * scale), (int)ceil(picture->height * scale));
    g_bytes_unref(webp);
    webp = mosaic_webp_encode(smaller, WEBP_QUALITY);
  }
  return webp;
}

static gboolean encode_photo(gint64 number, int worker, gpointer data, GError **error) {
  const Work *work = data;
  g_autoptr(MosaicPicture) picture =
      draw_photo(work, number, MIN((double)work->bytes_each / WEBP_BYTES_A_PIXEL, MOST_PIXELS), error);
  if (picture)
    work->encoded[number] = encode_within(picture, work->bytes_each);
  return picture != NULL;
}

static GBytes *encode_overview(const MosaicExportJob *job, gsize bytes, GError **error) {
  const MosaicSheet *sheet = &job->drawing.sheet;
  double scale =
      MIN(sqrt(OVERVIEW_PIXELS / sheet->width / sheet->height), (double)WEBP_SIDE / MAX(sheet->width, sheet->height));
  g_auto(MosaicDrawing) small = mosaic_drawing_scaled(&job->drawing, MIN(scale, 1));
  g_autoptr(MosaicPicture) picture =
      mosaic_drawing_flatten(&small, (MosaicRect){0, 0, small.sheet.width, small.sheet.height},
                             (const guint8[]){255, 255, 255}, job->task, error);
  return picture ? encode_within(picture, bytes) : NULL;
}

static void append_address(GString *script, GBytes *webp) {
  g_autofree char *digits = g_base64_encode(g_bytes_get_data(webp, NULL), g_bytes_get_size(webp));
  g_string_append_printf(script, "\"data:image/webp;base64,%s\"", digits);
}

gboolean mosaic_append_page_pictures(const MosaicExportJob *job, const GArray *photos, gsize room, GString *script,
                                     GError **error) {
  const gsize overview_bytes = 3000000, of_each_address = 32;
  gsize start = script->len;
  g_autoptr(GBytes) overview = encode_overview(job, overview_bytes, error);
  if (!overview)
    return FALSE;
  append_address(g_string_append(script, "MOSAIC.overview = "), overview);

  gsize each = (room - MIN(room, script->len - start)) / MAX(photos->len, 1);
  g_autofree GBytes **encoded = g_new0(GBytes *, photos->len + 1);
  Work work = {job, photos, MAX((each - MIN(each, of_each_address)) / 4 * 3, FEWEST_BYTES), encoded};
  mosaic_task_begin(job->task, _("Drawing the photos"), photos->len);
  gboolean ok = mosaic_parallel_for(job->task, photos->len, encode_photo, &work, error);
  g_string_append(script, ";\nMOSAIC.photos = [\n");
  for (guint i = 0; i < photos->len; i++) {
    g_autoptr(GBytes) webp = encoded[i];
    if (ok)
      append_address(script, webp);
    g_string_append(script, ",\n");
  }
  g_string_append(script, "];\n");
  return ok;
}
