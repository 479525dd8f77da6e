#include "sample/eye.h"

#include "sample/row.h"

/* A row is 16 runs, one for each pixel of the 4×4 view, quarter by quarter. A run holds that pixel's four pixels of
 * the 8×8 view, the pixel itself, and a share of a coarser view: of its quarter in a quarter's first two runs, and of
 * the whole cell in the other two. So the bounds on runs see all four views. */
enum { RUNS = 16, RUN_LENGTH = EYE_SAMPLES / RUNS, OWN_SAMPLE = 4, SHARED_SAMPLE = 5 };

/* Where each sample of a row is in the views. */
static guint8 view_indices[EYE_SAMPLES];

static void fill_view_indices(void) {
  for (int run = 0; run < RUNS; run++) {
    guint8 *index = view_indices + run * RUN_LENGTH;
    int quarter = run / 4, x = quarter % 2 * 2 + run % 2, y = quarter / 2 * 2 + run % 4 / 2;
    for (int corner = 0; corner < 4; corner++)
      index[corner] = mosaic_view_index(3, 2 * x + corner % 2, 2 * y + corner / 2);
    index[OWN_SAMPLE] = mosaic_view_index(2, x, y);
    index[SHARED_SAMPLE] = run % 4 < 2 ? mosaic_view_index(1, x / 2, y / 2) : 0;
  }
}

static const guint8 *get_view_indices(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fill_view_indices);
  return view_indices;
}

/* A run's weights depend on its own pixels alone, so a cell that the picture's edge cuts can still be pruned by the
 * runs that it has whole. */
void mosaic_eye_weigh(const guint8 stencil[MOSAIC_VIEW_PIXELS], guint8 weights[EYE_SAMPLES]) {
  const guint8 *indices = get_view_indices();
  for (int run = 0; run < RUNS; run++) {
    guint8 *weight = weights + run * RUN_LENGTH;
    weight[OWN_SAMPLE] = 0;
    for (int corner = 0; corner < 4; corner++)
      weight[OWN_SAMPLE] += weight[corner] = stencil[indices[run * RUN_LENGTH + corner] - mosaic_view_index(3, 0, 0)];
    weight[SHARED_SAMPLE] = 2 * weight[OWN_SAMPLE];
  }
}

/* CIELAB, bent by the integrals of CIEDE2000's weights; x / √(1 + x) stands in for ln(1 + x). */
MOSAIC_SHARED MosaicColour evenly_spaced(MosaicColour lab) {
  float off_middle = lab.l - 50, a = (1.5f - 0.5f * mosaic_vividness(sqrtf(lab.a * lab.a + lab.b * lab.b))) * lab.a;
  float shrink = 1 / sqrtf(1 + 0.045f * sqrtf(a * a + lab.b * lab.b));
  return (MosaicColour){off_middle / sqrtf(1 + 0.015f * fabsf(off_middle)), a * shrink, lab.b * shrink};
}

MOSAIC_VECTORISED void mosaic_eye_row(const MosaicAllowance *allowance, MosaicViews *views, gboolean is_cell,
                                      gint16 *row) {
  float(*planes)[MOSAIC_VIEWS_LENGTH] = views->planes;
  for (int i = 0; i < MOSAIC_VIEWS_LENGTH; i++) {
    MosaicColour colour = evenly_spaced((MosaicColour){planes[0][i], planes[1][i], planes[2][i]});
    planes[0][i] = colour.l;
    planes[1][i] = colour.a;
    planes[2][i] = colour.b;
  }

  const guint8 *indices = get_view_indices();
  for (int plane = 0; plane < 3; plane++) {
    const MosaicShares *shares = &allowance->shares[plane];
    float corrected[MOSAIC_VIEWS_LENGTH];
    if (allowance->relights)
      mosaic_views_part(views, plane, is_cell ? shares->of_cell : shares->of_tile, corrected);
    else
      for (int i = 0; i < MOSAIC_VIEWS_LENGTH; i++)
        corrected[i] = (float)allowance->of_mean[plane] * planes[plane][0];

    gint16 values[MOSAIC_VIEWS_LENGTH];
    for (int i = 0; i < MOSAIC_VIEWS_LENGTH; i++)
      values[i] = mosaic_sample_value(planes[plane][i] - corrected[i]);
    for (int i = 0; i < EYE_SAMPLES; i++)
      row[plane * EYE_SAMPLES + i] = values[indices[i]];
  }
}
