/* libvips reads a TIFF. libtiff tells damage from a variant that libvips lacks, and reads YCbCr, which libvips before
 * 8.16 refuses or takes for RGB. */
#include "image/decoder.h"

#include "platform/files.h"

#include <tiffio.h>
#include <unistd.h>

/* TIFFCleanup leaves the descriptor open. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFCleanup)

static int keep_quiet(TIFF *tiff, void *data, const char *module, const char *format, va_list arguments) {
  return 1;
}

static TIFF *open_tiff(const MosaicImageFile *file) {
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_quiet, NULL);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_quiet, NULL);
  lseek(file->descriptor, 0, SEEK_SET);
  /* Not mapped, as a file that is cut short meanwhile would crash the program. */
  TIFF *tiff = TIFFFdOpenExt(mosaic_descriptor_for_tiff(file->descriptor), "", "rm", options);
  TIFFOpenOptionsFree(options);
  return tiff;
}

static int short_field(TIFF *tiff, guint32 tag) {
  guint16 value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

static int side_field(TIFF *tiff, guint32 tag) {
  guint32 value = 0;
  TIFFGetField(tiff, tag, &value);
  return (int)MIN(value, G_MAXINT);
}

static gboolean is_all_there(TIFF *tiff) {
  guint64 length = TIFFGetSizeProc(tiff)(TIFFClientdata(tiff));
  guint32 pieces = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  for (guint32 i = 0; i < pieces; i++) {
    guint64 offset = TIFFGetStrileOffset(tiff, i);
    if (offset > length || TIFFGetStrileByteCount(tiff, i) > length - offset)
      return FALSE;
  }
  return TRUE;
}

static gboolean needs_libtiff(TIFF *tiff) {
  int compression = short_field(tiff, TIFFTAG_COMPRESSION);
  gboolean is_plain_ycbcr = short_field(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR &&
                            compression != COMPRESSION_JPEG && TIFFIsCODECConfigured(compression);
  return is_plain_ycbcr || compression == COMPRESSION_OJPEG;
}

static gboolean is_premultiplied(TIFF *tiff) {
  guint16 count = 0, *kinds = NULL;
  return TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
}

static gboolean vips_is_at_least(int major, int minor) {
  return vips_version(0) > major || (vips_version(0) == major && vips_version(1) >= minor);
}

static double opaque_to_vips(VipsInterpretation type) {
  if (type == VIPS_INTERPRETATION_RGB16 || type == VIPS_INTERPRETATION_GREY16)
    return G_MAXUINT16;
  return type == VIPS_INTERPRETATION_scRGB && vips_is_at_least(8, 15) ? 1 : G_MAXUINT8;
}

/* libvips divides such colours by their alpha, whose range it guesses from the colour space. */
static gboolean correct_division_by_alpha(MosaicImageFile *file) {
  double guessed = opaque_to_vips(file->image->Type);
  if (vips_band_format_isint(file->image->BandFmt))
    return guessed == vips_image_get_format_max(file->image->BandFmt);
  g_autoptr(MosaicVipsImage) image = g_steal_pointer(&file->image);
  file->image = mosaic_vips_scale_colours(image, 1 / guessed, 0);
  return file->image != NULL;
}

static gboolean open_with_vips(MosaicImageFile *file, TIFF *tiff) {
  /* From 8.17 on, it refuses a strip of more than some megabytes unless told otherwise. */
  if (!mosaic_image_file_load(file, "tiffload_source", vips_is_at_least(8, 17) ? "unlimited=true" : NULL))
    return FALSE;
  file->bytes_held = MAX(4, (int)VIPS_IMAGE_SIZEOF_PEL(file->image));
  return file->image->Type != VIPS_INTERPRETATION_MULTIBAND &&
         (!is_premultiplied(tiff) || correct_division_by_alpha(file));
}

static gboolean read_header(MosaicImageFile *file) {
  enum { REASON_BYTES = 1024 };
  g_autoptr(TIFF) tiff = open_tiff(file);
  if (!tiff)
    return FALSE;
  file->width = side_field(tiff, TIFFTAG_IMAGEWIDTH);
  file->height = side_field(tiff, TIFFTAG_IMAGELENGTH);
  file->orientation = CLAMP(short_field(tiff, TIFFTAG_ORIENTATION), 1, 8);
  file->bytes_held = 8;
  gboolean is_whole = is_all_there(tiff);
  if (needs_libtiff(tiff) && !is_whole)
    return FALSE;
  gboolean opened = needs_libtiff(tiff) ? TIFFRGBAImageOK(tiff, (char[REASON_BYTES]){0}) : open_with_vips(file, tiff);
  if (is_whole && (!opened || !TIFFIsCODECConfigured(short_field(tiff, TIFFTAG_COMPRESSION))))
    file->fault = MOSAIC_FAULT_UNSUPPORTED;
  return opened;
}

static gboolean read_pixels(MosaicImageFile *file) {
  if (file->image)
    return TRUE;
  g_autoptr(TIFF) tiff = open_tiff(file);
  gsize count = (gsize)file->width * file->height;
  g_autofree guint32 *pixels = g_new(guint32, count);
  /* Asking for the file's own orientation leaves the pixels as they are stored. */
  if (!tiff || !TIFFReadRGBAImageOriented(tiff, file->width, file->height, pixels, file->orientation, TRUE))
    return FALSE;
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(file->width, file->height, 3);
  for (gsize i = 0; i < count; i++) {
    picture->pixels[3 * i] = TIFFGetR(pixels[i]);
    picture->pixels[3 * i + 1] = TIFFGetG(pixels[i]);
    picture->pixels[3 * i + 2] = TIFFGetB(pixels[i]);
  }
  file->image = mosaic_picture_to_vips(picture);
  guint32 length;
  void *profile;
  if (file->image && TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &length, &profile))
    vips_image_set_blob_copy(file->image, VIPS_META_ICC_NAME, profile, length);
  return file->image != NULL;
}

const MosaicDecoder mosaic_tiff_decoder = {.is_lossless = TRUE, .read_header = read_header, .read_pixels = read_pixels};
