#include "formats/vips-bridge.h"

enum { STRIP_HEIGHT = 16 };

static void keep_quiet(const char *domain, GLogLevelFlags level, const char *message, gpointer data) {}

static void start_vips(void) {
  if (VIPS_INIT("mosaic"))
    g_error("libvips cannot start: %s", vips_error_buffer());
  /* It warns of every odd tag in every photo. */
  g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING | G_LOG_LEVEL_MESSAGE, keep_quiet, NULL);
  /* Cached operations would hold on to files and memory, and none is ever repeated. */
  vips_cache_set_max(0);
  vips_concurrency_set(mosaic_task_threads(NULL));
  vips_block_untrusted_set(TRUE);
}

void mosaic_vips_start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_vips);
}

void mosaic_vips_begin_reading(void) {
  mosaic_vips_start();
  vips_error_freeze();
}

void mosaic_vips_end_reading(void) {
  vips_error_thaw();
}

void mosaic_vips_keep(VipsImage *image, gpointer data, GDestroyNotify release) {
  g_signal_connect_swapped(image, "postclose", G_CALLBACK(release), data);
}

int mosaic_vips_colour_bands(const VipsImage *image) {
  if (image->Bands < 3 || image->Type == VIPS_INTERPRETATION_B_W || image->Type == VIPS_INTERPRETATION_GREY16)
    return 1;
  return image->Type == VIPS_INTERPRETATION_CMYK ? 4 : 3;
}

VipsImage *mosaic_vips_scale_colours(VipsImage *image, double factor, double offset) {
  g_autofree double *factors = g_new(double, image->Bands), *offsets = g_new(double, image->Bands);
  for (int band = 0; band < image->Bands; band++) {
    gboolean is_colour = band < mosaic_vips_colour_bands(image);
    factors[band] = is_colour ? factor : 1;
    offsets[band] = is_colour ? offset : 0;
  }
  g_autoptr(MosaicVipsImage) scaled = NULL;
  VipsImage *cast = NULL;
  if (vips_linear(image, &scaled, factors, offsets, image->Bands, NULL))
    return NULL;
  return vips_cast(scaled, &cast, image->BandFmt, NULL) ? NULL : cast;
}

VipsImage *mosaic_picture_to_vips(MosaicPicture *picture) {
  mosaic_vips_start();
  VipsImage *image = vips_image_new_from_memory(picture->pixels, mosaic_picture_bytes(picture), picture->width,
                                                picture->height, picture->bands, VIPS_FORMAT_UCHAR);
  if (!image)
    return NULL;
  image->Type = picture->bands == 1 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
  mosaic_vips_keep(image, mosaic_picture_ref(picture), (GDestroyNotify)mosaic_picture_unref);
  return image;
}

MosaicPicture *mosaic_picture_from_vips(VipsImage *image, MosaicTask *task) {
  g_return_val_if_fail(image->BandFmt == VIPS_FORMAT_UCHAR, NULL);
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(image->Xsize, image->Ysize, image->Bands);
  g_autoptr(GObject) owner = G_OBJECT(vips_region_new(image));
  VipsRegion *region = VIPS_REGION(owner);
  for (int top = 0; top < picture->height; top += STRIP_HEIGHT) {
    VipsRect strip = {0, top, picture->width, MIN(STRIP_HEIGHT, picture->height - top)};
    if (!mosaic_task_continues(task, NULL) || vips_region_prepare(region, &strip))
      return NULL;
    for (int y = top; y < top + strip.height; y++)
      memcpy(mosaic_picture_at(picture, 0, y), VIPS_REGION_ADDR(region, 0, y), VIPS_IMAGE_SIZEOF_LINE(image));
  }
  return g_steal_pointer(&picture);
}

/* Empties libvips' error buffer, and returns its first line. */
static char *take_error(void) {
  g_autofree char *buffer = vips_error_buffer_copy();
  buffer[strcspn(buffer, "\n")] = '\0';
  return mosaic_printable(buffer);
}

gboolean mosaic_vips_fail(GError **error, MosaicError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *reason = take_error();
  return *reason ? mosaic_fail(error, code, "%s (%s)", message, reason) : mosaic_fail(error, code, "%s", message);
}
