#include "colour/correction.h"

/* Parts of --relight, for the mean and for the detail of each finer view. */
typedef struct {
  float of_cell[MOSAIC_VIEW_COUNT], of_tile[MOSAIC_VIEW_COUNT];
} Reach;

/* For lightness, and for colour. Less is taken from a tile than is added from its cell, so that the photo keeps its
 * own contrast and colours, while the picture's edges run through it. */
static const Reach background[2] = {{{1, 1, 0.7f, 0.4f}, {1, 0.85f, 0.42f, 0.12f}},
                                    {{1, 0.9f, 0.6f, 0.3f}, {1, 0.65f, 0.3f, 0.1f}}};
static const Reach focused[2] = {{{1, 1, 1, 0.95f}, {1, 1, 0.82f, 0.45f}},
                                 {{1, 0.95f, 0.9f, 0.7f}, {1, 0.8f, 0.5f, 0.2f}}};

/* At the focus, relighting also closes about this much of what it would leave. */
static const float boost = 0.62f;

MOSAIC_VECTORISED void mosaic_relight_shares(double relight, int plane, const float focus[MOSAIC_VIEWS_LENGTH],
                                             MosaicShares *shares) {
  const Reach *far = &background[plane > 0], *near = &focused[plane > 0];
  float usual = (float)relight, strong = usual + boost * usual * (1 - usual);
  memset(shares, 0, sizeof *shares);
  for (int view = 0; view < MOSAIC_VIEW_COUNT; view++)
    for (int i = mosaic_view_index(view, 0, 0); i < mosaic_view_index(view + 1, 0, 0); i++) {
      shares->of_cell[i] = (1 - focus[i]) * usual * far->of_cell[view] + focus[i] * strong * near->of_cell[view];
      shares->of_tile[i] = (1 - focus[i]) * usual * far->of_tile[view] + focus[i] * strong * near->of_tile[view];
    }
}

void mosaic_correction_allow(MosaicCorrection correction, MosaicAllowance *allowance) {
  /* One row serves a tile in all cells, so one focus stands for them all. Some of the way that the light has to go
   * still counts, so that of two photos that end up alike the less changed one wins. */
  const float typical_focus = 0.2f;
  const double allowed = 0.78;
  float focus[MOSAIC_VIEWS_LENGTH];
  for (int i = 0; i < MOSAIC_VIEWS_LENGTH; i++)
    focus[i] = typical_focus;

  allowance->relights = correction.relight > 0;
  for (int plane = 0; plane < 3; plane++) {
    MosaicShares *shares = &allowance->shares[plane];
    mosaic_relight_shares(allowed * correction.relight, plane, focus, shares);
    allowance->of_mean[plane] = shares->of_cell[0] + mosaic_shift_share(correction, shares->of_cell[0]);
    shares->of_cell[0] = shares->of_tile[0] = (float)allowance->of_mean[plane];
  }
}
