#include "library/pixels.h"

#include "colour/portable.h"

#include <math.h>

/* Weights have 14 bits of fraction; the values between the two passes keep 6. */
enum { WEIGHT_BITS = 14, KEPT_BITS = 6 };

/* Along one axis, target pixel i is the sum of `taps` weighted source pixels from first[i] on. */
typedef struct {
  int taps;
  int *first;
  gint16 *weights;
} Filter;

static void filter_clear(Filter *filter) {
  g_free(filter->first);
  g_free(filter->weights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_clear)

static double catmull_rom(double x) {
  x = fabs(x);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

static Filter filter_new(double start, double length, int count, int limit) {
  double step = length / count, spread = MAX(step, 1);
  int taps = MIN((int)ceil(4 * spread), limit);
  Filter filter = {taps, g_new(int, count), g_new(gint16, (gsize)count * taps)};
  g_autofree double *running = g_new(double, taps);
  for (int i = 0; i < count; i++) {
    double centre = CLAMP(start + (i + 0.5) * step - 0.5, 0, limit - 1), total = 0;
    int first = (int)floor(centre - 2 * spread) + 1;
    filter.first[i] = first = CLAMP(first, 0, limit - taps);
    for (int tap = 0; tap < taps; tap++)
      running[tap] = total += catmull_rom((first + tap - centre) / spread);
    /* Rounding the running sum makes the weights add up to exactly one, so a flat colour stays as it is. */
    for (int tap = 0, given = 0; tap < taps; tap++) {
      int due = (int)lrint(running[tap] / total * (1 << WEIGHT_BITS));
      filter.weights[(gsize)i * taps + tap] = (gint16)(due - given);
      given = due;
    }
  }
  return filter;
}

MOSAIC_VECTORISED static void filter_down(const guint8 *restrict top, gsize stride, const gint16 *weights, int taps,
                                          int length, gint32 *restrict sums) {
  for (int i = 0; i < length; i++)
    sums[i] = 1 << (WEIGHT_BITS - KEPT_BITS - 1);
  for (int tap = 0; tap < taps; tap++) {
    const guint8 *line = top + tap * stride;
    gint16 weight = weights[tap];
    for (int i = 0; weight && i < length; i++)
      sums[i] += weight * (gint16)line[i];
  }
  for (int i = 0; i < length; i++)
    sums[i] >>= WEIGHT_BITS - KEPT_BITS;
}

/* A pixel and one value of the next, which is carried along for nothing: both rows need room for it. */
typedef gint32 Lanes __attribute__((vector_size(4 * sizeof(gint32)), aligned(sizeof(gint32)), may_alias));

static inline void weigh_across(const gint32 *restrict sums, Filter filter, int taps, int width,
                                gint32 *restrict totals) {
  for (int x = 0, left = filter.first[0]; x < width; x++) {
    const gint32 *pixel = sums + (filter.first[x] - left) * 3;
    Lanes total = {0};
    for (int tap = 0; tap < taps; tap++, pixel += 3)
      total += *(const Lanes *)pixel * (gint32)*filter.weights++;
    *(Lanes *)(totals + x * 3) = total;
  }
}

MOSAIC_VECTORISED static void filter_across(const gint32 *restrict sums, const Filter *filter, int width,
                                            gint32 *restrict totals, guint8 *restrict target) {
  enum { SHIFT = WEIGHT_BITS + KEPT_BITS, HALF = 1 << (SHIFT - 1), ENLARGING_TAPS = 4 };
  if (filter->taps == ENLARGING_TAPS)
    weigh_across(sums, *filter, ENLARGING_TAPS, width, totals); /* unrolled */
  else
    weigh_across(sums, *filter, filter->taps, width, totals);
  for (int i = 0; i < width * 3; i++)
    target[i] = CLAMP((totals[i] + HALF) >> SHIFT, 0, 255);
}

MosaicPicture *mosaic_picture_resample(const MosaicPicture *source, MosaicArea area, int width, int height) {
  if (area.width == width && area.height == height && area.x == floor(area.x) && area.y == floor(area.y))
    return mosaic_picture_averaged(source, area, width, height); /* a plain copy */
  MosaicPicture *target = mosaic_picture_new(width, height, 3);
  g_auto(Filter) across = filter_new(area.x, area.width, width, source->width);
  g_auto(Filter) down = filter_new(area.y, area.height, height, source->height);
  int left = across.first[0], length = (across.first[width - 1] + across.taps - left) * 3;
  g_autofree gint32 *sums = g_new0(gint32, length + 1);
  g_autofree gint32 *totals = g_new(gint32, width * 3 + 1);
  for (int y = 0; y < height; y++) {
    filter_down(mosaic_picture_at(source, left, down.first[y]), (gsize)source->width * 3,
                down.weights + (gsize)y * down.taps, down.taps, length, sums);
    filter_across(sums, &across, width, totals, mosaic_picture_at(target, 0, y));
  }
  return target;
}

MosaicPicture *mosaic_picture_averaged(const MosaicPicture *source, MosaicArea area, int width, int height) {
  MosaicPicture *target = mosaic_picture_new(width, height, 3);
  mosaic_picture_average(source, area, target);
  return target;
}

/* A fraction times a size can miss the pixel edge that it came from by a rounding error. */
static double snap(double position) {
  return fabs(position - rint(position)) < 1e-7 ? rint(position) : position;
}

MosaicArea mosaic_picture_area(const MosaicPicture *picture, MosaicArea fractions) {
  return (MosaicArea){snap(fractions.x * picture->width), snap(fractions.y * picture->height),
                      snap(fractions.width * picture->width), snap(fractions.height * picture->height)};
}

MosaicPicture *mosaic_picture_upright(MosaicPicture *picture, int orientation) {
  if (orientation < 2 || orientation > 8)
    return mosaic_picture_ref(picture);
  gboolean transposed = orientation >= 5;
  gboolean from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  gboolean from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  int bands = picture->bands, width = picture->width, height = picture->height;
  gssize across = from_right ? -bands : bands, down = (from_bottom ? -bands : bands) * (gssize)width;
  const guint8 *corner = mosaic_picture_at(picture, from_right ? width - 1 : 0, from_bottom ? height - 1 : 0);

  MosaicPicture *upright = mosaic_picture_new(transposed ? height : width, transposed ? width : height, bands);
  guint8 *target = upright->pixels;
  for (int y = 0; y < upright->height; y++)
    for (int x = 0; x < upright->width; x++, target += bands) {
      const guint8 *pixel = corner + (transposed ? y * across + x * down : x * across + y * down);
      memcpy(target, pixel, 3);
      if (bands == 4)
        target[3] = pixel[3];
    }
  return upright;
}

MosaicPicture *mosaic_picture_as_rgb(MosaicPicture *picture) {
  if (picture->bands == 3)
    return mosaic_picture_ref(picture);
  MosaicPicture *rgb = mosaic_picture_new(picture->width, picture->height, 3);
  const guint8 *pixel = picture->pixels;
  for (gsize i = 0; i < mosaic_picture_bytes(rgb); i += 3, pixel += picture->bands)
    for (int band = 0; band < 3; band++)
      rgb->pixels[i + band] = picture->bands == 1 ? *pixel : 255 - ((255 - pixel[band]) * pixel[3] + 127) / 255;
  return rgb;
}

MosaicPicture *mosaic_picture_without_alpha(MosaicPicture *picture) {
  if (picture->bands != 4)
    return mosaic_picture_as_rgb(picture);
  MosaicPicture *rgb = mosaic_picture_new(picture->width, picture->height, 3);
  for (gsize i = 0; i < (gsize)picture->width * picture->height; i++)
    memcpy(rgb->pixels + 3 * i, picture->pixels + 4 * i, 3);
  return rgb;
}

gboolean mosaic_picture_is_opaque(const MosaicPicture *picture) {
  for (gsize i = 3; picture->bands == 4 && i < mosaic_picture_bytes(picture); i += 4)
    if (picture->pixels[i] != 255)
      return FALSE;
  return TRUE;
}

MosaicPicture *mosaic_picture_mask(const MosaicPicture *picture) {
  if (mosaic_picture_is_opaque(picture))
    return NULL;
  MosaicPicture *mask = mosaic_picture_new(picture->width, picture->height, 3);
  for (gsize i = 0; i < (gsize)picture->width * picture->height; i++)
    memset(mask->pixels + 3 * i, picture->pixels[4 * i + 3], 3);
  return mask;
}

MosaicPicture *mosaic_picture_cut_out(const MosaicPicture *over_white, const MosaicPicture *mask) {
  MosaicPicture *picture = mosaic_picture_new(mask->width, mask->height, 4);
  for (gsize i = 0; i < (gsize)mask->width * mask->height; i++) {
    int alpha = picture->pixels[4 * i + 3] = mask->pixels[3 * i];
    for (int band = 0; band < 3; band++)
      picture->pixels[4 * i + band] = mosaic_without_white(over_white->pixels[3 * i + band], alpha);
  }
  return picture;
}
