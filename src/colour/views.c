#include "colour/views.h"

enum { FINEST = MOSAIC_VIEW_COUNT - 1 };

MOSAIC_VECTORISED void mosaic_views_take(MosaicViews *views, const MosaicLightSum finest[MOSAIC_VIEW_PIXELS],
                                         const uint8_t stencil[MOSAIC_VIEW_PIXELS], bool mirrored) {
  MosaicLightSum sums[MOSAIC_VIEWS_LENGTH] = {{0}};
  memset(views->is_covered, 0, sizeof views->is_covered);
  for (int quarter = 0; quarter < 4; quarter++)
    for (int sixteenth = 0; sixteenth < 4; sixteenth++) {
      int left = quarter % 2 * 4 + sixteenth % 2 * 2, top = quarter / 2 * 4 + sixteenth / 2 * 2;
      MosaicLightSum sum = {0};
      for (int corner = 0; corner < 4; corner++) {
        int x = left + corner % 2, y = top + corner / 2, pixel = y * MOSAIC_VIEW_SIDE + x;
        MosaicLightSum light = finest[mirrored ? pixel ^ (MOSAIC_VIEW_SIDE - 1) : pixel];
        sums[mosaic_view_index(FINEST, x, y)] = light;
        sum += light * (float)stencil[pixel];
      }
      sums[mosaic_view_index(2, left / 2, top / 2)] = sum;
      sums[mosaic_view_index(1, left / 4, top / 4)] += sum;
      sums[0] += sum;
    }

  int first_finest = mosaic_view_index(FINEST, 0, 0);
  for (int i = 0; i < first_finest; i++)
    views->is_covered[i] = sums[i][3] > 0;
  for (int pixel = 0; pixel < MOSAIC_VIEW_PIXELS; pixel++)
    views->is_covered[first_finest + pixel] = stencil[pixel];

  const float *values = (const float *)sums;
  for (int i = 0; i < MOSAIC_VIEWS_LENGTH; i++) {
    const float *sum = values + 4 * i;
    float inverse = 1 / mosaic_greater(sum[3], 1);
    MosaicColour lab = mosaic_lab_from_light((MosaicLight){sum[0] * inverse, sum[1] * inverse, sum[2] * inverse});
    views->planes[0][i] = lab.l;
    views->planes[1][i] = lab.a;
    views->planes[2][i] = lab.b;
  }
}

/* The slope at one of `count` values that are `stride` apart. */
MOSAIC_SHARED float slope_at(const float *value, int position, int count, int stride) {
  if (count == 1)
    return 0;
  if (position == 0)
    return value[stride] - value[0];
  if (position == count - 1)
    return value[0] - value[-stride];
  return 0.5f * (value[stride] - value[-stride]);
}

/* Doubles a view smoothly. Each four new pixels have the mean of the one that they replace. */
MOSAIC_SHARED void enlarge(const float *coarse, int side, float *fine) {
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      const float *value = coarse + y * side + x;
      float across = 0.25f * slope_at(value, x, side, 1), down = 0.25f * slope_at(value, y, side, side);
      float *upper = fine + 4 * y * side + 2 * x, *lower = upper + 2 * side;
      upper[0] = *value - across - down;
      upper[1] = *value + across - down;
      lower[0] = *value - across + down;
      lower[1] = *value + across + down;
    }
}

MOSAIC_SHARED void add_detail(const MosaicViews *views, int plane, int view, const float *shares, float *filled,
                              float *part) {
  int coarse = mosaic_view_index(view - 1, 0, 0), fine = mosaic_view_index(view, 0, 0), side = 1 << view;
  enlarge(filled + coarse, side / 2, filled + fine);
  enlarge(part + coarse, side / 2, part + fine);
  for (int i = fine; i < fine + side * side; i++) {
    float detail = (float)views->is_covered[i] * (views->planes[plane][i] - filled[i]);
    filled[i] += detail;
    part[i] += shares[i] * detail;
  }
}

MOSAIC_VECTORISED void mosaic_views_part(const MosaicViews *views, int plane, const float shares[MOSAIC_VIEWS_LENGTH],
                                         float part[MOSAIC_VIEWS_LENGTH]) {
  float filled[MOSAIC_VIEWS_LENGTH];
  memset(part, 0, MOSAIC_VIEWS_LENGTH * sizeof *part);
  filled[0] = views->planes[plane][0];
  part[0] = shares[0] * filled[0];
  add_detail(views, plane, 1, shares, filled, part);
  add_detail(views, plane, 2, shares, filled, part);
  add_detail(views, plane, 3, shares, filled, part);
}
