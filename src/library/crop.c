#include "library/crop.h"

#include "library/framing.h"
#include "library/pixels.h"

#include <math.h>

/* A crop is as large as the photo allows, so it can only slide along the long side. It is chosen on a small copy that
 * is turned to lie flat: SIDE rows, and a column for each place along that side. */
enum { SIDE = 64, LONGEST = 16 * SIDE, GREY_BINS = 64 };

MosaicArea mosaic_crop_square_in(const MosaicPhoto *photo, MosaicArea area) {
  const double rounding = 1e-6;
  double width = area.width * photo->width, height = area.height * photo->height;
  double side = CLAMP(rint(MIN(width, height)), 1, MIN(photo->width, photo->height));
  double left = floor(area.x * photo->width + (width - side) / 2 + rounding);
  double top = floor(area.y * photo->height + (height - side) / 2 + rounding);
  return (MosaicArea){CLAMP(left, 0, photo->width - side) / photo->width,
                      CLAMP(top, 0, photo->height - side) / photo->height, side / photo->width, side / photo->height};
}

static MosaicPicture *lying_flat(const MosaicPicture *picture, const MosaicPhoto *photo) {
  enum { TRANSPOSED = 5 };
  gboolean tall = photo->height > photo->width;
  int length = (int)MIN((gint64)SIDE * MAX(photo->width, photo->height) / MIN(photo->width, photo->height), LONGEST);
  g_autoptr(MosaicPicture) small = mosaic_picture_averaged(picture, mosaic_picture_area(picture, MOSAIC_WHOLE_AREA),
                                                           tall ? SIDE : length, tall ? length : SIDE);
  return mosaic_picture_upright(small, tall ? TRANSPOSED : 1);
}

static gboolean is_skin(const guint8 *rgb) {
  return rgb[0] > 70 && rgb[0] > rgb[1] + 12 && rgb[1] > rgb[2] && 10 * rgb[1] > 6 * rgb[0] && 10 * rgb[2] > 4 * rgb[0];
}

/* The eye goes to detail, to skin, and to colours that differ from the rest of the picture. */
static int interest_at(const MosaicPicture *flat, int x, int y, const guint8 *mean) {
  const guint8 *pixel = mosaic_picture_at(flat, x, y);
  const guint8 *beside = mosaic_picture_at(flat, MAX(x - 1, 0), y), *above = mosaic_picture_at(flat, x, MAX(y - 1, 0));
  int detail = 0, unusual = 0, brighter = mosaic_luma(pixel) - mosaic_luma(mean);
  for (int band = 0; band < 3; band++) {
    detail += abs(pixel[band] - beside[band]) + abs(pixel[band] - above[band]);
    unusual += abs(pixel[band] - mean[band] - brighter);
  }
  return MIN(detail, 200) + unusual + (is_skin(pixel) ? 40 : 0);
}

/* The middle of a window counts most, so that a subject ends up there. */
static void score_attention(const MosaicPicture *flat, gint64 *scores) {
  g_autoptr(MosaicPicture) mean = mosaic_picture_averaged(flat, mosaic_picture_area(flat, MOSAIC_WHOLE_AREA), 1, 1);
  gint64 columns[LONGEST] = {0};
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < flat->width; x++) {
      int interest = interest_at(flat, x, y, mean->pixels);
      columns[x] += interest * interest;
    }
  for (int start = 0; start + SIDE <= flat->width; start++)
    for (int x = 0; x < SIDE; x++)
      scores[start] += columns[start + x] * (SIDE / 2 + MIN(x, SIDE - 1 - x));
}

static void score_entropy(const MosaicPicture *flat, gint64 *scores) {
  int counts[GREY_BINS] = {0};
  for (int x = 0; x < flat->width; x++) {
    for (int y = 0; y < SIDE; y++) {
      counts[mosaic_luma(mosaic_picture_at(flat, x, y)) * GREY_BINS / 256]++;
      if (x >= SIDE)
        counts[mosaic_luma(mosaic_picture_at(flat, x - SIDE, y)) * GREY_BINS / 256]--;
    }
    /* Each term is rounded, so the last digit of one machine's logarithm does not matter. */
    for (int bin = 0; x >= SIDE - 1 && bin < GREY_BINS; bin++)
      if (counts[bin])
        scores[x + 1 - SIDE] += lrint(16 * counts[bin] * log2((double)SIDE * SIDE / counts[bin]));
  }
}

/* From 0 at the left or top to 1 at the other end. Of equal windows, the one nearest the middle wins. */
static double best_position(const MosaicPicture *picture, const MosaicPhoto *photo, MosaicCropMode mode) {
  g_autoptr(MosaicPicture) flat = lying_flat(picture, photo);
  gint64 scores[LONGEST] = {0};
  if (mode == MOSAIC_CROP_ENTROPY)
    score_entropy(flat, scores);
  else
    score_attention(flat, scores);
  int last = flat->width - SIDE, best = 0;
  for (int start = 1; start <= last; start++)
    if (scores[start] > scores[best] || (scores[start] == scores[best] && abs(2 * start - last) < abs(2 * best - last)))
      best = start;
  return abs(2 * best - last) <= 1 ? 0.5 : (double)best / last;
}

MosaicArea mosaic_crop_choose(const MosaicPicture *picture, MosaicCropMode mode, const MosaicPhoto *photo) {
  MosaicArea crop = mosaic_crop_square_in(photo, MOSAIC_WHOLE_AREA);
  if (mode != MOSAIC_CROP_CENTRE && photo->width != photo->height) {
    double position = best_position(picture, photo, mode);
    crop.x = (1 - crop.width) * position;
    crop.y = (1 - crop.height) * position;
  }
  if (mode == MOSAIC_CROP_FACE) {
    MosaicPhoto by_attention = *photo;
    by_attention.crop = crop;
    crop = mosaic_frame_heads(&by_attention, 1).area;
  }
  return mosaic_crop_square_in(photo, crop);
}
