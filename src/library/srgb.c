#include "library/srgb.h"

#include "library/pixels.h"

#include <lcms2.h>

static gboolean apply_profile(VipsImage *image, VipsImage **out) {
  gboolean cmyk = image->Type == VIPS_INTERPRETATION_CMYK;
  if (!cmyk && !vips_image_get_typeof(image, VIPS_META_ICC_NAME))
    return FALSE;
  return vips_icc_transform(image, out, "srgb", "embedded", TRUE, "input_profile", cmyk ? "cmyk" : NULL, "intent",
                            VIPS_INTENT_PERCEPTUAL, NULL) == 0;
}

MosaicPicture *mosaic_srgb_from_vips(VipsImage *image, MosaicTask *task) {
  g_autoptr(MosaicVipsImage) colours = NULL;
  g_autoptr(MosaicVipsImage) bytes = NULL;
  g_autoptr(MosaicVipsImage) bands = NULL;
  if (!apply_profile(image, &colours) && vips_colourspace(image, &colours, VIPS_INTERPRETATION_sRGB, NULL))
    return NULL;
  if (vips_cast_uchar(colours, &bytes, NULL) ||
      vips_extract_band(bytes, &bands, 0, "n", CLAMP(bytes->Bands, 3, 4), NULL))
    return NULL;
  return mosaic_picture_from_vips(bands, task);
}

MosaicPicture *mosaic_srgb_from_jpeg(MosaicPicture *picture, GBytes *profile, MosaicTask *task) {
  if (!profile && picture->bands != 4)
    return mosaic_picture_as_rgb(picture);
  g_autoptr(MosaicVipsImage) image = mosaic_picture_to_vips(picture);
  if (picture->bands == 4)
    image->Type = VIPS_INTERPRETATION_CMYK;
  if (profile)
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
  return mosaic_srgb_from_vips(image, task);
}

GBytes *mosaic_adobe_rgb_profile(void) {
  static const cmsCIExyY white = {0.3127, 0.3290, 1};
  static const cmsCIExyYTRIPLE primaries = {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  cmsToneCurve *gamma = cmsBuildGamma(NULL, 563.0 / 256);
  cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){gamma, gamma, gamma});
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(profile, NULL, &length);
  void *bytes = g_malloc(length);
  cmsSaveProfileToMem(profile, bytes, &length);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(gamma);
  return g_bytes_new_take(bytes, length);
}
