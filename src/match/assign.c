/* In rounds: each cell's shortlist gets new photos, and an auction shares the photos out. The steps of the bids shrink
 * from round to round. Only the last auction is held to its end, since the last few seats take the longest to fill. */
#include "match/assign.h"

#include "base/dice.h"
#include "match/arrangement.h"
#include "match/auction.h"
#include "match/homes.h"
#include "match/slivers.h"
#include "match/suggest.h"
#include "mosaic/i18n.h"

/* A round's step is the mean cost of a cell over its fineness. */
static const int schedule[] = {24, 36, 54, 80, 110, 150, 190, 240};

enum { FEWEST_ROUNDS = G_N_ELEMENTS(schedule), MOST_ROUNDS = 32, VACANCIES_OFFERED = 8 };

typedef struct {
  const MosaicAssignment *assignment;
  const MosaicBoard *board;
  MosaicTask *task;
  MosaicShortlists *lists;
  MosaicAuction *auction;
  MosaicSuggester *suggester;
  int count;
  float mean_cost, step;
} Rounds;

static gboolean list_own_photos(Rounds *rounds, GError **error) {
  const MosaicShortlists *lists = rounds->lists;
  if (!mosaic_shortlists_add(lists, lists->photos, 1, mosaic_auction_seats(rounds->auction), error))
    return FALSE;
  double total = 0;
  for (int cell = 0; cell < rounds->board->cell_count; cell++)
    total += lists->lists[cell].costs[0];
  rounds->mean_cost = (float)(total / rounds->board->cell_count);
  return TRUE;
}

static void show_draft(const Rounds *rounds) {
  const MosaicShortlists *lists = rounds->lists;
  if (!rounds->assignment->drafted)
    return;
  for (int cell = 0; cell < rounds->board->cell_count; cell++) {
    const MosaicShortlist *list = &lists->lists[cell];
    int photo = lists->photos[cell], place = mosaic_shortlist_find(list, photo);
    rounds->assignment->choices[cell] = MOSAIC_NO_CHOICE;
    if (place >= 0)
      rounds->assignment->choices[cell] =
          (MosaicChoice){(gint64)list->costs[place] / mosaic_shortlists_weight(lists, cell),
                         photo * lists->jobs->variants + list->variants[place]};
  }
  rounds->assignment->drafted(rounds->assignment->data);
}

static gboolean hold_round(Rounds *rounds, int round, GError **error) {
  enum { BIDS_A_CELL = 8, CELLS_FOR_EACH_LEFT = 60 };
  int cells = rounds->board->cell_count;
  int fineness = schedule[round * FEWEST_ROUNDS / rounds->count];
  rounds->step = 1 + rounds->mean_cost / (float)fineness;
  if (!mosaic_suggest(rounds->suggester, rounds->lists->room * 2 / 9, rounds->step, error) ||
      !mosaic_auction_reopen(rounds->auction, rounds->step, &rounds->mean_cost, error) ||
      !mosaic_auction_run(rounds->auction, rounds->step, cells / CELLS_FOR_EACH_LEFT, (gint64)BIDS_A_CELL * cells,
                          error))
    return FALSE;
  show_draft(rounds);
  mosaic_task_advance(rounds->task, 1);
  return TRUE;
}

/* The cells that are left have no photo on their lists but what others hold, so they are offered the vacant ones. */
static gboolean offer_vacancies(Rounds *rounds, MosaicDice *dice, GError **error) {
  const MosaicBoard *board = rounds->board;
  const MosaicSeats *seats = mosaic_auction_seats(rounds->auction);
  g_autofree int *vacant = g_new(int, board->variety.photos);
  int count = 0;
  for (int photo = 0; photo < board->variety.photos; photo++)
    if (seats->photos[photo].vacancies > 0)
      vacant[count++] = photo;

  g_autofree int *photos = mosaic_no_photos((gsize)board->cell_count * VACANCIES_OFFERED);
  for (int cell = 0; cell < board->cell_count; cell++) {
    if (rounds->lists->photos[cell] != MOSAIC_NO_PHOTO)
      continue;
    for (int i = 0, first = mosaic_dice_roll(dice, count); i < MIN(count, VACANCIES_OFFERED); i++)
      if (mosaic_shortlist_find(&rounds->lists->lists[cell], vacant[(first + i) % count]) < 0)
        photos[(gsize)cell * VACANCIES_OFFERED + i] = vacant[(first + i) % count];
  }
  return mosaic_shortlists_add(rounds->lists, photos, VACANCIES_OFFERED, seats, error);
}

/* The fewer cells are left, the less a larger step can cost. */
static gboolean fill_last_seats(Rounds *rounds, GError **error) {
  enum { ATTEMPTS = 12, FEWEST_BIDS = 500, BIDS_A_CELL = 2 };
  const float growth = 1.7f;
  int cells = rounds->board->cell_count;
  MosaicDice dice = 0;
  for (int attempt = 0; attempt < ATTEMPTS && mosaic_auction_vacancies(rounds->auction) > 0; attempt++) {
    if ((attempt > 0 && !offer_vacancies(rounds, &dice, error)) ||
        !mosaic_auction_run(rounds->auction, rounds->step, 0, FEWEST_BIDS + (gint64)BIDS_A_CELL * cells, error))
      return FALSE;
    rounds->step *= growth;
  }
  /* With hardly more photos than the distance needs, no arrangement but the first may fit. */
  int *photos = rounds->lists->photos;
  if (mosaic_auction_vacancies(rounds->auction) > 0 &&
      !mosaic_arrangement_complete(rounds->board, photos, rounds->task))
    memcpy(photos, rounds->assignment->arrangement, cells * sizeof *photos);
  return mosaic_task_continues(rounds->task, error);
}

