#include "render/stretch.h"

#include <pthread.h>

enum { ONE = 256, MOST_LEVELS = 32 };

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

struct MosaicPyramid {
  pthread_mutex_t lock;
  MosaicPicture *levels[MOST_LEVELS];
};

MosaicPyramid *mosaic_pyramid_new(MosaicPicture *picture) {
  MosaicPyramid *pyramid = g_atomic_rc_box_new0(MosaicPyramid);
  pthread_mutex_init(&pyramid->lock, NULL);
  pyramid->levels[0] = mosaic_picture_ref(picture);
  return pyramid;
}

MosaicPyramid *mosaic_pyramid_ref(MosaicPyramid *pyramid) {
  return g_atomic_rc_box_acquire(pyramid);
}

static void clear_pyramid(gpointer data) {
  MosaicPyramid *pyramid = data;
  for (int level = 0; level < MOST_LEVELS; level++)
    g_clear_pointer(&pyramid->levels[level], mosaic_picture_unref);
  pthread_mutex_destroy(&pyramid->lock);
}

void mosaic_pyramid_unref(MosaicPyramid *pyramid) {
  g_atomic_rc_box_release_full(pyramid, clear_pyramid);
}

static MosaicPicture *halve(const MosaicPicture *picture) {
  MosaicPicture *half = mosaic_picture_new((picture->width + 1) / 2, (picture->height + 1) / 2, MIN(picture->bands, 3));
  mosaic_stretch(picture, half->width, half->height, (MosaicRect){0, 0, half->width, half->height}, half->pixels);
  return half;
}

void mosaic_pyramid_stretch(MosaicPyramid *pyramid, int width, int height, MosaicRect region, guint8 *pixels) {
  pthread_mutex_lock(&pyramid->lock);
  MosaicPicture **level = pyramid->levels;
  for (; (*level)->width > 2 * width && (*level)->height > 2 * height; level++)
    if (!level[1])
      level[1] = halve(*level);
  pthread_mutex_unlock(&pyramid->lock);
  mosaic_stretch(*level, width, height, region, pixels);
}
