#include "image/light-patch.h"

#include "base/span.h"

void mosaic_light_patch_fill(MosaicLightPatch *patch, const MosaicPicture *picture, MosaicArea area) {
  int left = (int)CLAMP(area.x, 0, picture->width), right = (int)ceil(CLAMP(area.x + area.width, 0, picture->width));
  int top = (int)CLAMP(area.y, 0, picture->height), bottom = (int)ceil(CLAMP(area.y + area.height, 0, picture->height));
  patch->rect = (MosaicRect){left, top, right - left, bottom - top};
  gsize count = (gsize)patch->rect.width * patch->rect.height;
  if (count >= patch->room) {
    g_aligned_free(patch->pixels);
    patch->room = count + 1;
    patch->pixels = g_aligned_alloc(patch->room, sizeof(MosaicLightSum), sizeof(MosaicLightSum));
  }
  const float *linear = mosaic_linear_levels();
  MosaicLightSum *light = patch->pixels;
  for (int y = top, bands = picture->bands; y < bottom; y++) {
    const guint8 *pixel = mosaic_picture_at(picture, left, y);
    for (int x = left; x < right; x++, pixel += bands)
      *light++ = (MosaicLightSum){linear[pixel[0]], linear[pixel[1]], linear[pixel[2]], 1};
  }
}

void mosaic_light_patch_clear(MosaicLightPatch *patch) {
  g_aligned_free(patch->pixels);
}

MOSAIC_VECTORISED void mosaic_light_patch_reduce(const MosaicLightPatch *patch, MosaicArea area,
                                                 MosaicLightSum reduced[MOSAIC_VIEW_PIXELS]) {
  MosaicRect rect = patch->rect;
  MosaicSpan whole = mosaic_span(area.x - rect.x, area.width, 0, 1, rect.width), columns[MOSAIC_VIEW_SIDE];
  for (int x = 0; x < MOSAIC_VIEW_SIDE; x++)
    columns[x] = mosaic_span(area.x - rect.x, area.width, x, MOSAIC_VIEW_SIDE, rect.width);

  for (int y = 0; y < MOSAIC_VIEW_SIDE; y++) {
    MosaicSpan rows = mosaic_span(area.y - rect.y, area.height, y, MOSAIC_VIEW_SIDE, rect.height);
    float top_share = (float)mosaic_span_share(rows, rows.first),
          bottom_share = (float)mosaic_span_share(rows, rows.end - 1);
    /* A column that two target pixels share is summed once. */
    int summed_column = whole.first - 1;
    MosaicLightSum column_sum = {0};
    for (int x = 0; x < MOSAIC_VIEW_SIDE; x++) {
      MosaicLightSum total = {0};
      for (int column = columns[x].first; column < columns[x].end && rows.first < rows.end; column++) {
        if (column != summed_column) {
          const MosaicLightSum *pixel = patch->pixels + (gsize)rows.first * rect.width + column;
          column_sum = top_share * *pixel;
          for (int row = rows.first + 1; row < rows.end - 1; row++)
            column_sum += *(pixel += rect.width);
          if (rows.end - 1 > rows.first)
            column_sum += bottom_share * pixel[rect.width];
          summed_column = column;
        }
        total += (float)mosaic_span_share(columns[x], column) * column_sum;
      }
      reduced[y * MOSAIC_VIEW_SIDE + x] = total[3] > 0 ? total / total[3] : total;
    }
  }
}
