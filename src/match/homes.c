#include "match/homes.h"

#include "match/sketch.h"

enum {
  CELLS_TRIED = 1024,
  CROWD_RANGE = 3,
  ITEMS_A_PORTION = 512,
};

typedef struct {
  int photo, cell;
  float gap; /* between their mean colours */
} Home;

typedef struct {
  MosaicShortlists *lists;
  MosaicNeighbours *neighbours;
  MosaicColour *cell_means, *photo_means;
  guint8 *is_home; /* by cell */

  /* How much the homes so far stand out round each place of the first class's size. */
  float *crowding;
  int *places; /* by cell */
  int columns, rows;
} Choosing;

static void measure_means(int start, int end, gpointer data) {
  const Choosing *choosing = data;
  const MosaicBoard *board = choosing->lists->board;
  for (int i = start; i < end; i++) {
    int cell = i < board->cell_count ? i : 0, job_index = mosaic_board_class_of(board, cell),
        own = cell - board->classes[job_index].first;
    const MosaicJob *job = &choosing->lists->jobs[job_index];
    if (i < board->cell_count)
      choosing->cell_means[cell] = mosaic_row_mean(&job->looks, own * job->hues, mosaic_job_stencil(job, own));
    else
      choosing->photo_means[i - board->cell_count] = mosaic_row_mean(
          &job->tiles, (i - board->cell_count) * job->variants, choosing->lists->tile_weights[job_index]);
  }
}

static float gap_of(const Choosing *choosing, int cell, int photo) {
  return mosaic_euclidean(choosing->cell_means[cell], choosing->photo_means[photo]);
}

/* Even a perfect match does some harm at the focus. */
static float harm_of(const Choosing *choosing, int cell, int photo) {
  return (gap_of(choosing, cell, photo) + MOSAIC_UNIT) * (float)mosaic_shortlists_weight(choosing->lists, cell);
}

static int most_unlike_first(gconstpointer first, gconstpointer second) {
  const Home *one = first, *other = second;
  if (one->gap != other->gap)
    return one->gap > other->gap ? -1 : 1;
  return one->photo - other->photo;
}

static GArray *best_uses(const Choosing *choosing) {
  const MosaicBoard *board = choosing->lists->board;
  g_autofree int *places = mosaic_no_photos(board->variety.photos);
  GArray *homes = g_array_new(FALSE, FALSE, sizeof(Home));
  for (int cell = 0; cell < board->cell_count; cell++) {
    int photo = choosing->lists->photos[cell];
    if (!mosaic_board_is_whole(board, cell))
      continue;
    Home own = {photo, cell, gap_of(choosing, cell, photo)};
    if (places[photo] < 0) {
      places[photo] = (int)homes->len;
      g_array_append_val(homes, own);
    }
    Home *home = &g_array_index(homes, Home, places[photo]);
    if (harm_of(choosing, cell, photo) < harm_of(choosing, home->cell, photo))
      *home = own;
  }
  return homes;
}

static void map_places(Choosing *choosing) {
  const MosaicBoard *board = choosing->lists->board;
  MosaicFootprint size = board->footprints[0];
  choosing->columns = board->box.width / size.width + 1;
  choosing->rows = board->box.height / size.height + 1;
  choosing->crowding = g_new0(float, (gsize)choosing->columns * choosing->rows);
  choosing->places = g_new(int, board->cell_count);
  for (int cell = 0; cell < board->cell_count; cell++) {
    MosaicFootprint own = board->footprints[cell];
    choosing->places[cell] =
        (own.y - board->box.y) / size.height * choosing->columns + (own.x - board->box.x) / size.width;
  }
}

static void add_to_crowd(const Choosing *choosing, int cell, float amount) {
  int col = choosing->places[cell] % choosing->columns, row = choosing->places[cell] / choosing->columns;
  for (int y = MAX(row - CROWD_RANGE, 0); y <= MIN(row + CROWD_RANGE, choosing->rows - 1); y++)
    for (int x = MAX(col - CROWD_RANGE, 0); x <= MIN(col + CROWD_RANGE, choosing->columns - 1); x++)
      choosing->crowding[y * choosing->columns + x] +=
          amount / (float)MAX((x - col) * (x - col) + (y - row) * (y - row), 1);
}

