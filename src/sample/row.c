#include "sample/row.h"

#include "colour/lab.h"

enum { BLOCK = 256 };

MOSAIC_VECTORISED static void light_to_lab(float light[3][BLOCK], int count, gint16 *restrict l, gint16 *restrict a,
                                           gint16 *restrict b) {
  for (int i = 0; i < count; i++) {
    MosaicColour lab = mosaic_lab_from_light((MosaicLight){light[0][i], light[1][i], light[2][i]});
    l[i] = mosaic_sample_value(lab.l);
    a[i] = mosaic_sample_value(lab.a);
    b[i] = mosaic_sample_value(lab.b);
  }
}

static const guint8 *pixel_of(const Reduction *reduction, const MosaicPicture *reduced, gboolean mirrored, int sample) {
  int pixel = reduction->pixels[sample];
  if (mirrored)
    pixel += reduction->width - 1 - 2 * (pixel % reduction->width);
  return reduced->pixels + 3 * pixel;
}

/* Rendering adds k × (cell's mean − tile's mean) to the tile. Taking k × its own mean from each side leaves the same
 * difference. CIEDE2000 also depends on where the colours lie, so they move toward mid-grey, and stay in range. */
static void allow_for_adjustment(const Reduction *reduction, const MosaicPicture *stencil, gint16 *row) {
  gboolean is_rgb = reduction->metric == MOSAIC_METRIC_RGB, is_bounded = reduction->metric == MOSAIC_METRIC_CIEDE2000;
  int count = reduction->width * reduction->height;
  for (int plane = 0; plane < 3; plane++, row += reduction->samples) {
    gint64 sum = 0, covered = 0;
    for (int i = 0; i < count; i++) {
      sum += stencil->pixels[reduction->pixels[i]] * row[i];
      covered += stencil->pixels[reduction->pixels[i]];
    }
    int middle = !is_rgb && plane == 0 ? 50 * MOSAIC_UNIT : 0;
    int reach = !is_bounded ? G_MAXINT16 : plane == 0 ? 50 * MOSAIC_UNIT : 128 * MOSAIC_UNIT;
    int shift =
        (int)lrint(reduction->allowance.of_mean[is_rgb ? 0 : plane] * ((double)sum / (double)MAX(covered, 1) - middle));
    for (int i = 0; i < count; i++)
      row[i] = (gint16)CLAMP(row[i] - shift, middle - reach, middle + reach);
  }
}

void mosaic_pixel_row(const Reduction *reduction, const MosaicPicture *reduced, const MosaicPicture *stencil,
                      gboolean mirrored, gint16 *row) {
  int count = reduction->width * reduction->height, samples = reduction->samples;
  if (reduction->metric == MOSAIC_METRIC_RGB) {
    for (int i = 0; i < count; i++)
      for (int band = 0; band < 3; band++)
        row[band * samples + i] = (gint16)(pixel_of(reduction, reduced, mirrored, i)[band] * MOSAIC_UNIT);
  } else {
    const float *linear = mosaic_linear_levels();
    for (int start = 0; start < count; start += BLOCK) {
      float light[3][BLOCK];
      int length = MIN(BLOCK, count - start);
      for (int i = 0; i < length; i++) {
        const guint8 *pixel = pixel_of(reduction, reduced, mirrored, start + i);
        for (int band = 0; band < 3; band++)
          light[band][i] = linear[pixel[band]];
      }
      light_to_lab(light, length, row + start, row + samples + start, row + 2 * samples + start);
    }
  }
  for (int plane = 0; plane < 3; plane++)
    memset(row + plane * samples + count, 0, (samples - count) * sizeof *row);
  if (reduction->allowance.of_mean[0] > 0)
    allow_for_adjustment(reduction, stencil, row);
}