typedef struct {
  const Rounds *rounds;
  const MosaicNeighbours *neighbours;
} Repeats;

static void add_repeat_penalties(int start, int end, gpointer data) {
  const Repeats *repeats = data;
  const Rounds *rounds = repeats->rounds;
  for (int cell = start; cell < end; cell++)
    rounds->assignment->choices[cell].cost +=
        rounds->board->variety.repeat_addition *
        mosaic_neighbours_holding_before(repeats->neighbours, cell, rounds->lists->photos[cell]).repeats;
}

static gboolean score_arrangement(Rounds *rounds, GError **error) {
  const MosaicAssignment *assignment = rounds->assignment;
  const MosaicBoard *board = rounds->board;
  g_autofree MosaicPair *pairs = g_new(MosaicPair, board->cell_count);
  for (int cell = 0; cell < board->cell_count; cell++)
    pairs[cell] = (MosaicPair){cell, rounds->lists->photos[cell]};
  if (!mosaic_shortlists_score(rounds->lists, pairs, board->cell_count, assignment->choices, error))
    return FALSE;
  for (int cell = 0; assignment->pins && cell < board->cell_count; cell++) {
    int step = mosaic_board_class_of(board, cell), tile = assignment->pins[cell];
    if (tile != MOSAIC_NO_TILE)
      assignment->choices[cell] =
          (MosaicChoice){mosaic_job_cost(&assignment->jobs[step], cell - board->classes[step].first, tile), tile};
  }
  return TRUE;
}

static gboolean finish(Rounds *rounds, GError **error) {
  enum { CELLS_A_PORTION = 256 };
  const MosaicBoard *board = rounds->board;
  g_autoptr(MosaicNeighbours) neighbours = mosaic_neighbours_new(board, TRUE);
  for (int cell = 0; cell < board->cell_count; cell++)
    mosaic_neighbours_put(neighbours, cell, rounds->lists->photos[cell]);
  gboolean has_slivers = board->least > 0 && board->whole_count < board->place_count;
  if (has_slivers && !(score_arrangement(rounds, error) &&
                       mosaic_move_off_slivers(rounds->lists, neighbours, rounds->assignment->choices, error)))
    return FALSE;
  if (board->variety.shows_all && !mosaic_choose_homes(rounds->lists, neighbours, rounds->assignment->own_light, error))
    return FALSE;
  return score_arrangement(rounds, error) &&
         mosaic_team_run(rounds->lists->team, board->cell_count, CELLS_A_PORTION, add_repeat_penalties,
                         &(Repeats){rounds, neighbours}, error);
}

/* A board of fewer cells than the usual gets more rounds, in no more time. So does one whose photos fill about one cell
 * each, since those are the hardest to share out. */
static int count_rounds(const MosaicBoard *board) {
  enum { USUAL_CELLS = 6000 };
  gboolean is_tight = 4 * (gint64)board->photo_count > 3 * (gint64)board->cell_count;
  int usual_rounds = is_tight ? FEWEST_ROUNDS * 3 / 2 : FEWEST_ROUNDS;
  return CLAMP(usual_rounds * USUAL_CELLS / MAX(board->cell_count, 1), FEWEST_ROUNDS, MOST_ROUNDS);
}

gboolean mosaic_assign(MosaicBackend *backend, const MosaicAssignment *assignment, MosaicTask *task, GError **error) {
  const MosaicBoard *board = assignment->board;
  int count = count_rounds(board);
  mosaic_task_begin(task, _("Sharing out the photos"), count + 1);
  g_autoptr(MosaicTeam) team = mosaic_team_new(task);
  g_autoptr(MosaicScorer) scorer =
      backend->table->open_scorer(backend, &(MosaicScoring){assignment->jobs, board->class_count, team, task}, error);
  if (!scorer)
    return FALSE;
  g_auto(MosaicShortlists) lists = {board, assignment->jobs, assignment->weights, scorer, .team = team};
  mosaic_shortlists_init(&lists, assignment->arrangement);
  g_autoptr(MosaicAuction) auction = mosaic_auction_new(&lists);
  g_autoptr(MosaicSuggester) suggester = mosaic_suggester_new(&lists, mosaic_auction_seats(auction), error);
  Rounds rounds = {assignment, board, task, &lists, auction, suggester, .count = count};
  if (!suggester || !list_own_photos(&rounds, error))
    return FALSE;

  for (int round = 0; round < count; round++)
    if (!hold_round(&rounds, round, error))
      return FALSE;
  if (!fill_last_seats(&rounds, error) || !finish(&rounds, error))
    return FALSE;
  mosaic_task_advance(task, 1);
  return TRUE;
}
