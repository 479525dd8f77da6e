/* What the decoders share, and those that libvips' loaders serve as they are. */
#include "image/decoder.h"

#include "image/xmp.h"

#include <math.h>
#include <unistd.h>

static int load(const char *loader, const char *options, GObject *source, VipsImage **image, ...) {
  va_list optional;
  va_start(optional, image);
  int result = vips_call_split_option_string(loader, options, optional, source, image);
  va_end(optional);
  return result;
}

static void read_details(VipsImage *image, MosaicDetails *details) {
  const void *bytes;
  gsize length;
  if (vips_image_get_typeof(image, VIPS_META_EXIF_NAME) &&
      !vips_image_get_blob(image, VIPS_META_EXIF_NAME, &bytes, &length))
    mosaic_details_read_exif(details, bytes, length);
  if (vips_image_get_typeof(image, VIPS_META_XMP_NAME) &&
      !vips_image_get_blob(image, VIPS_META_XMP_NAME, &bytes, &length))
    mosaic_details_read_xmp(details, bytes, length);
}

/* libvips never sees a file's name, in which it would read brackets as options. */
gboolean mosaic_image_file_load(MosaicImageFile *file, const char *loader, const char *options) {
  if (!vips_type_find("VipsOperation", loader))
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
  lseek(file->descriptor, 0, SEEK_SET);
  g_autoptr(GObject) source = G_OBJECT(vips_source_new_from_descriptor(file->descriptor));
  if (!source || load(loader, options, source, &file->image, "access", VIPS_ACCESS_SEQUENTIAL, "memory", TRUE,
                      "fail_on", VIPS_FAIL_ON_ERROR, NULL))
    return FALSE;
  file->width = file->image->Xsize;
  file->height = file->image->Ysize;
  file->orientation = vips_image_get_orientation(file->image);
  read_details(file->image, &file->details);
  return TRUE;
}

gboolean mosaic_image_file_can_use(const MosaicImageFile *file, int width, int height) {
  const double nearly = 0.9, other_shape = 0.02;
  return file->short_side > 0 && MIN(width, height) >= nearly * MIN(file->short_side, MIN(file->width, file->height)) &&
         (gint64)width * height <= 2 * (gint64)file->width * file->height &&
         fabs((double)width * file->height / ((double)height * file->width) - 1) <= other_shape;
}

gboolean mosaic_image_file_read(const MosaicImageFile *file, gint64 offset, gsize length, void *bytes) {
  return lseek(file->descriptor, offset, SEEK_SET) == offset && read(file->descriptor, bytes, length) == (gssize)length;
}

static gboolean read_gif_header(MosaicImageFile *file) {
  enum { SIZE_OFFSET = 6, LONGEST_SIDE_IN_EVERY_LIBVIPS = 16383 };
  guint16 size[2];
  if (mosaic_image_file_read(file, SIZE_OFFSET, sizeof size, size) &&
      MAX(GUINT16_FROM_LE(size[0]), GUINT16_FROM_LE(size[1])) > LONGEST_SIDE_IN_EVERY_LIBVIPS)
    file->fault = MOSAIC_FAULT_UNSUPPORTED;
  file->bytes_held = 8;
  return mosaic_image_file_load(file, "gifload_source", NULL);
}

static gboolean read_webp_header(MosaicImageFile *file) {
  file->bytes_held = 12;
  return mosaic_image_file_load(file, "webpload_source", NULL);
}

const MosaicDecoder mosaic_gif_decoder = {.is_lossless = TRUE, .read_header = read_gif_header};
const MosaicDecoder mosaic_webp_decoder = {.is_lossless = TRUE, .read_header = read_webp_header};
