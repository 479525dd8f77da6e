#include "image/colour-tags.h"

#include <lcms2.h>
#include <math.h>

/* ITU-R BT.2408 puts the white of paper at 203 nits, on a display of 1000 for HLG. */
#define WHITE_NITS 203.0
#define HLG_PEAK_NITS 1000.0
#define PQ_PEAK_NITS 10000.0
/* Above this share of white, HDR is compressed, so that highlights keep their shape. */
#define KNEE 0.8F

enum { STEPS = 1 << 16, BT_709 = 1 };

static const double known_chromaticities[][MOSAIC_CHROMATICITIES] = {
    [BT_709] = {0.3127, 0.3290, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060},
    [4] = {0.310, 0.316, 0.670, 0.330, 0.210, 0.710, 0.140, 0.080},    /* NTSC of 1953 */
    [5] = {0.3127, 0.3290, 0.640, 0.330, 0.290, 0.600, 0.150, 0.060},  /* PAL */
    [6] = {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070},  /* NTSC */
    [7] = {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070},  /* SMPTE 240M */
    [8] = {0.310, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049},    /* film */
    [9] = {0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046},  /* BT.2020 */
    [11] = {0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060},   /* DCI-P3 */
    [12] = {0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}, /* Display P3 */
};

/* Viewers show the curves of SDR video as sRGB's. */
static const MosaicColourTags known_curves[] = {
    [4] = {.curve = MOSAIC_CURVE_POWER, .power = 2.2},  [5] = {.curve = MOSAIC_CURVE_POWER, .power = 2.8},
    [8] = {.curve = MOSAIC_CURVE_POWER, .power = 1},    [16] = {.curve = MOSAIC_CURVE_PQ},
    [17] = {.curve = MOSAIC_CURVE_POWER, .power = 2.6}, [18] = {.curve = MOSAIC_CURVE_HLG},
};

MosaicColourTags mosaic_colour_tags_from_code_points(int primaries, int transfer) {
  MosaicColourTags tags = {0};
  if ((guint)transfer < G_N_ELEMENTS(known_curves))
    tags = known_curves[transfer];
  if ((guint)primaries < G_N_ELEMENTS(known_chromaticities))
    memcpy(tags.chromaticities, known_chromaticities[primaries], sizeof tags.chromaticities);
  return tags;
}

gboolean mosaic_colour_tags_are_hdr(const MosaicColourTags *tags) {
  return tags->curve == MOSAIC_CURVE_PQ || tags->curve == MOSAIC_CURVE_HLG;
}

static gboolean has_srgb_primaries(const MosaicColourTags *tags) {
  for (int i = 0; tags->chromaticities[0] > 0 && i < MOSAIC_CHROMATICITIES; i++)
    if (fabs(tags->chromaticities[i] - known_chromaticities[BT_709][i]) > 0.011)
      return FALSE;
  return TRUE;
}

gboolean mosaic_colour_tags_are_srgb(const MosaicColourTags *tags) {
  gboolean is_near = tags->curve == MOSAIC_CURVE_POWER && fabs(tags->power - 2.2) < 0.11;
  return (tags->curve == MOSAIC_CURVE_SRGB || is_near) && has_srgb_primaries(tags);
}

