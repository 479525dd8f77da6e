#include "base/stretch.h"

enum { ONE = 256 };

/* The two source pixels round a target pixel's centre, and the second one's share of ONE. */
typedef struct {
  int first, second, share;
} Tap;

static Tap tap_at(int position, int size, int source_size) {
  gint64 centre = ((2 * (gint64)position + 1) * source_size * ONE / size - ONE + 1) / 2;
  centre = CLAMP(centre, 0, (gint64)(source_size - 1) * ONE);
  int first = (int)(centre / ONE);
  return (Tap){first, MIN(first + 1, source_size - 1), (int)(centre % ONE)};
}

static inline void blend_across(const guint16 *line, const Tap *taps, int count, int bands, guint8 *pixels) {
  for (int x = 0; x < count; x++) {
    Tap tap = taps[x];
    for (int band = 0; band < bands; band++)
      *pixels++ =
          (line[tap.first + band] * (ONE - tap.share) + line[tap.second + band] * tap.share + ONE * ONE / 2) >> 16;
  }
}

void mosaic_stretch(const MosaicPicture *picture, int width, int height, MosaicRect region, guint8 *pixels) {
  int left = tap_at(region.x, width, picture->width).first, bands = picture->bands;
  int length = (tap_at(region.x + region.width - 1, width, picture->width).second + 1 - left) * bands;
  g_autofree Tap *columns = g_new(Tap, region.width);
  for (int x = 0; x < region.width; x++) {
    Tap tap = tap_at(region.x + x, width, picture->width);
    columns[x] = (Tap){(tap.first - left) * bands, (tap.second - left) * bands, tap.share};
  }

  g_autofree guint16 *line = g_new0(guint16, length);
  for (int y = 0; y < region.height; y++) {
    Tap rows = tap_at(region.y + y, height, picture->height);
    const guint8 *upper = mosaic_picture_at(picture, left, rows.first);
    const guint8 *lower = mosaic_picture_at(picture, left, rows.second);
    for (int i = 0; i < length; i++)
      line[i] = upper[i] * (guint16)(ONE - rows.share) + lower[i] * (guint16)rows.share;
    if (bands == 1)
      blend_across(line, columns, region.width, 1, pixels + (gsize)y * region.width);
    else
      blend_across(line, columns, region.width, 3, pixels + (gsize)y * region.width * 3);
  }
}

void mosaic_sharpen_edges(guint8 *levels, gsize count, double enlargement) {
  float gain = (float)MAX(1, enlargement);
  for (gsize i = 0; i < count; i++) {
    float level = (levels[i] - 127.5f) * gain + 128;
    levels[i] = (guint8)MIN(MAX(level, 0), 255);
  }
}
