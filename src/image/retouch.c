#include "image/retouch.h"

#include <math.h>

enum { FRACTION_BITS = 24, SHARE_BITS = 8, ONE = 1 << SHARE_BITS };

gboolean mosaic_turn_swaps_sides(double degrees) {
  return lround(degrees / 90) % 2 != 0;
}

static gint64 fixed(double number) {
  return llround(number * (1 << FRACTION_BITS));
}

/* Between the four pixels round a point. */
static void interpolate(const MosaicPicture *picture, gint64 x, gint64 y, guint8 *pixel) {
  x = CLAMP(x, 0, (gint64)(picture->width - 1) << FRACTION_BITS);
  y = CLAMP(y, 0, (gint64)(picture->height - 1) << FRACTION_BITS);
  int across = (int)(x >> (FRACTION_BITS - SHARE_BITS) & (ONE - 1)),
      down = (int)(y >> (FRACTION_BITS - SHARE_BITS) & (ONE - 1));
  const guint8 *upper = mosaic_picture_at(picture, (int)(x >> FRACTION_BITS), (int)(y >> FRACTION_BITS));
  const guint8 *lower = down ? upper + (gsize)picture->width * picture->bands : upper;
  int next = across ? picture->bands : 0;
  for (int band = 0; band < picture->bands; band++) {
    int above = upper[band] * (ONE - across) + upper[band + next] * across;
    int below = lower[band] * (ONE - across) + lower[band + next] * across;
    pixel[band] = (above * (ONE - down) + below * down + ONE * ONE / 2) >> (2 * SHARE_BITS);
  }
}

/* The steps are rounded to whole numbers first, so that the last bit of a sine changes no pixel. */
MosaicPicture *mosaic_picture_turned(MosaicPicture *picture, double degrees) {
  if (degrees == 0)
    return mosaic_picture_ref(picture);
  gboolean swaps = mosaic_turn_swaps_sides(degrees);
  int width = swaps ? picture->height : picture->width, height = swaps ? picture->width : picture->height;
  double sine = sin(degrees * G_PI / 180), cosine = cos(degrees * G_PI / 180);
  double enlargement = MAX((width * fabs(cosine) + height * fabs(sine)) / picture->width,
                           (width * fabs(sine) + height * fabs(cosine)) / picture->height);
  gint64 along = fixed(cosine / enlargement), aside = fixed(sine / enlargement);

  MosaicPicture *turned = mosaic_picture_new(width, height, picture->bands);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      gint64 twice_x = 2 * x + 1 - width, twice_y = 2 * y + 1 - height;
      interpolate(picture, (fixed(picture->width - 1) + twice_x * along + twice_y * aside) / 2,
                  (fixed(picture->height - 1) - twice_x * aside + twice_y * along) / 2,
                  mosaic_picture_at(turned, x, y));
    }
  return turned;
}

static MosaicPicture *copy_of(const MosaicPicture *picture) {
  MosaicPicture *copy = mosaic_picture_new(picture->width, picture->height, picture->bands);
  memcpy(copy->pixels, picture->pixels, mosaic_picture_bytes(picture));
  return copy;
}

MosaicPicture *mosaic_picture_brightened(MosaicPicture *picture, double amount) {
  if (amount == 0)
    return mosaic_picture_ref(picture);
  double gain = amount > 0 ? 1 + 2 * amount : 1 / (1 - 2 * amount); /* of the shadows */
  guint8 levels[256];
  for (int level = 0; level < 256; level++)
    levels[level] = (guint8)lround(level * gain / (1 + (gain - 1) * level / 255));
  MosaicPicture *lit = copy_of(picture);
  for (gsize i = 0, end = mosaic_picture_bytes(lit); i < end; i += lit->bands)
    for (int band = 0; band < 3; band++)
      lit->pixels[i + band] = levels[lit->pixels[i + band]];
  return lit;
}

MosaicPicture *mosaic_picture_toned(MosaicPicture *picture, MosaicTone tone) {
  if (tone == MOSAIC_TONE_COLOUR)
    return mosaic_picture_ref(picture);
  MosaicPicture *toned = copy_of(picture);
  mosaic_tone_apply(tone, toned->pixels, (gsize)toned->width * toned->height, toned->bands);
  return toned;
}
