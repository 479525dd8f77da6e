#include "match/shortlist.h"

#include "base/parallel.h"
#include "cpu/cpu.h"

enum { CELLS_PER_TURN = 16 };

MosaicShortlists *mosaic_shortlists_new(const MosaicBoard *board, const MosaicJob *jobs, const guint8 *weights,
                                        const int *layout, int room) {
  MosaicShortlists *lists = g_new(MosaicShortlists, 1);
  *lists = (MosaicShortlists){.board = board,
                              .jobs = jobs,
                              .weights = weights,
                              .photos = g_memdup2(layout, board->cell_count * sizeof *layout),
                              .lists = g_new(MosaicShortlist, board->cell_count),
                              .room = room,
                              .storage = g_new(MosaicOffer, (gsize)board->cell_count * room)};
  for (int cell = 0; cell < board->cell_count; cell++)
    lists->lists[cell] = (MosaicShortlist){0, lists->storage + (gsize)cell * room};
  return lists;
}

void mosaic_shortlists_free(MosaicShortlists *lists) {
  g_free(lists->photos);
  g_free(lists->lists);
  g_free(lists->storage);
  g_free(lists);
}

MosaicOffer mosaic_shortlists_offer(const MosaicShortlists *lists, int cell, int photo) {
  MosaicSite site = mosaic_shortlists_site(lists, cell);
  MosaicOffer best = {photo, 0, G_MAXINT64};
  for (int variant = 0; variant < site.job->variants; variant++) {
    gint64 cost = mosaic_cpu_cost(site.job, site.cell, photo * site.job->variants + variant);
    if (cost < best.cost)
      best = (MosaicOffer){photo, variant, cost};
  }
  best.cost *= mosaic_shortlists_weight(lists, cell);
  return best;
}

/* NULL if the photo is listed already. */
static MosaicOffer *place_for(const MosaicShortlists *lists, int cell, int photo) {
  MosaicShortlist *list = &lists->lists[cell];
  if (mosaic_shortlist_find(list, photo))
    return NULL;
  if (list->count < lists->room)
    return &list->offers[list->count++];
  MosaicOffer *last = &list->offers[list->count - 1];
  return last - (last->photo == lists->photos[cell]);
}

void mosaic_shortlists_add(const MosaicShortlists *lists, int cell, int photo) {
  MosaicOffer *place = place_for(lists, cell, photo);
  if (place)
    *place = mosaic_shortlists_offer(lists, cell, photo);
}

static gboolean add_own(gint64 turn, int worker, gpointer data, GError **error) {
  const MosaicShortlists *lists = data;
  for (int cell = turn * CELLS_PER_TURN; cell < MIN((turn + 1) * CELLS_PER_TURN, lists->board->cell_count); cell++)
    mosaic_shortlists_add(lists, cell, lists->photos[cell]);
  return TRUE;
}

gboolean mosaic_shortlists_add_own(const MosaicShortlists *lists, MosaicTask *task, GError **error) {
  return mosaic_parallel_for(task, lists->board->cell_count / CELLS_PER_TURN + 1, add_own, (gpointer)lists, error);
}

/* For the cells of one step that have one weight. To a heavier cell, a price matters less. */
static gboolean add_best_of_weight(const MosaicShortlists *lists, MosaicBackend *backend, int step, int weight,
                                   const gint64 *prices, int count, MosaicTask *task, GError **error) {
  const MosaicJob *job = &lists->jobs[step];
  int first = lists->board->steps[step].first, cell_count = 0;
  g_autofree int *cells = g_new(int, job->cell_count);
  for (int cell = 0; cell < job->cell_count; cell++)
    if (mosaic_shortlists_weight(lists, first + cell) == weight)
      cells[cell_count++] = cell;

  g_autofree gint64 *scaled = g_new(gint64, job->photos);
  for (int photo = 0; photo < job->photos; photo++)
    scaled[photo] = prices[photo] == MOSAIC_FORBIDDEN ? MOSAIC_FORBIDDEN : prices[photo] / weight;
  g_autofree MosaicChoice *best = g_new(MosaicChoice, (gsize)cell_count * count);
  if (!mosaic_backend_rank(backend, job, &(MosaicRanking){cell_count, cells, scaled, count, best}, task, error))
    return FALSE;

  for (int i = 0; i < cell_count * count; i++) {
    int photo = best[i].tile / job->variants;
    MosaicOffer *place = best[i].tile == MOSAIC_NO_TILE ? NULL : place_for(lists, first + cells[i / count], photo);
    if (place)
      *place = (MosaicOffer){photo, best[i].tile % job->variants, weight * (best[i].cost - scaled[photo])};
  }
  return TRUE;
}

gboolean mosaic_shortlists_add_best(const MosaicShortlists *lists, MosaicBackend *backend, const gint64 *prices,
                                    int count, MosaicTask *task, GError **error) {
  for (int step = 0; step < lists->board->step_count; step++)
    for (int weight = 1; weight <= MOSAIC_MAX_CELL_WEIGHT; weight++)
      if (!add_best_of_weight(lists, backend, step, weight, prices, count, task, error))
        return FALSE;
  return TRUE;
}
