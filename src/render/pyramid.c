#include "render/pyramid.h"

#include <pthread.h>

enum { MOST_LEVELS = 32 };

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
