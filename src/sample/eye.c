#include "sample/eye.h"

#include "base/span.h"
#include "sample/row.h"

/* A row is 16 runs, one for each pixel of the 4×4 view, quarter by quarter. A run holds that pixel's four pixels of
 * the 8×8 view, the pixel itself, and a share of a coarser view: of its quarter in a quarter's first two runs, and of
 * the whole cell in the other two. So the bounds on runs see all four views. */
enum { RUNS = 16, RUN_LENGTH = EYE_SAMPLES / RUNS, OWN_SAMPLE = 4, SHARED_SAMPLE = 5 };
enum { A_SAMPLE_OF_THE_WHOLE = 2 * RUN_LENGTH + SHARED_SAMPLE };

static int pixel_of(int run, int corner) {
  int x = (run >> 2 & 1) * 4 + (run & 1) * 2 + (corner & 1), y = (run >> 3) * 4 + (run >> 1 & 1) * 2 + (corner >> 1);
  return y * EYE_SIDE + x;
}

static gboolean shares_its_quarter(int run) {
  return run % 4 < 2;
}

void mosaic_light_patch_fill(LightPatch *patch, const MosaicPicture *picture, MosaicArea area) {
  int left = (int)CLAMP(area.x, 0, picture->width), right = (int)ceil(CLAMP(area.x + area.width, 0, picture->width));
  int top = (int)CLAMP(area.y, 0, picture->height), bottom = (int)ceil(CLAMP(area.y + area.height, 0, picture->height));
  patch->rect = (MosaicRect){left, top, right - left, bottom - top};
  gsize count = (gsize)patch->rect.width * patch->rect.height;
  if (count >= patch->room) {
    g_aligned_free(patch->pixels);
    patch->room = count + 1;
    patch->pixels = g_aligned_alloc(patch->room, sizeof(Light), sizeof(Light));
  }
  const float *linear = mosaic_linear_levels();
  Light *light = patch->pixels;
  for (int y = top, bands = picture->bands; y < bottom; y++) {
    const guint8 *pixel = mosaic_picture_at(picture, left, y);
    for (int x = left; x < right; x++, pixel += bands)
      *light++ = (Light){linear[pixel[0]], linear[pixel[1]], linear[pixel[2]], 1};
  }
}

void mosaic_light_patch_clear(LightPatch *patch) {
  g_aligned_free(patch->pixels);
}

MOSAIC_VECTORISED void mosaic_light_patch_reduce(const LightPatch *patch, MosaicArea area, Light reduced[EYE_PIXELS]) {
  MosaicRect rect = patch->rect;
  MosaicSpan whole = mosaic_span(area.x - rect.x, area.width, 0, 1, rect.width), columns[EYE_SIDE];
  for (int x = 0; x < EYE_SIDE; x++)
    columns[x] = mosaic_span(area.x - rect.x, area.width, x, EYE_SIDE, rect.width);

  for (int y = 0; y < EYE_SIDE; y++) {
    MosaicSpan rows = mosaic_span(area.y - rect.y, area.height, y, EYE_SIDE, rect.height);
    float top_share = (float)mosaic_span_share(rows, rows.first),
          bottom_share = (float)mosaic_span_share(rows, rows.end - 1);
    /* A column that two target pixels share is summed once. */
    int summed_column = whole.first - 1;
    Light column_sum = {0};
    for (int x = 0; x < EYE_SIDE; x++) {
      Light total = {0};
      for (int column = columns[x].first; column < columns[x].end && rows.first < rows.end; column++) {
        if (column != summed_column) {
          const Light *pixel = patch->pixels + (gsize)rows.first * rect.width + column;
          column_sum = top_share * *pixel;
          for (int row = rows.first + 1; row < rows.end - 1; row++)
            column_sum += *(pixel += rect.width);
          if (rows.end - 1 > rows.first)
            column_sum += bottom_share * pixel[rect.width];
          summed_column = column;
        }
        total += (float)mosaic_span_share(columns[x], column) * column_sum;
      }
      reduced[y * EYE_SIDE + x] = total[3] > 0 ? total / total[3] : total;
    }
  }
}

/* A run's weights depend on its own pixels alone, so a cell that the picture's edge cuts can still be pruned by the
 * runs that it has whole. */
void mosaic_eye_weigh(const guint8 stencil[EYE_PIXELS], guint8 weights[EYE_SAMPLES]) {
  for (int run = 0; run < RUNS; run++) {
    guint8 *weight = weights + run * RUN_LENGTH;
    weight[OWN_SAMPLE] = 0;
    for (int corner = 0; corner < 4; corner++)
      weight[OWN_SAMPLE] += weight[corner] = stencil[pixel_of(run, corner)];
    weight[SHARED_SAMPLE] = 2 * weight[OWN_SAMPLE];
  }
}

/* CIELAB, bent by the integrals of CIEDE2000's weights; x / √(1 + x) stands in for ln(1 + x). */
MOSAIC_SHARED MosaicColour evenly_spaced(MosaicColour lab) {
  float off_middle = lab.l - 50, a = (1.5f - 0.5f * mosaic_vividness(sqrtf(lab.a * lab.a + lab.b * lab.b))) * lab.a;
  float shrink = 1 / sqrtf(1 + 0.045f * sqrtf(a * a + lab.b * lab.b));
  return (MosaicColour){off_middle / sqrtf(1 + 0.015f * fabsf(off_middle)), a * shrink, lab.b * shrink};
}

MOSAIC_VECTORISED void mosaic_eye_row(const Light reduced[EYE_PIXELS], const guint8 stencil[EYE_PIXELS],
                                      gboolean mirrored, float colour_adjust, gint16 *row) {
  /* Sums, with their weight in the spare value. */
  Light sums[EYE_SAMPLES], quarters[4] = {{0}}, whole = {0};
  for (int run = 0; run < RUNS; run++) {
    Light *sum = sums + run * RUN_LENGTH, own = {0};
    for (int corner = 0; corner < 4; corner++) {
      int pixel = pixel_of(run, corner);
      sum[corner] = reduced[mirrored ? pixel ^ (EYE_SIDE - 1) : pixel];
      own += sum[corner] * (float)stencil[pixel];
    }
    sum[OWN_SAMPLE] = own;
    quarters[run / 4] += own;
    whole += own;
  }
  for (int run = 0; run < RUNS; run++)
    sums[run * RUN_LENGTH + SHARED_SAMPLE] = shares_its_quarter(run) ? quarters[run / 4] : whole;

  float planes[3][EYE_SAMPLES];
  const float *values = (const float *)sums;
  for (int i = 0; i < EYE_SAMPLES; i++) {
    const float *sum = values + 4 * i;
    float inverse = 1 / mosaic_greater(sum[3], 1);
    MosaicColour colour =
        evenly_spaced(mosaic_lab_from_light((MosaicLight){sum[0] * inverse, sum[1] * inverse, sum[2] * inverse}));
    planes[0][i] = colour.l;
    planes[1][i] = colour.a;
    planes[2][i] = colour.b;
  }
  for (int plane = 0; plane < 3; plane++) {
    float shift = colour_adjust * planes[plane][A_SAMPLE_OF_THE_WHOLE];
    for (int i = 0; i < EYE_SAMPLES; i++)
      row[plane * EYE_SAMPLES + i] = mosaic_sample_value(planes[plane][i] - shift);
  }
}
