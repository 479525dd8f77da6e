#include "image/known-profiles.h"

#include "formats/vips-bridge.h"

#include <lcms2.h>

enum { MOST_PROFILES = 16, LONGEST_PROFILE = 1 << 16 };

/* They are kept for good. A transform is NULL if its profile is not a plain one. */
static struct {
  GBytes *profile;
  cmsHTRANSFORM transform;
} known[MOST_PROFILES];

static gboolean is_plain(cmsHPROFILE profile) {
  return profile && cmsGetColorSpace(profile) == cmsSigRgbData && cmsIsMatrixShaper(profile) &&
         !cmsIsTag(profile, cmsSigcicpTag);
}

static cmsHTRANSFORM make_transform(const void *bytes, gsize length) {
  VipsBlob *blob = NULL;
  mosaic_vips_start();
  if (vips_profile_load("srgb", &blob, NULL))
    return NULL;
  cmsHPROFILE from = cmsOpenProfileFromMem(bytes, length);
  cmsHPROFILE to = cmsOpenProfileFromMem(VIPS_AREA(blob)->data, VIPS_AREA(blob)->length);
  /* Without its cache of the last pixel, threads can share it. */
  cmsHTRANSFORM transform =
      is_plain(from) ? cmsCreateTransform(from, TYPE_RGB_8, to, TYPE_RGB_8, INTENT_PERCEPTUAL, cmsFLAGS_NOCACHE) : NULL;
  g_clear_pointer(&from, cmsCloseProfile);
  g_clear_pointer(&to, cmsCloseProfile);
  vips_area_unref(VIPS_AREA(blob));
  return transform;
}

static cmsHTRANSFORM transform_for(const void *bytes, gsize length) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  g_autoptr(GBytes) profile = g_bytes_new(bytes, length);
  pthread_mutex_lock(&lock);
  int place = 0;
  while (place < MOST_PROFILES && known[place].profile && !g_bytes_equal(known[place].profile, profile))
    place++;
  if (place < MOST_PROFILES && !known[place].profile) {
    known[place].profile = g_steal_pointer(&profile);
    known[place].transform = make_transform(bytes, length);
  }
  cmsHTRANSFORM transform = place < MOST_PROFILES ? known[place].transform : NULL;
  pthread_mutex_unlock(&lock);
  return transform;
}

MosaicConversion *mosaic_conversion_for(const void *profile, gsize length) {
  return profile && length <= LONGEST_PROFILE ? transform_for(profile, length) : NULL;
}

void mosaic_conversion_apply(MosaicConversion *conversion, MosaicPicture *picture) {
  cmsDoTransform(conversion, picture->pixels, picture->pixels, (cmsUInt32Number)picture->width * picture->height);
}
