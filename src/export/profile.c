#include "export/profile.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <lcms2.h>

/* Colours that the device has stay as they are, and shadows keep their detail. */
#define INTENT INTENT_RELATIVE_COLORIMETRIC
#define FLAGS (cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE)

struct MosaicProfile {
  GBytes *bytes;
  gboolean is_cmyk;
  cmsHTRANSFORM there, back; /* NULL for sRGB */
};

/* Version 2 of the profile format, which every print shop's software reads. */
static GBytes *srgb_bytes(void) {
  enum { DATE_OFFSET = 24, PLATFORM_OFFSET = 40 };
  static const guint8 fixed_date[12] = {2000 >> 8, 2000 & 0xFF, 0, 1, 0, 1};
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  cmsSetProfileVersion(profile, 2.1);
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(profile, NULL, &length);
  guint8 *bytes = g_malloc0(length);
  cmsSaveProfileToMem(profile, bytes, &length);
  cmsCloseProfile(profile);
  memcpy(bytes + DATE_OFFSET, fixed_date, sizeof fixed_date);
  /* Little CMS names this platform on every system but Windows. */
  memcpy(bytes + PLATFORM_OFFSET, (const guint8[]){'A', 'P', 'P', 'L'}, 4);
  return g_bytes_new_take(bytes, length);
}

static gboolean refuse(const char *path, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("“%s” is not an RGB or CMYK profile that can be printed with. Ask the print shop for its .icc "
                       "file, or leave the profile out for sRGB."),
                     name);
}

static GBytes *read_file(const char *path, GError **error) {
  MosaicStatus status;
  char *bytes;
  gsize length;
  if (!mosaic_status_of_readable(path, &status)) {
    const char *cause = g_strerror(errno);
    g_autofree char *name = mosaic_printable(path);
    mosaic_fail(error, MOSAIC_ERROR_INPUT,
                _("Cannot read the profile “%s”: %s. Check its name, or leave the profile out for sRGB."), name, cause);
    return NULL;
  }
  if (status.type != MOSAIC_ENTRY_FILE || status.stamp.size > MOSAIC_MAX_PROFILE_BYTES ||
      !g_file_get_contents(path, &bytes, &length, NULL)) {
    refuse(path, error);
    return NULL;
  }
  return g_bytes_new_take(bytes, length);
}

static gboolean make_transforms(MosaicProfile *profile, cmsUInt32Number flags) {
  cmsHPROFILE device = cmsOpenProfileFromMem(g_bytes_get_data(profile->bytes, NULL), g_bytes_get_size(profile->bytes));
  if (!device)
    return FALSE;
  profile->is_cmyk = cmsGetColorSpace(device) == cmsSigCmykData;
  if ((profile->is_cmyk || cmsGetColorSpace(device) == cmsSigRgbData) && cmsGetDeviceClass(device) != cmsSigLinkClass) {
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsUInt32Number format = profile->is_cmyk ? TYPE_CMYK_8 : TYPE_RGB_8;
    profile->there = cmsCreateTransform(srgb, TYPE_RGB_8, device, format, INTENT, flags);
    profile->back = cmsCreateTransform(device, format, srgb, TYPE_RGB_8, INTENT, flags);
    cmsCloseProfile(srgb);
  }
  cmsCloseProfile(device);
  return profile->there && profile->back;
}

static MosaicProfile *open_with(const char *path, cmsUInt32Number flags, GError **error) {
  g_autoptr(MosaicProfile) profile = g_atomic_rc_box_new0(MosaicProfile);
  profile->bytes = path ? read_file(path, error) : srgb_bytes();
  gboolean ok = profile->bytes && (!path || make_transforms(profile, flags) || refuse(path, error));
  return ok ? g_steal_pointer(&profile) : NULL;
}

MosaicProfile *mosaic_profile_open(const char *path, GError **error) {
  return open_with(path, FLAGS, error);
}

gboolean mosaic_profile_check(const char *path, gboolean *is_cmyk, GError **error) {
  g_autoptr(MosaicProfile) profile = open_with(path, FLAGS | cmsFLAGS_NOOPTIMIZE, error);
  *is_cmyk = profile && profile->is_cmyk;
  return profile != NULL;
}

MosaicProfile *mosaic_profile_ref(MosaicProfile *profile) {
  return g_atomic_rc_box_acquire(profile);
}

static void clear_profile(gpointer data) {
  MosaicProfile *profile = data;
  g_clear_pointer(&profile->bytes, g_bytes_unref);
  g_clear_pointer(&profile->there, cmsDeleteTransform);
  g_clear_pointer(&profile->back, cmsDeleteTransform);
}

void mosaic_profile_unref(MosaicProfile *profile) {
  g_atomic_rc_box_release_full(profile, clear_profile);
}

GBytes *mosaic_profile_bytes(const MosaicProfile *profile) {
  return profile->bytes;
}

gboolean mosaic_profile_is_cmyk(const MosaicProfile *profile) {
  return profile->is_cmyk;
}

static void copy_colours(const guint8 *from, int from_bands, int count, guint8 *to, int to_bands) {
  for (int i = 0; i < count; i++)
    memcpy(to + i * to_bands, from + i * from_bands, 3);
}

void mosaic_profile_convert(const MosaicProfile *profile, const guint8 *from, int bands, int count, guint8 *to) {
  if (profile->there && bands == 3) {
    cmsDoTransform(profile->there, from, to, count);
    return;
  }
  memcpy(to, from, (gsize)count * bands);
  if (!profile->there)
    return;
  g_autofree guint8 *colours = g_malloc_n(count, 3);
  copy_colours(from, bands, count, colours, 3);
  cmsDoTransform(profile->there, colours, colours, count);
  copy_colours(colours, 3, count, to, bands);
}

void mosaic_profile_proof(const MosaicProfile *profile, MosaicPicture *picture) {
  g_autofree guint8 *colours = g_malloc_n(picture->width, 3), *device = g_malloc_n(picture->width, 4);
  for (int y = 0; profile->there && y < picture->height; y++) {
    copy_colours(mosaic_picture_at(picture, 0, y), picture->bands, picture->width, colours, 3);
    cmsDoTransform(profile->there, colours, device, picture->width);
    cmsDoTransform(profile->back, device, colours, picture->width);
    copy_colours(colours, 3, picture->width, mosaic_picture_at(picture, 0, y), picture->bands);
  }
}
