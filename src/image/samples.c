#include "image/samples.h"

static gboolean is_lab(const VipsImage *image) {
  return image->Type == VIPS_INTERPRETATION_LAB || image->Type == VIPS_INTERPRETATION_LABS ||
         image->Type == VIPS_INTERPRETATION_LABQ || image->Type == VIPS_INTERPRETATION_XYZ;
}

/* Floating-point samples with no profile are linear light, as Photoshop and libvips write them. */
static gboolean is_linear(VipsImage *image) {
  return !vips_band_format_isint(image->BandFmt) && image->Type != VIPS_INTERPRETATION_CMYK &&
         !vips_image_get_typeof(image, VIPS_META_ICC_NAME);
}

static VipsImage *bands_of(VipsImage *image, int first, int count) {
  VipsImage *bands = NULL;
  return vips_extract_band(image, &bands, first, "n", count, NULL) ? NULL : bands;
}

static double white_of(const VipsImage *image) {
  return vips_band_format_isint(image->BandFmt) ? vips_image_get_format_max(image->BandFmt) : 1;
}

/* Rounded to `format`, in whose range `white` is the top. */
static VipsImage *rescaled(VipsImage *image, double white, VipsBandFormat format) {
  g_autoptr(MosaicVipsImage) scaled = NULL;
  VipsImage *cast = NULL;
  if (vips_linear1(image, &scaled, vips_image_get_format_max(format) / white, 0.5, NULL))
    return NULL;
  return vips_cast(scaled, &cast, format, NULL) ? NULL : cast;
}

static VipsImage *to_16_bits(VipsImage *image) {
  int colours = mosaic_vips_colour_bands(image);
  VipsInterpretation type = colours == 1 ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
  g_autoptr(MosaicVipsImage) samples = rescaled(image, white_of(image), VIPS_FORMAT_USHORT);
  VipsImage *copy = NULL;
  return !samples || vips_copy(samples, &copy, "interpretation", colours == 4 ? image->Type : type, NULL) ? NULL : copy;
}

/* A profile beside Lab is left over from an earlier form of the picture. */
static VipsImage *colours_of(VipsImage *image) {
  g_autoptr(MosaicVipsImage) bands = NULL;
  if (image->Coding == VIPS_CODING_LABQ)
    vips_colourspace(image, &bands, VIPS_INTERPRETATION_sRGB, NULL);
  else
    bands = bands_of(image, 0, mosaic_vips_colour_bands(image));
  g_autoptr(MosaicVipsImage) three = NULL;
  if (!bands || vips_bandjoin((VipsImage *[]){bands, bands, bands}, &three, 3 / bands->Bands, NULL))
    return NULL;
  VipsImage *copy = NULL;
  if (vips_copy(three, &copy, "interpretation", is_lab(image) ? bands->Type : VIPS_INTERPRETATION_scRGB, NULL))
    return NULL;
  vips_image_remove(copy, VIPS_META_ICC_NAME);
  return copy;
}

/* Beside Lab, libvips puts an unsigned alpha into signed samples as it is, and takes 255 for opaque in floats. */
static VipsImage *alpha_of(VipsImage *image) {
  g_autoptr(MosaicVipsImage) band = bands_of(image, mosaic_vips_colour_bands(image), 1);
  g_autoptr(MosaicVipsImage) alpha = NULL;
  VipsBandFormat format = image->BandFmt == VIPS_FORMAT_SHORT ? VIPS_FORMAT_USHORT : image->BandFmt;
  if (!band || vips_copy(band, &alpha, "format", format, NULL))
    return NULL;
  return rescaled(alpha, image->Type == VIPS_INTERPRETATION_LAB ? 255 : white_of(alpha), VIPS_FORMAT_UCHAR);
}

static VipsImage *from_lab_or_linear(VipsImage *image) {
  g_autoptr(MosaicVipsImage) colours = colours_of(image);
  if (!colours || image->Coding == VIPS_CODING_LABQ || image->Bands == mosaic_vips_colour_bands(image))
    return g_steal_pointer(&colours);
  g_autoptr(MosaicVipsImage) srgb = NULL, alpha = alpha_of(image);
  VipsImage *joined = NULL;
  if (!alpha || vips_colourspace(colours, &srgb, VIPS_INTERPRETATION_sRGB, NULL))
    return NULL;
  return vips_bandjoin2(srgb, alpha, &joined, NULL) ? NULL : joined;
}

VipsImage *mosaic_plain_samples(VipsImage *image) {
  if (is_lab(image) || is_linear(image))
    return from_lab_or_linear(image);
  if (vips_band_format_isint(image->BandFmt) && !vips_band_format_isuint(image->BandFmt))
    return NULL;
  g_autoptr(MosaicVipsImage) bands = bands_of(image, 0, MIN(image->Bands, mosaic_vips_colour_bands(image) + 1));
  if (!bands || bands->BandFmt == VIPS_FORMAT_UCHAR || bands->BandFmt == VIPS_FORMAT_USHORT)
    return g_steal_pointer(&bands);
  return to_16_bits(bands);
}
