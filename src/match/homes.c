#include "match/homes.h"

#include "match/neighbours.h"

/* The distance between the mean colours of a cell and a tile. */
MOSAIC_VECTORISED static float gap_of(const MosaicJob *job, int cell, int tile) {
  const gint16 *look = mosaic_rows_at(&job->looks, cell * job->hues), *row = mosaic_rows_at(&job->tiles, tile);
  const guint8 *weights = mosaic_job_stencil(job, cell);
  int samples = job->tiles.samples;
  gint64 sums[3] = {0}, weight = 0;
  for (int i = 0; i < samples; i++) {
    weight += weights[i];
    for (int plane = 0; plane < 3; plane++)
      sums[plane] += weights[i] * (look[plane * samples + i] - row[plane * samples + i]);
  }
  MosaicColour total = {(float)sums[0], (float)sums[1], (float)sums[2]};
  return mosaic_euclidean(total, (MosaicColour){0}) / (float)MAX(weight, 1);
}

/* Where most cells are homes, holding them all back would lose the subject, which comes first. */
static int own_light_for(int homes, int cells) {
  const double few = 0.2, many = 0.7;
  return (int)(100 * CLAMP((many - (double)homes / cells) / (many - few), 0, 1));
}

void mosaic_choose_homes(const MosaicBoard *board, const MosaicMatchRequest *request, const MosaicChoice *choices,
                         MosaicPlan *plan) {
  int photos = board->variety.photos, count = 0;
  g_autofree int *homes = g_new(int, photos);
  g_autofree float *harms = g_new(float, photos);
  for (int photo = 0; photo < photos; photo++)
    homes[photo] = MOSAIC_NO_CELL;

  for (int cell = 0; cell < board->cell_count; cell++) {
    if (!mosaic_board_is_whole(board, cell))
      continue;
    int step = mosaic_board_step_of(board, cell), photo = plan->placements[cell].photo;
    float gap = gap_of(&request->jobs[step], cell - board->steps[step].first, choices[cell].tile);
    float harm = (gap + MOSAIC_UNIT) * (float)(request->weights ? request->weights[cell] : 1);
    count += homes[photo] == MOSAIC_NO_CELL;
    if (homes[photo] == MOSAIC_NO_CELL || harm < harms[photo]) {
      homes[photo] = cell;
      harms[photo] = harm;
    }
  }

  for (int photo = 0; photo < photos; photo++)
    if (homes[photo] != MOSAIC_NO_CELL)
      plan->placements[homes[photo]].own_light = own_light_for(count, board->cell_count);
}