/* SMPTE ST 2084, from 0 to 1. */
static double pq_to_light(double signal) {
  double root = pow(signal, 32.0 / 2523);
  return pow(MAX(root - 107.0 / 128, 0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
}

/* ITU-R BT.2100, from 0 to 1: the light of the scene, not yet of a display. */
static double hlg_to_light(double signal) {
  return signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

static double to_light(const MosaicColourTags *tags, double signal) {
  switch (tags->curve) {
  case MOSAIC_CURVE_POWER:
    return pow(signal, tags->power);
  case MOSAIC_CURVE_PQ:
    return pq_to_light(signal) * PQ_PEAK_NITS / WHITE_NITS;
  case MOSAIC_CURVE_HLG:
    return hlg_to_light(signal);
  default:
    return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4);
  }
}

/* Tables over 0 to 1 that every picture shares. */
static guint8 srgb_of_light[STEPS];
static float hlg_gain_of_luminance[STEPS];

static void fill_tables(void) {
  for (int i = 0; i < STEPS; i++) {
    double light = (double)i / (STEPS - 1);
    srgb_of_light[i] = (guint8)lrint(255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055));
    hlg_gain_of_luminance[i] = (float)(pow(light, 0.2) * HLG_PEAK_NITS / WHITE_NITS);
  }
}

static int step_of(float fraction) {
  return (int)(CLAMP(fraction, 0, 1) * (STEPS - 1) + 0.5F);
}

typedef struct {
  MosaicColourTags tags;
  float primaries[3][3]; /* the picture's red, green and blue, in linear sRGB */
  float light[STEPS];    /* of each sample value */
} Conversion;

static cmsHPROFILE linear_profile(const double *xy) {
  cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  cmsToneCurve *line = cmsBuildGamma(NULL, 1);
  cmsHPROFILE profile =
      cmsCreateRGBProfile(&(cmsCIExyY){xy[0], xy[1], 1}, &primaries, (cmsToneCurve *[]){line, line, line});
  cmsFreeToneCurve(line);
  return profile;
}

/* Chromaticities that give no colour space are ignored, as a broken profile is. */
static void find_primaries(Conversion *conversion) {
  static const float identity[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  memcpy(conversion->primaries, identity, sizeof identity);
  cmsHPROFILE source = has_srgb_primaries(&conversion->tags) ? NULL : linear_profile(conversion->tags.chromaticities);
  if (!source)
    return;
  cmsHPROFILE target = linear_profile(known_chromaticities[BT_709]);
  cmsHTRANSFORM transform =
      cmsCreateTransform(source, TYPE_RGB_FLT, target, TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC, 0);
  if (transform) {
    float found[3][3];
    cmsDoTransform(transform, identity, found, 3);
    cmsDeleteTransform(transform);
    if (isfinite(found[0][0] + found[1][1] + found[2][2]))
      memcpy(conversion->primaries, found, sizeof found);
  }
  cmsCloseProfile(source);
  cmsCloseProfile(target);
}

/* One factor for all three keeps the hue. */
static float highlight_factor(const float *rgb) {
  float most = MAX(rgb[0], MAX(rgb[1], rgb[2])), excess = most - KNEE;
  return excess > 0 ? (KNEE + (1 - KNEE) * excess / (excess + 1 - KNEE)) / most : 1;
}

static void convert_pixel(const Conversion *conversion, const int *samples, guint8 *target) {
  float red = conversion->light[samples[0]], green = conversion->light[samples[1]];
  float blue = conversion->light[samples[2]], gain = 1, rgb[3];
  if (conversion->tags.curve == MOSAIC_CURVE_HLG)
    gain = hlg_gain_of_luminance[step_of(0.2627F * red + 0.6780F * green + 0.0593F * blue)];
  const float(*primaries)[3] = conversion->primaries;
  for (int i = 0; i < 3; i++)
    rgb[i] = gain * (red * primaries[0][i] + green * primaries[1][i] + blue * primaries[2][i]);
  float factor = mosaic_colour_tags_are_hdr(&conversion->tags) ? highlight_factor(rgb) : 1;
  for (int i = 0; i < 3; i++)
    target[i] = srgb_of_light[step_of(rgb[i] * factor)];
}

static int generate(VipsRegion *region, void *sequence, void *data, void *conversion, gboolean *stop) {
  const VipsImage *image = data;
  VipsRegion *source = sequence;
  const VipsRect *area = &region->valid;
  if (vips_region_prepare(source, area))
    return -1;
  gboolean is_deep = image->BandFmt == VIPS_FORMAT_USHORT;
  int bands = image->Bands, target_bands = region->im->Bands;
  for (int y = area->top; y < VIPS_RECT_BOTTOM(area); y++) {
    const VipsPel *row = VIPS_REGION_ADDR(source, area->left, y);
    guint8 *target = VIPS_REGION_ADDR(region, area->left, y);
    for (int x = 0; x < area->width; x++, target += target_bands) {
      int samples[4];
      for (int i = 0; i < 4; i++) {
        int index = x * bands + (i == 3 ? bands - 1 : bands >= 3 ? i : 0);
        samples[i] = is_deep ? ((const guint16 *)row)[index] : row[index];
      }
      convert_pixel(conversion, samples, target);
      if (target_bands == 4)
        target[3] = is_deep ? samples[3] >> 8 : samples[3];
    }
  }
  return 0;
}

VipsImage *mosaic_colour_tags_apply(const MosaicColourTags *tags, VipsImage *image) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fill_tables);
  g_autoptr(MosaicVipsImage) converted = vips_image_new();
  Conversion *conversion = g_new(Conversion, 1);
  mosaic_vips_keep(converted, conversion, g_free);
  mosaic_vips_keep(converted, g_object_ref(image), g_object_unref);
  conversion->tags = *tags;
  find_primaries(conversion);
  int full = image->BandFmt == VIPS_FORMAT_USHORT ? G_MAXUINT16 : G_MAXUINT8;
  for (int sample = 0; sample <= full; sample++)
    conversion->light[sample] = (float)to_light(tags, (double)sample / full);

  if (vips_image_pipelinev(converted, VIPS_DEMAND_STYLE_THINSTRIP, image, NULL))
    return NULL;
  converted->Bands = image->Bands % 2 ? 3 : 4;
  converted->BandFmt = VIPS_FORMAT_UCHAR;
  converted->Type = VIPS_INTERPRETATION_sRGB;
  if (vips_image_generate(converted, vips_start_one, generate, vips_stop_one, image, conversion))
    return NULL;
  return g_steal_pointer(&converted);
}
