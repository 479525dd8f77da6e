#include "baseline.h"

#include "support/textbook.h"

/* The `turn`th cell of an order whose every beginning is spread evenly. */
static int sampled_cell(const MosaicJob *job, int turn) {
  const gint64 prime_above_any_count = 2654435761;
  return (int)((turn + 1) * prime_above_any_count % job->cell_count);
}

static gint64 *penalties_at(const MosaicJob *job, const MosaicRules *rules, const MosaicChoice *plan, int cell) {
  gint64 *penalties = g_new0(gint64, job->photos);
  for (int other = 0; other < cell; other++) {
    if (plan[other].tile == MOSAIC_NO_TILE)
      continue;
    gint64 *penalty = &penalties[plan[other].tile / job->variants];
    if (mosaic_cells_within(job->cells[cell], job->cells[other], rules->min_distance))
      *penalty = MOSAIC_FORBIDDEN;
    else if (*penalty != MOSAIC_FORBIDDEN &&
             mosaic_cells_within(job->cells[cell], job->cells[other], rules->repeat_range))
      *penalty += rules->repeat_addition;
  }
  return penalties;
}

static float *as_floats(const MosaicRows *rows) {
  float *floats = g_new(float, (gsize)rows->count * rows->samples * 3), *next = floats;
  for (int row = 0; row < rows->count; row++)
    for (int i = 0; i < rows->samples; i++)
      for (int plane = 0; plane < 3; plane++)
        *next++ = (float)mosaic_rows_at(rows, row)[plane * rows->samples + i] / MOSAIC_UNIT;
  return floats;
}

static double lowest_cost(const MosaicJob *job, int cell, const float *tiles, const gint64 *penalties) {
  TextbookDistance distance = job->distance == MOSAIC_DISTANCE_CIEDE2000 ? textbook_ciede2000 : textbook_euclidean;
  int samples = job->tiles.samples;
  const guint8 *weights = mosaic_job_stencil(job, cell);
  g_autofree float *look = as_floats(&(MosaicRows){1, samples, mosaic_rows_at(&job->looks, cell * job->hues)});
  double lowest = INFINITY;
  for (int tile = 0; tile < job->tiles.count; tile++) {
    gint64 penalty = penalties[tile / job->variants];
    double cost = (double)penalty / MOSAIC_UNIT;
    const float *own = look, *other = tiles + (gsize)tile * samples * 3;
    for (int i = 0; i < samples && cost < lowest; i++, own += 3, other += 3)
      if (weights[i])
        cost += weights[i] * distance((double[]){own[0], own[1], own[2]}, (double[]){other[0], other[1], other[2]});
    lowest = MIN(lowest, cost);
  }
  return lowest;
}

double baseline_textbook_seconds(const MosaicJob *job, const MosaicRules *rules, const MosaicChoice *plan,
                                 double seconds) {
  g_autofree float *tiles = as_floats(&job->tiles);
  g_autoptr(GTimer) timer = g_timer_new();
  double spent = 0;
  int turns = 0;
  for (; turns < job->cell_count && spent < seconds; turns++) {
    g_autofree gint64 *penalties = penalties_at(job, rules, plan, sampled_cell(job, turns));
    g_timer_start(timer);
    volatile double kept_from_the_optimiser G_GNUC_UNUSED =
        lowest_cost(job, sampled_cell(job, turns), tiles, penalties);
    spent += g_timer_elapsed(timer, NULL);
  }
  return turns > 0 ? spent * job->cell_count / turns : 0;
}

int baseline_check(const MosaicJob *job, const MosaicRules *rules, const MosaicChoice *plan, double seconds) {
  g_autoptr(GTimer) timer = g_timer_new();
  int turns = 0;
  for (; turns < job->cell_count && g_timer_elapsed(timer, NULL) < seconds; turns++) {
    int cell = sampled_cell(job, turns);
    g_autofree gint64 *penalties = penalties_at(job, rules, plan, cell);
    MosaicChoice due = MOSAIC_NO_CHOICE;
    for (int tile = 0; tile < job->tiles.count; tile++) {
      gint64 penalty = penalties[tile / job->variants];
      MosaicChoice choice = {mosaic_job_cost(job, cell, tile) + penalty, tile};
      due = penalty != MOSAIC_FORBIDDEN && mosaic_choice_beats(choice, due) ? choice : due;
    }
    if (due.tile != plan[cell].tile || due.cost != plan[cell].cost)
      return -1;
  }
  return turns;
}