/* A home is seen nearly as it is, so its gap counts more than that of the relit photo with which it changes places. */
static float cost_of_moving(const Choosing *choosing, const Home *home, int cell) {
  const float unrelit = 2.5f, crowded = 2;
  int other = choosing->lists->photos[cell];
  return unrelit * harm_of(choosing, cell, home->photo) + crowded * choosing->crowding[choosing->places[cell]] +
         harm_of(choosing, home->cell, other) - harm_of(choosing, cell, other);
}

static void move_from_crowd(const Choosing *choosing, Home *home) {
  const MosaicBoard *board = choosing->lists->board;
  int *photos = choosing->lists->photos, best = home->cell, stride = board->cell_count / CELLS_TRIED | 1;
  float least = cost_of_moving(choosing, home, home->cell);
  for (int cell = home->photo % stride; cell < board->cell_count; cell += stride) {
    if (choosing->is_home[cell] ||
        choosing->crowding[choosing->places[cell]] >= choosing->crowding[choosing->places[home->cell]])
      continue;
    float cost = cost_of_moving(choosing, home, cell);
    if (cost < least && mosaic_board_is_whole(board, cell) && board->pinned[cell] == MOSAIC_NO_PHOTO &&
        mosaic_neighbours_may_swap(choosing->neighbours, photos, cell, home->cell)) {
      least = cost;
      best = cell;
    }
  }
  mosaic_neighbours_swap(choosing->neighbours, photos, home->cell, best);
  choosing->is_home[home->cell] = FALSE;
  choosing->is_home[best] = TRUE;
  home->cell = best;
}

static void scatter(Choosing *choosing, GArray *homes) {
  const MosaicBoard *board = choosing->lists->board;
  float usual_gap = 0;
  for (int cell = 0; cell < board->cell_count; cell++)
    usual_gap += gap_of(choosing, cell, choosing->lists->photos[cell]) / (float)board->cell_count;
  for (guint i = 0; i < homes->len; i++)
    choosing->is_home[g_array_index(homes, Home, i).cell] = TRUE;
  g_array_sort(homes, most_unlike_first);
  map_places(choosing);

  for (Home *home = (Home *)homes->data, *end = home + homes->len; home < end && home->gap > usual_gap; home++) {
    if (choosing->crowding[choosing->places[home->cell]] > 0 && board->pinned[home->cell] == MOSAIC_NO_PHOTO)
      move_from_crowd(choosing, home);
    add_to_crowd(choosing, home->cell, home->gap - usual_gap);
  }
  g_free(choosing->crowding);
  g_free(choosing->places);
}

/* Where most cells are homes, holding them all back would lose the subject, which comes first. */
static int own_light_for(const MosaicBoard *board) {
  const double few = 0.2, many = 0.7;
  return (int)(100 * CLAMP((many - (double)board->photo_count / board->cell_count) / (many - few), 0, 1));
}

gboolean mosaic_choose_homes(MosaicShortlists *lists, MosaicNeighbours *neighbours, guint8 *own_light, GError **error) {
  enum { STANDS_OUT = 50 }; /* of own light */
  const MosaicBoard *board = lists->board;
  int percent = own_light_for(board);
  if (percent == 0)
    return TRUE;
  g_autofree MosaicColour *means = g_new(MosaicColour, board->cell_count + board->variety.photos);
  g_autofree guint8 *is_home = g_new0(guint8, board->cell_count);
  Choosing choosing = {lists, neighbours, means, means + board->cell_count, .is_home = is_home};
  if (!mosaic_team_run(lists->team, board->cell_count + board->variety.photos, ITEMS_A_PORTION, measure_means,
                       &choosing, error))
    return FALSE;

  g_autoptr(GArray) homes = best_uses(&choosing);
  if (board->variety.is_relit && percent >= STANDS_OUT)
    scatter(&choosing, homes);
  for (guint i = 0; i < homes->len; i++)
    own_light[g_array_index(homes, Home, i).cell] = (guint8)percent;
  return TRUE;
}
