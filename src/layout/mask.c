#include "layout/mask.h"

#include "base/stretch.h"
#include "layout/shape.h"

enum {
  LEAST_CONTRAST = 16, /* less is the grain of a plain picture */
  CLEAR_CONTRAST = 96, /* half of it is well above the ripples round an edge in a JPEG */
  LEAST_COLOUR = 48,   /* the tint of paper or ink has less */
  STRAY_SHARE = 500,   /* one pixel in this many says nothing about a picture */
};

static gsize pixel_count(const MosaicPicture *picture) {
  return (gsize)picture->width * picture->height;
}

static guint8 lightest(const guint8 *pixel) {
  return MAX(pixel[0], MAX(pixel[1], pixel[2]));
}

static guint8 darkest(const guint8 *pixel) {
  return MIN(pixel[0], MIN(pixel[1], pixel[2]));
}

MosaicPicture *mosaic_mask_light_parts(const MosaicPicture *picture) {
  MosaicPicture *levels = mosaic_picture_new(picture->width, picture->height, 1);
  for (gsize i = 0; i < pixel_count(picture); i++) {
    const guint8 *pixel = picture->pixels + i * picture->bands;
    guint8 level = picture->bands == 1 ? pixel[0] : lightest(pixel);
    levels->pixels[i] = picture->bands == 4 ? MIN(level, pixel[3]) : level;
  }
  return levels;
}

/* Counts of pixels. Only the opaque ones are light, dark or coloured. */
typedef struct {
  gsize transparent, light, dark, coloured;
} Tally;

static Tally tally_of(const MosaicPicture *picture) {
  Tally tally = {0};
  for (gsize i = 0; i < pixel_count(picture); i++) {
    const guint8 *pixel = picture->pixels + i * picture->bands;
    if (picture->bands == 4 && !mosaic_is_on(pixel[3]))
      tally.transparent++;
    else if (lightest(pixel) - darkest(pixel) >= LEAST_COLOUR)
      tally.coloured++;
    else if (mosaic_is_on(lightest(pixel)))
      tally.light++;
    else
      tally.dark++;
  }
  return tally;
}

static MosaicPicture *opaque_parts(const MosaicPicture *picture) {
  MosaicPicture *levels = mosaic_picture_new(picture->width, picture->height, 1);
  for (gsize i = 0; i < pixel_count(picture); i++)
    levels->pixels[i] = picture->pixels[4 * i + 3];
  return levels;
}

/* The mean of the commonest kind of colour along the picture's edges. */
static void find_background(const MosaicPicture *picture, guint8 background[3]) {
  enum { STEP = 32, STEPS = 256 / STEP };
  struct {
    gint64 count, sums[3];
  } kinds[STEPS * STEPS * STEPS] = {{0}}, *commonest = kinds;
  for (int y = 0; y < picture->height; y++) {
    gboolean is_edge = y == 0 || y == picture->height - 1;
    for (int x = 0; x < picture->width; x += is_edge ? 1 : MAX(picture->width - 1, 1)) {
      const guint8 *pixel = mosaic_picture_at(picture, x, y);
      int kind = (pixel[0] / STEP * STEPS + pixel[1] / STEP) * STEPS + pixel[2] / STEP;
      for (int band = 0; band < 3; band++)
        kinds[kind].sums[band] += pixel[band];
      if (++kinds[kind].count > commonest->count)
        commonest = &kinds[kind];
    }
  }
  for (int band = 0; band < 3; band++)
    background[band] = commonest->sums[band] / MAX(commonest->count, 1);
}

/* NULL if the picture is all of one colour. */
static MosaicPicture *parts_unlike_background(const MosaicPicture *picture) {
  guint8 background[3];
  find_background(picture, background);
  g_autoptr(MosaicPicture) levels = mosaic_picture_new(picture->width, picture->height, 1);
  int contrast = 0;
  for (gsize i = 0; i < pixel_count(picture); i++) {
    const guint8 *pixel = picture->pixels + i * picture->bands;
    gboolean is_opaque = picture->bands < 4 || mosaic_is_on(pixel[3]);
    for (int band = 0; is_opaque && band < 3; band++)
      levels->pixels[i] = MAX(levels->pixels[i], ABS(pixel[band] - background[band]));
    contrast = MAX(contrast, levels->pixels[i]);
  }
  if (contrast < LEAST_CONTRAST)
    return NULL;
  for (gsize i = 0; i < pixel_count(picture); i++)
    levels->pixels[i] = MIN(levels->pixels[i] * 255 / MIN(contrast, CLEAR_CONTRAST), 255);
  return g_steal_pointer(&levels);
}

MosaicPicture *mosaic_mask_figure(const MosaicPicture *picture) {
  Tally tally = tally_of(picture);
  gsize strays = pixel_count(picture) / STRAY_SHARE;
  if (tally.transparent > strays)
    return opaque_parts(picture);
  gboolean is_black_and_white = tally.coloured <= strays && tally.light > 0 && tally.dark > 0;
  MosaicPicture *figure = is_black_and_white ? NULL : parts_unlike_background(picture);
  return figure ? figure : mosaic_mask_light_parts(picture);
}

MosaicPicture *mosaic_mask_fit(const MosaicPicture *levels, int width, int height) {
  MosaicPicture *fitted = mosaic_picture_new(width, height, 1);
  double enlargement = MIN((double)width / levels->width, (double)height / levels->height);
  if (enlargement <= 1 || MAX(levels->width, levels->height) < MOSAIC_SMOOTH_MASK_SIDE) {
    mosaic_picture_average(levels, (MosaicArea){0, 0, levels->width, levels->height}, fitted);
    return fitted;
  }
  mosaic_stretch(levels, width, height, (MosaicRect){0, 0, width, height}, fitted->pixels);
  mosaic_sharpen_edges(fitted->pixels, mosaic_picture_bytes(fitted), enlargement);
  return fitted;
}
