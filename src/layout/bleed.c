#include "layout/bleed.h"

#include "layout/shape.h"

/* The mean of the visible pixels in a square. FALSE if there are none. */
static gboolean average_visible(const MosaicPicture *picture, int left, int top, int side, guint8 mean[4]) {
  int sums[3] = {0}, count = 0;
  for (int y = MAX(top, 0); y < MIN(top + side, picture->height); y++)
    for (int x = MAX(left, 0); x < MIN(left + side, picture->width); x++) {
      const guint8 *pixel = mosaic_picture_at(picture, x, y);
      for (int band = 0; band < 3; band++)
        sums[band] += mosaic_is_on(pixel[3]) ? pixel[band] : 0;
      count += mosaic_is_on(pixel[3]);
    }
  if (count == 0)
    return FALSE;
  for (int band = 0; band < 3; band++)
    mean[band] = (sums[band] + count / 2) / count;
  mean[3] = 255;
  return TRUE;
}

/* Each halving reaches a little further, and fills in the one above it. */
void mosaic_picture_bleed(MosaicPicture *picture) {
  if (picture->bands != 4 || (picture->width == 1 && picture->height == 1))
    return;
  g_autoptr(MosaicPicture) half = mosaic_picture_new((picture->width + 1) / 2, (picture->height + 1) / 2, 4);
  for (int y = 0; y < half->height; y++)
    for (int x = 0; x < half->width; x++)
      if (!average_visible(picture, 2 * x, 2 * y, 2, mosaic_picture_at(half, x, y)))
        average_visible(picture, 2 * x - 1, 2 * y - 1, 4, mosaic_picture_at(half, x, y));
  mosaic_picture_bleed(half);
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      if (!mosaic_is_on(mosaic_picture_at(picture, x, y)[3]))
        memcpy(mosaic_picture_at(picture, x, y), mosaic_picture_at(half, x / 2, y / 2), 3);
}
