#include "image/focus.h"

#include "base/stretch.h"
#include "colour/portable.h"

enum { LONG_SIDE_FOR_BOXES = 512, LONG_SIDE_FOR_DETAIL = 192 };

static MosaicPicture *reduced_frame(int width, int height, int long_side, int bands) {
  double scale = MIN(1, (double)long_side / MAX(width, height));
  return mosaic_picture_new(MAX(1, (int)(width * scale + 0.5)), MAX(1, (int)(height * scale + 0.5)), bands);
}

static double smooth_step(double x) {
  x = CLAMP(x, 0, 1);
  return x * x * (3 - 2 * x);
}

/* A sharp edge would make a face look pasted on, so the focus fades over more than half of a box's size. */
static void add_box(MosaicPicture *focus, MosaicArea box) {
  double fade = 0.6 * sqrt(box.width * box.height), corner = 0.25 * MIN(box.width, box.height);
  int left = (int)CLAMP(box.x - fade, 0, focus->width),
      right = (int)CLAMP(box.x + box.width + fade + 1, 0, focus->width);
  int top = (int)CLAMP(box.y - fade, 0, focus->height);
  int bottom = (int)CLAMP(box.y + box.height + fade + 1, 0, focus->height);
  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++) {
      double across = MAX(fabs(x + 0.5 - box.x - box.width / 2) - box.width / 2 + corner, 0);
      double down = MAX(fabs(y + 0.5 - box.y - box.height / 2) - box.height / 2 + corner, 0);
      double outside = sqrt(across * across + down * down) - corner;
      guint8 *level = mosaic_picture_at(focus, x, y), own = (guint8)(255 * smooth_step(1 - outside / fade) + 0.5);
      *level = MAX(*level, own);
    }
}

MosaicPicture *mosaic_focus_on_boxes(int width, int height, const MosaicRect *boxes, int count) {
  MosaicPicture *focus = reduced_frame(width, height, LONG_SIDE_FOR_BOXES, 1);
  double across = (double)focus->width / width, down = (double)focus->height / height;
  for (const MosaicRect *box = boxes; box < boxes + count; box++)
    add_box(focus, (MosaicArea){box->x * across, box->y * down, box->width * across, box->height * down});
  return focus;
}

static MosaicPicture *edges_of(const MosaicPicture *small) {
  MosaicPicture *edges = mosaic_picture_new(small->width, small->height, 1);
  for (int y = 0; y < small->height; y++)
    for (int x = 0; x < small->width; x++) {
      const guint8 *pixel = mosaic_picture_at(small, x, y), *beside = mosaic_picture_at(small, MAX(x - 1, 0), y);
      const guint8 *above = mosaic_picture_at(small, x, MAX(y - 1, 0));
      int change = 0;
      for (int band = 0; band < 3; band++)
        change += abs(pixel[band] - beside[band]) + abs(pixel[band] - above[band]);
      *mosaic_picture_at(edges, x, y) = MIN(change, 255);
    }
  return edges;
}

/* The level that this share of the pixels is not above. */
static int level_at_share(const MosaicPicture *picture, double share) {
  int counts[256] = {0}, level = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    counts[picture->pixels[i]]++;
  for (int seen = counts[0]; seen < share * (double)mosaic_picture_bytes(picture); seen += counts[level])
    level++;
  return level;
}

MosaicPicture *mosaic_focus_on_detail(const MosaicPicture *picture) {
  enum { SPREAD = 6, FAINTEST_RANGE = 16 };
  g_autoptr(MosaicPicture) small = reduced_frame(picture->width, picture->height, LONG_SIDE_FOR_DETAIL, 3);
  mosaic_picture_average(picture, (MosaicArea){0, 0, picture->width, picture->height}, small);
  g_autoptr(MosaicPicture) edges = edges_of(small);
  g_autoptr(MosaicPicture) spread = reduced_frame(small->width, small->height, LONG_SIDE_FOR_DETAIL / SPREAD, 1);
  mosaic_picture_average(edges, (MosaicArea){0, 0, edges->width, edges->height}, spread);

  /* Only what stands out from the rest of the picture: one that is busy all over has no focus. */
  int low = level_at_share(spread, 0.6), range = MAX(level_at_share(spread, 0.95) - low, FAINTEST_RANGE);
  MosaicPicture *focus = mosaic_picture_new(small->width, small->height, 1);
  mosaic_stretch(spread, focus->width, focus->height, (MosaicRect){0, 0, focus->width, focus->height}, focus->pixels);
  for (gsize i = 0; i < mosaic_picture_bytes(focus); i++)
    focus->pixels[i] = (guint8)(255 * smooth_step((double)(focus->pixels[i] - low) / range) + 0.5);
  return focus;
}

float mosaic_focus_at(const MosaicPicture *focus, double x, double y) {
  int column = (int)CLAMP(x * focus->width, 0, focus->width - 1),
      row = (int)CLAMP(y * focus->height, 0, focus->height - 1);
  return (float)*mosaic_picture_at(focus, column, row) / 255;
}
