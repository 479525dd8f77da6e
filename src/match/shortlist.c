#include "match/shortlist.h"

#include "platform/memory.h"

enum { SHORT_ROOM = 32, LONG_ROOM = 48, CELLS_A_PORTION = 128, CELLS_AT_ONCE = 1 << 15 };
G_STATIC_ASSERT((int)LONG_ROOM <= MOSAIC_LONGEST_SHORTLIST);

/* The more often photos are used, the more of a cell's favourites its neighbours hold. */
static int room_for(const MosaicBoard *board) {
  const MosaicVariety *variety = &board->variety;
  gboolean is_spaced = variety->min_distance > 0 || (variety->repeat_range > 0 && variety->repeat_addition > 0);
  return is_spaced && board->cell_count > 4 * board->group_count ? LONG_ROOM : SHORT_ROOM;
}

int *mosaic_no_photos(gsize count) {
  int *photos = g_new(int, count);
  for (gsize i = 0; i < count; i++)
    photos[i] = MOSAIC_NO_PHOTO;
  return photos;
}

static guint8 *greatest_weights(const MosaicJob *job) {
  guint8 *weights = g_malloc0(job->tiles.samples);
  for (int stencil = 0; stencil < job->stencil_count; stencil++)
    for (int i = 0; i < job->tiles.samples; i++)
      weights[i] = MAX(weights[i], job->stencils[(gsize)stencil * job->tiles.samples + i]);
  return weights;
}

void mosaic_shortlists_init(MosaicShortlists *lists, const int *arrangement) {
  int cells = lists->board->cell_count, room = lists->room = room_for(lists->board);
  gsize bytes = room * (sizeof(int) + 2 * sizeof(float) + 1);
  lists->photos = g_memdup2(arrangement, cells * sizeof *arrangement);
  lists->lists = g_new(MosaicShortlist, cells);
  lists->tile_weights = g_new(guint8 *, lists->board->class_count);
  for (int job_index = 0; job_index < lists->board->class_count; job_index++)
    lists->tile_weights[job_index] = greatest_weights(&lists->jobs[job_index]);
  lists->storage = mosaic_allocate_large(cells * bytes);
  for (int cell = 0; cell < cells; cell++) {
    int *photos = (int *)((char *)lists->storage + cell * bytes);
    float *costs = (float *)(photos + room);
    lists->lists[cell] = (MosaicShortlist){0, photos, costs, costs + room, (guint8 *)(costs + 2 * room)};
  }
}

void mosaic_shortlists_clear(MosaicShortlists *lists) {
  for (int job_index = 0; job_index < lists->board->class_count; job_index++)
    g_free(lists->tile_weights[job_index]);
  g_free(lists->tile_weights);
  g_free(lists->photos);
  g_free(lists->lists);
  g_aligned_free(lists->storage);
}

gboolean mosaic_shortlists_score(const MosaicShortlists *lists, const MosaicPair *pairs, int count,
                                 MosaicChoice *choices, GError **error) {
  for (int job_index = 0, start = 0, end = 0; start < count; job_index++, start = end) {
    const MosaicBoardClass *cells = &lists->board->classes[job_index];
    g_autofree MosaicPair *moved = NULL;
    if (job_index + 1 == lists->board->class_count)
      end = count;
    while (end < count && pairs[end].cell < cells->first + cells->count)
      end++;
    if (cells->first > 0) {
      moved = g_new(MosaicPair, end - start);
      for (int i = start; i < end; i++)
        moved[i - start] = (MosaicPair){pairs[i].cell - cells->first, pairs[i].photo};
    }
    if (end > start && !lists->scorer->score(lists->scorer, job_index, moved ? moved : pairs + start, end - start,
                                             choices + start, error))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  const MosaicShortlists *lists;
  const MosaicSeats *seats;
  int first_cell;
  const int *starts; /* for each cell from the first, and one more: where its pairs begin */
  const MosaicPair *pairs;
  const MosaicChoice *choices;
} Additions;

static void value_offers(const Additions *additions, int cell, float values[MOSAIC_LONGEST_SHORTLIST]) {
  const MosaicShortlist *list = &additions->lists->lists[cell];
  for (int i = 0; i < list->count; i++) {
    values[i] = list->costs[i] + list->surcharges[i] + mosaic_seats_price(additions->seats, list->photos[i]);
    if (list->photos[i] == additions->lists->photos[cell])
      values[i] = -INFINITY;
  }
}

static int worst_of(const float *values, int count) {
  int worst = 0;
  for (int i = 1; i < count; i++)
    worst = values[i] > values[worst] ? i : worst;
  return worst;
}

static void add_to_lists(int start, int end, gpointer data) {
  const Additions *additions = data;
  const MosaicShortlists *lists = additions->lists;
  for (int index = start; index < end; index++) {
    int cell = additions->first_cell + index, first = additions->starts[index], last = additions->starts[index + 1];
    MosaicShortlist *list = &lists->lists[cell];
    float values[MOSAIC_LONGEST_SHORTLIST];
    if (list->count + last - first > lists->room)
      value_offers(additions, cell, values);
    for (int i = first; i < last; i++) {
      int place = list->count < lists->room ? list->count++ : worst_of(values, list->count);
      list->photos[place] = additions->pairs[i].photo;
      list->costs[place] = (float)(additions->choices[i].cost * mosaic_shortlists_weight(lists, cell));
      list->surcharges[place] = 0;
      list->variants[place] = (guint8)(additions->choices[i].tile % lists->jobs->variants);
      values[place] = -INFINITY;
    }
  }
}

gboolean mosaic_shortlists_add(const MosaicShortlists *lists, const int *photos, int each, const MosaicSeats *seats,
                               GError **error) {
  int most = MIN(lists->board->cell_count, CELLS_AT_ONCE);
  g_autofree int *starts = g_new(int, most + 1);
  g_autofree MosaicPair *pairs = g_new(MosaicPair, most * each + 1);
  g_autofree MosaicChoice *choices = g_new(MosaicChoice, most * each);
  for (int first = 0; first < lists->board->cell_count; first += most) {
    int cells = MIN(most, lists->board->cell_count - first), count = 0;
    for (int index = 0; index < cells; index++) {
      starts[index] = count;
      for (const int *photo = photos + (gsize)(first + index) * each, *end = photo + each; photo < end; photo++) {
        pairs[count] = (MosaicPair){first + index, *photo};
        count += *photo != MOSAIC_NO_PHOTO;
      }
    }
    starts[cells] = count;
    Additions additions = {lists, seats, first, starts, pairs, choices};
    if (!mosaic_shortlists_score(lists, pairs, count, choices, error) ||
        !mosaic_team_run(lists->team, cells, CELLS_A_PORTION, add_to_lists, &additions, error))
      return FALSE;
  }
  return TRUE;
}
