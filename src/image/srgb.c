#include "image/srgb.h"

#include "image/known-profiles.h"

#include <lcms2.h>

/* The image's own bytes, or NULL. */
static const void *profile_of(VipsImage *image, gsize *length) {
  const void *bytes = NULL;
  if (vips_image_get_typeof(image, VIPS_META_ICC_NAME))
    vips_image_get_blob(image, VIPS_META_ICC_NAME, &bytes, length);
  return bytes;
}

/* A profile cannot describe HDR, so its maker adds the code points, and curves that only look tolerable. */
static MosaicColourTags tags_in_profile(VipsImage *image) {
  MosaicColourTags tags = {0};
  gsize length = 0;
  const void *bytes = profile_of(image, &length);
  cmsHPROFILE profile = bytes ? cmsOpenProfileFromMem(bytes, length) : NULL;
  if (!profile)
    return tags;
  const cmsVideoSignalType *codes = cmsReadTag(profile, cmsSigcicpTag);
  if (codes)
    tags = mosaic_colour_tags_from_code_points(codes->ColourPrimaries, codes->TransferCharacteristics);
  cmsCloseProfile(profile);
  return tags;
}

/* A conversion to 8 bits would clip a deeper alpha, in some versions of libvips, and not scale it. */
static VipsImage *with_alpha_of(VipsImage *srgb, VipsImage *image) {
  g_autoptr(MosaicVipsImage) colours = NULL, alpha = NULL;
  VipsImage *joined = NULL;
  if (vips_extract_band(srgb, &colours, 0, "n", 3, NULL) || vips_msb(image, &alpha, "band", image->Bands - 1, NULL))
    return NULL;
  return vips_bandjoin2(colours, alpha, &joined, NULL) ? NULL : joined;
}

/* libvips has a CMYK profile for files without one, and embeds it in those that it writes. */
static gboolean uses_stock_cmyk_profile(VipsImage *image) {
  gsize length = 0;
  const void *bytes = profile_of(image, &length);
  VipsBlob *stock = NULL;
  if (!bytes || vips_profile_load("cmyk", &stock, NULL))
    return TRUE;
  gboolean is_stock = length == VIPS_AREA(stock)->length && memcmp(bytes, VIPS_AREA(stock)->data, length) == 0;
  vips_area_unref(VIPS_AREA(stock));
  return is_stock;
}

static VipsImage *by_profile(VipsImage *image) {
  gboolean cmyk = image->Type == VIPS_INTERPRETATION_CMYK;
  if (!cmyk && !vips_image_get_typeof(image, VIPS_META_ICC_NAME))
    return NULL;
  /* With the perceptual intent, later versions of libvips make that one too dark. */
  VipsIntent intent = cmyk && uses_stock_cmyk_profile(image) ? VIPS_INTENT_RELATIVE : VIPS_INTENT_PERCEPTUAL;
  g_autoptr(MosaicVipsImage) srgb = NULL;
  if (vips_icc_transform(image, &srgb, "srgb", "embedded", TRUE, "input_profile", cmyk ? "cmyk" : NULL, "intent",
                         intent, "depth", 8, NULL))
    return NULL;
  return srgb->Bands > 3 && image->BandFmt == VIPS_FORMAT_USHORT ? with_alpha_of(srgb, image) : g_steal_pointer(&srgb);
}

static VipsImage *converted(VipsImage *image, const MosaicColourTags *tags) {
  MosaicColourTags hdr = mosaic_colour_tags_are_hdr(tags) ? *tags : tags_in_profile(image);
  if (mosaic_colour_tags_are_hdr(&hdr) && image->Type != VIPS_INTERPRETATION_CMYK)
    return mosaic_colour_tags_apply(&hdr, image);
  VipsImage *srgb = by_profile(image);
  if (srgb)
    return srgb;
  if (!mosaic_colour_tags_are_srgb(tags))
    return mosaic_colour_tags_apply(tags, image);
  return vips_colourspace(image, &srgb, VIPS_INTERPRETATION_sRGB, NULL) ? NULL : srgb;
}

static VipsImage *stretched_to_full_range(VipsImage *image) {
  double unit = image->BandFmt == VIPS_FORMAT_USHORT ? 256 : 1;
  double factor = vips_image_get_format_max(image->BandFmt) / ((235 - 16) * unit);
  return mosaic_vips_scale_colours(image, factor, 0.5 - 16 * unit * factor);
}

/* For small pictures only, as it cannot be interrupted. */
static MosaicConversion *known_conversion(VipsImage *image, const MosaicColourTags *tags) {
  enum { MOST_PIXELS = 4 << 20 };
  gsize length = 0;
  const void *profile = profile_of(image, &length);
  gboolean is_plain = image->BandFmt == VIPS_FORMAT_UCHAR && image->Bands == 3 &&
                      image->Type == VIPS_INTERPRETATION_sRGB && !tags->is_limited_range &&
                      !mosaic_colour_tags_are_hdr(tags);
  return is_plain && VIPS_IMAGE_N_PELS(image) <= MOST_PIXELS ? mosaic_conversion_for(profile, length) : NULL;
}

MosaicPicture *mosaic_srgb_from_vips(VipsImage *image, const MosaicColourTags *tags, MosaicTask *task) {
  MosaicConversion *conversion = known_conversion(image, tags);
  if (conversion) {
    MosaicPicture *picture = mosaic_picture_from_vips(image, task);
    if (picture)
      mosaic_conversion_apply(conversion, picture);
    return picture;
  }
  g_autoptr(MosaicVipsImage) full = tags->is_limited_range ? stretched_to_full_range(image) : g_object_ref(image);
  g_autoptr(MosaicVipsImage) colours = full ? converted(full, tags) : NULL;
  g_autoptr(MosaicVipsImage) bytes = NULL;
  if (!colours || vips_cast_uchar(colours, &bytes, NULL))
    return NULL;
  return mosaic_picture_from_vips(bytes, task);
}

MosaicPicture *mosaic_srgb_from_jpeg(MosaicPicture *picture, GBytes *profile, MosaicTask *task) {
  g_autoptr(MosaicVipsImage) image = mosaic_picture_to_vips(picture);
  if (picture->bands == 4)
    image->Type = VIPS_INTERPRETATION_CMYK;
  if (profile)
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
  mosaic_vips_begin_reading();
  MosaicPicture *srgb = mosaic_srgb_from_vips(image, &(MosaicColourTags){0}, task);
  mosaic_vips_end_reading();
  return srgb;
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
