/* JPEG XL, straight through libjxl. libvips refuses files with extra channels or with their sections out of order, and
 * in 8.14 gives an animation's last frame. */
#include "image/decoder.h"

#include <jxl/decode.h>
#include <jxl/thread_parallel_runner.h>
#include <jxl/version.h>

/* The arguments that ask about the colours of the decoded pixels. libjxl 0.9 dropped one that had no effect. */
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
#define OF_PIXELS NULL, JXL_COLOR_PROFILE_TARGET_DATA
#else
#define OF_PIXELS JXL_COLOR_PROFILE_TARGET_DATA
#endif

typedef void JxlThreads;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JxlThreads, JxlThreadParallelRunnerDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JxlDecoder, JxlDecoderDestroy)

/* Reads as far as the colours. */
static gboolean start(JxlDecoder *decoder, GBytes *contents, JxlBasicInfo *info) {
  JxlDecoderSubscribeEvents(decoder, JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
  JxlDecoderSetUnpremultiplyAlpha(decoder, JXL_TRUE);
  JxlDecoderSetInput(decoder, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
  return JxlDecoderProcessInput(decoder) == JXL_DEC_COLOR_ENCODING &&
         JxlDecoderGetBasicInfo(decoder, info) == JXL_DEC_SUCCESS;
}

static gboolean is_cmyk(const JxlDecoder *decoder, const JxlBasicInfo *info) {
  JxlExtraChannelInfo channel;
  for (guint32 i = 0; i < info->num_extra_channels; i++)
    if (JxlDecoderGetExtraChannelInfo(decoder, i, &channel) == JXL_DEC_SUCCESS && channel.type == JXL_CHANNEL_BLACK)
      return TRUE;
  return FALSE;
}

/* JPEG XL numbers them as H.273 does, but for P3, whose white it gives apart. */
static MosaicColourTags tags_of(const JxlDecoder *decoder) {
  enum { DISPLAY_P3 = 12 };
  JxlColorEncoding colours = {0};
  if (JxlDecoderGetColorAsEncodedProfile(decoder, OF_PIXELS, &colours) != JXL_DEC_SUCCESS)
    return (MosaicColourTags){0};
  gboolean is_display_p3 = colours.primaries == JXL_PRIMARIES_P3 && colours.white_point == JXL_WHITE_POINT_D65;
  return mosaic_colour_tags_from_code_points(is_display_p3 ? DISPLAY_P3 : (int)colours.primaries,
                                             (int)colours.transfer_function);
}

static gboolean read_header(MosaicImageFile *file) {
  g_autoptr(JxlDecoder) decoder = JxlDecoderCreate(NULL);
  /* Only so does it tell the orientation. */
  JxlDecoderSetKeepOrientation(decoder, JXL_TRUE);
  JxlBasicInfo info;
  if (!start(decoder, file->contents, &info))
    return FALSE;
  if (is_cmyk(decoder, &info))
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
  file->applied = file->orientation = (int)info.orientation;
  file->width = (int)(file->applied >= 5 ? info.ysize : info.xsize);
  file->height = (int)(file->applied >= 5 ? info.xsize : info.ysize);
  file->bytes_held = 24;
  file->tags = tags_of(decoder);
  return TRUE;
}

static VipsImage *new_image(const JxlBasicInfo *info) {
  gboolean is_deep = info->bits_per_sample > 8;
  VipsInterpretation colour = is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
  VipsInterpretation grey = is_deep ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
  VipsImage *image = vips_image_new_memory();
  vips_image_init_fields(image, (int)info->xsize, (int)info->ysize,
                         (int)info->num_color_channels + (info->alpha_bits ? 1 : 0),
                         is_deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                         info->num_color_channels == 1 ? grey : colour, 1, 1);
  return image;
}

static void attach_profile(const JxlDecoder *decoder, VipsImage *image) {
  gsize length = 0;
  JxlDecoderGetICCProfileSize(decoder, OF_PIXELS, &length);
  g_autofree guint8 *profile = g_malloc(length);
  if (length > 0 && JxlDecoderGetColorAsICCProfile(decoder, OF_PIXELS, profile, length) == JXL_DEC_SUCCESS)
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, profile, length);
}

static gboolean read_pixels(MosaicImageFile *file) {
  /* With no workers, the calling thread does the work. */
  g_autoptr(JxlThreads) threads = JxlThreadParallelRunnerCreate(NULL, file->threads > 1 ? file->threads : 0);
  g_autoptr(JxlDecoder) decoder = JxlDecoderCreate(NULL);
  JxlDecoderSetParallelRunner(decoder, JxlThreadParallelRunner, threads);
  JxlBasicInfo info;
  if (!start(decoder, file->contents, &info))
    return FALSE;
  VipsImage *image = file->image = new_image(&info);
  if (vips_image_write_prepare(image))
    return mosaic_image_file_fail(file, MOSAIC_FAULT_NO_MEMORY);
  attach_profile(decoder, image);
  JxlPixelFormat format = {.num_channels = image->Bands,
                           .data_type = image->BandFmt == VIPS_FORMAT_USHORT ? JXL_TYPE_UINT16 : JXL_TYPE_UINT8};
  return JxlDecoderProcessInput(decoder) == JXL_DEC_NEED_IMAGE_OUT_BUFFER &&
         JxlDecoderSetImageOutBuffer(decoder, &format, image->data, VIPS_IMAGE_SIZEOF_IMAGE(image)) ==
             JXL_DEC_SUCCESS &&
         JxlDecoderProcessInput(decoder) == JXL_DEC_FULL_IMAGE;
}

const MosaicDecoder mosaic_jxl_decoder = {
    .needs_contents = TRUE, .is_lossless = TRUE, .read_header = read_header, .read_pixels = read_pixels};
