#include "base/picture.h"

#include "base/span.h"

#include <math.h>

MosaicPicture *mosaic_picture_new(int width, int height, int bands) {
  MosaicPicture *picture = g_atomic_rc_box_new(MosaicPicture);
  *picture = (MosaicPicture){width, height, bands, g_malloc0_n((gsize)width * height, bands)};
  return picture;
}

MosaicPicture *mosaic_picture_ref(MosaicPicture *picture) {
  return g_atomic_rc_box_acquire(picture);
}

static void free_pixels(gpointer picture) {
  g_free(((MosaicPicture *)picture)->pixels);
}

void mosaic_picture_unref(MosaicPicture *picture) {
  g_atomic_rc_box_release_full(picture, free_pixels);
}

static gboolean copy_if_same_size(const MosaicPicture *source, MosaicArea area, MosaicPicture *target) {
  if (area.width != target->width || area.height != target->height || source->bands != target->bands ||
      area.x != floor(area.x) || area.y != floor(area.y) || area.x < 0 || area.y < 0 ||
      area.x + area.width > source->width || area.y + area.height > source->height)
    return FALSE;
  for (int y = 0; y < target->height; y++)
    memcpy(mosaic_picture_at(target, 0, y), mosaic_picture_at(source, (int)area.x, (int)area.y + y),
           (gsize)target->width * target->bands);
  return TRUE;
}

void mosaic_picture_average(const MosaicPicture *source, MosaicArea area, MosaicPicture *target) {
  if (copy_if_same_size(source, area, target))
    return;
  MosaicSpan whole = mosaic_span(area.x, area.width, 0, 1, source->width);
  int bands = source->bands, length = (whole.end - whole.first) * bands;
  g_autofree double *sums = g_new(double, length + 1);
  g_autofree MosaicSpan *columns = g_new(MosaicSpan, target->width);
  for (int x = 0; x < target->width; x++) {
    columns[x] = mosaic_span(area.x, area.width, x, target->width, source->width);
    columns[x].end = MIN(columns[x].end, whole.end);
  }

  for (int y = 0; y < target->height; y++) {
    MosaicSpan rows = mosaic_span(area.y, area.height, y, target->height, source->height);
    memset(sums, 0, length * sizeof *sums);
    for (int row = rows.first; row < rows.end; row++) {
      const guint8 *line = mosaic_picture_at(source, whole.first, row);
      double share = mosaic_span_share(rows, row);
      for (int i = 0; i < length; i++)
        sums[i] += share * line[i];
    }
    for (int x = 0; x < target->width; x++) {
      double covered = (columns[x].to - columns[x].from) * (rows.to - rows.from), total[4] = {0};
      for (int column = columns[x].first; column < columns[x].end; column++) {
        double share = mosaic_span_share(columns[x], column);
        for (int band = 0; band < bands; band++)
          total[band] += share * sums[(column - whole.first) * bands + band];
      }
      guint8 *pixel = mosaic_picture_at(target, x, y);
      for (int band = 0; band < target->bands; band++)
        pixel[band] = covered > 0 ? (guint8)lrint(total[band] / covered) : 0;
    }
  }
}
