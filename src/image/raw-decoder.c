/* Cameras' raw files, through LibRaw: the camera's own preview if that is large enough, else the sensor's data. */
#include "image/decoder.h"

#include "config.h"

#if MOSAIC_HAS_LIBRAW

#include "formats/jpeg-codec.h"
#include "image/srgb.h"
#include "image/xmp.h"

#include <libraw.h>
#include <time.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(libraw_data_t, libraw_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(libraw_processed_image_t, libraw_dcraw_clear_mem)

static gboolean succeeds(MosaicImageFile *file, int status) {
  if (status == LIBRAW_FILE_UNSUPPORTED || status == LIBRAW_NOT_IMPLEMENTED)
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
  if (status == LIBRAW_TOO_BIG)
    return mosaic_image_file_fail(file, MOSAIC_FAULT_TOO_LARGE);
  return status == LIBRAW_SUCCESS ||
         mosaic_image_file_fail(file,
                                status == LIBRAW_UNSUFFICIENT_MEMORY ? MOSAIC_FAULT_NO_MEMORY : MOSAIC_FAULT_DAMAGED);
}

static int stop_if_cancelled(void *task, enum LibRaw_progress stage, int done, int total) {
  return !mosaic_task_continues(task, NULL);
}

static libraw_data_t *open_raw(MosaicImageFile *file, gboolean at_half_size) {
  g_autoptr(libraw_data_t) raw = libraw_init(0);
  if (!raw)
    return NULL;
  /* Its own handler prints. */
  libraw_set_dataerror_handler(raw, NULL, NULL);
  libraw_set_progress_handler(raw, stop_if_cancelled, file->task);
  raw->params.use_camera_wb = TRUE;
  raw->params.half_size = at_half_size;
  gsize length;
  const void *bytes = g_bytes_get_data(file->contents, &length);
  return succeeds(file, libraw_open_buffer(raw, (void *)bytes, length)) ? g_steal_pointer(&raw) : NULL;
}

static void read_details(const libraw_data_t *raw, MosaicDetails *details) {
  /* LibRaw reads the camera's clock as this computer's local time. */
  g_autoptr(GDateTime) local = raw->other.timestamp > 0 ? g_date_time_new_from_unix_local(raw->other.timestamp) : NULL;
  if (local)
    details->taken = mosaic_day_from_time(raw->other.timestamp + g_date_time_get_utc_offset(local) / G_USEC_PER_SEC);
  if (raw->idata.xmpdata)
    mosaic_details_read_xmp(details, raw->idata.xmpdata, strnlen(raw->idata.xmpdata, raw->idata.xmplen));
}

static gboolean read_header(MosaicImageFile *file) {
  static const int orientations[] = {1, 2, 4, 3, 5, 8, 6, 7};
  g_autoptr(libraw_data_t) raw = open_raw(file, FALSE);
  if (!raw)
    return FALSE;
  file->orientation = orientations[raw->sizes.flip & 7];
  read_details(raw, &file->details);
  raw->params.user_flip = 0;
  if (!succeeds(file, libraw_adjust_sizes_info_only(raw)))
    return FALSE;
  file->width = raw->sizes.iwidth;
  file->height = raw->sizes.iheight;
  file->bytes_held = 14;
  return file->width > 0 && file->height > 0;
}

static VipsImage *image_of(const libraw_processed_image_t *bitmap) {
  if (bitmap->bits != 8 || (bitmap->colors != 1 && bitmap->colors != 3))
    return NULL;
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(bitmap->width, bitmap->height, bitmap->colors);
  memcpy(picture->pixels, bitmap->data, MIN(bitmap->data_size, mosaic_picture_bytes(picture)));
  return mosaic_picture_to_vips(picture);
}

static VipsImage *decode_jpeg_preview(const MosaicImageFile *file, GBytes *jpeg) {
  MosaicJpegHeader header;
  if (!mosaic_jpeg_read_header(jpeg, &header))
    return NULL;
  g_autoptr(GBytes) profile = !header.profile && header.says_adobe_rgb ? mosaic_adobe_rgb_profile() : header.profile;
  if (header.bands == 4 || !mosaic_image_file_can_use(file, header.width, header.height))
    return NULL;
  int shrink = mosaic_jpeg_shrink((double)MIN(header.width, header.height) / file->short_side);
  g_autoptr(MosaicPicture) picture = mosaic_jpeg_decode(jpeg, header.bands, shrink, file->task);
  VipsImage *image = picture ? mosaic_picture_to_vips(picture) : NULL;
  if (image && profile)
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
  return image;
}

static VipsImage *decode_preview(MosaicImageFile *file) {
  g_autoptr(libraw_data_t) raw = file->short_side ? open_raw(file, FALSE) : NULL;
  if (!raw || libraw_unpack_thumb(raw) != LIBRAW_SUCCESS)
    return NULL;
  if (raw->thumbnail.tformat == LIBRAW_THUMBNAIL_JPEG) {
    g_autoptr(GBytes) jpeg = g_bytes_new_static(raw->thumbnail.thumb, raw->thumbnail.tlength);
    return decode_jpeg_preview(file, jpeg);
  }
  g_autoptr(libraw_processed_image_t) bitmap =
      raw->thumbnail.tformat == LIBRAW_THUMBNAIL_BITMAP ? libraw_dcraw_make_mem_thumb(raw, NULL) : NULL;
  return bitmap && mosaic_image_file_can_use(file, bitmap->width, bitmap->height) ? image_of(bitmap) : NULL;
}

static VipsImage *develop(MosaicImageFile *file) {
  gboolean at_half_size = file->short_side && 2 * file->short_side <= MIN(file->width, file->height);
  g_autoptr(libraw_data_t) raw = open_raw(file, at_half_size);
  if (!raw)
    return NULL;
  raw->params.user_flip = 0;
  if (!succeeds(file, libraw_unpack(raw)) || !succeeds(file, libraw_dcraw_process(raw)))
    return NULL;
  g_autoptr(libraw_processed_image_t) bitmap = libraw_dcraw_make_mem_image(raw, NULL);
  return bitmap ? image_of(bitmap) : NULL;
}

static gboolean read_pixels(MosaicImageFile *file) {
  file->image = decode_preview(file);
  if (!file->image)
    file->image = develop(file);
  return file->image != NULL;
}

const MosaicDecoder mosaic_raw_decoder = {
    .needs_contents = TRUE, .read_header = read_header, .read_pixels = read_pixels};

#else

static gboolean read_header(MosaicImageFile *file) {
  return mosaic_image_file_fail(file, MOSAIC_FAULT_NO_LIBRAW);
}

const MosaicDecoder mosaic_raw_decoder = {.read_header = read_header};

#endif
