/* In rounds: each cell's shortlist is cut back and gets new photos, and an auction shares the photos out. The steps of
 * the bids shrink from round to round, and the rounds end when they gain little. */
#include "match/assign.h"

#include "base/i18n.h"
#include "cpu/cpu.h"
#include "match/auction.h"
#include "match/kin.h"
#include "match/slivers.h"

enum {
  MOST_KIN_ROUNDS = 30,
  MOST_RANKING_ROUNDS = 4,
  /* Prices make all photos about equally good, which defeats a backend's pruning. So only small boards are ranked. */
  MOST_PAIRS_RANKED = 1500000,
  FEWEST_KEPT = 8,
  UNUSED_SUGGESTIONS = 3,
  PROGRESS_TOTAL = 1000,
};

/* A round's step is the mean cost of a cell over its fineness. */
static const int schedule[] = {8, 16, 32, 64, 64, 128};
enum { SCHEDULED_ROUNDS = G_N_ELEMENTS(schedule), FINEST = 256 };

#define WORTHWHILE_GAIN 0.003
/* It keeps prices far from overflowing. */
#define LARGEST_STEP 1e10

typedef struct {
  const MosaicAssignment *assignment;
  const MosaicBoard *board;
  MosaicBackend *backend;
  MosaicShortlists *lists;
  MosaicAuction *auction;
  MosaicChoice *latest;
  double total, lowest_total;
  gboolean has_gained; /* in the last round, enough to try another */
} Rounds;

/* How many photos a round may add to a shortlist. */
static int suggestions_of(const MosaicBoard *board) {
  return MOSAIC_KIN_SUGGESTIONS + (board->least == 0 ? UNUSED_SUGGESTIONS : 0);
}

/* The more often photos are used, the more of a cell's favourites its neighbours hold. */
static int kept_length(const MosaicBoard *board) {
  const MosaicVariety *variety = &board->variety;
  gboolean is_spaced = variety->min_distance > 0 || (variety->repeat_range > 0 && variety->repeat_addition > 0);
  int uses = is_spaced ? board->cell_count / board->group_count : 1;
  return MIN(FEWEST_KEPT + 2 * uses, MOSAIC_LONGEST_SHORTLIST - suggestions_of(board));
}

static MosaicChoice choice_of(const Rounds *rounds, int cell) {
  MosaicSite site = mosaic_shortlists_site(rounds->lists, cell);
  if (rounds->board->pinned[cell] != MOSAIC_NO_PHOTO) {
    int tile = rounds->assignment->pins[cell];
    return (MosaicChoice){mosaic_cpu_cost(site.job, site.cell, tile), tile};
  }
  const MosaicOffer *offer = mosaic_shortlists_own(rounds->lists, cell);
  return (MosaicChoice){offer->cost / mosaic_shortlists_weight(rounds->lists, cell),
                        mosaic_offer_tile(site.job, offer)};
}

static gboolean add_repeat_penalties(Rounds *rounds, MosaicTask *task, GError **error) {
  const MosaicBoard *board = rounds->board;
  g_autoptr(MosaicNeighbours) earlier = mosaic_neighbours_new(board, TRUE);
  for (int pin = 0; pin < board->variety.pin_count; pin++)
    mosaic_neighbours_put(earlier, board->variety.pins[pin].cell, MOSAIC_NO_PHOTO);
  for (int cell = 0; cell < board->cell_count; cell++) {
    if (!mosaic_task_continues(task, error))
      return FALSE;
    int photo = rounds->lists->photos[cell];
    rounds->latest[cell].cost +=
        board->variety.repeat_addition * mosaic_neighbours_holding(earlier, cell, photo).repeats;
    mosaic_neighbours_put(earlier, cell, photo);
  }
  return TRUE;
}

/* Costs the layout, and keeps it if it is the best so far. */
static gboolean take_stock(Rounds *rounds, MosaicTask *task, GError **error) {
  int count = rounds->board->cell_count;
  if (!mosaic_shortlists_add_own(rounds->lists, task, error))
    return FALSE;
  for (int cell = 0; cell < count; cell++) {
    rounds->latest[cell] = choice_of(rounds, cell);
    /* The weight is for the cost alone, and the penalty counts once. */
    rounds->total += (double)rounds->latest[cell].cost * (mosaic_shortlists_weight(rounds->lists, cell) - 1);
  }
  if (rounds->board->variety.repeat_addition > 0 && !add_repeat_penalties(rounds, task, error))
    return FALSE;
  double before = rounds->total;
  rounds->total = 0;
  for (int cell = 0; cell < count; cell++)
    rounds->total += (double)rounds->latest[cell].cost;
  rounds->has_gained = rounds->total < (1 - WORTHWHILE_GAIN) * before;
  if (rounds->total < rounds->lowest_total) {
    rounds->lowest_total = rounds->total;
    memcpy(rounds->assignment->choices, rounds->latest, count * sizeof *rounds->latest);
    rounds->assignment->improved(rounds->assignment->data);
  }
  return TRUE;
}

static gboolean hold_auction(Rounds *rounds, int fineness, MosaicTask *task, GError **error) {
  gint64 step = 1 + (gint64)MIN(rounds->total / rounds->board->cell_count / fineness, LARGEST_STEP);
  return mosaic_auction_run(rounds->auction, step, task, error) && take_stock(rounds, task, error) &&
         mosaic_auction_trim(rounds->auction, kept_length(rounds->board), task, error);
}

static gboolean goes_on(const Rounds *rounds, int round, int fewest, int most) {
  return round < most && (round < fewest || rounds->has_gained) && !mosaic_auction_is_jammed(rounds->auction);
}

/* Kin suggest only photos that some cell holds. The others all have the lowest price, so ranking them is quick. */
static gboolean suggest_unused(Rounds *rounds, MosaicTask *task, GError **error) {
  const MosaicBoard *board = rounds->board;
  g_autofree gint64 *prices = g_new(gint64, board->variety.photos);
  for (int photo = 0; photo < board->variety.photos; photo++)
    prices[photo] = mosaic_board_allows(board, photo) ? 0 : MOSAIC_FORBIDDEN;
  int unused = board->photo_count;
  for (int cell = 0; cell < board->cell_count; cell++) {
    unused -= prices[rounds->lists->photos[cell]] == 0;
    prices[rounds->lists->photos[cell]] = MOSAIC_FORBIDDEN;
  }
  MosaicTask silent = {.threads = mosaic_task_threads(task), .cancellable = task ? task->cancellable : NULL};
  return unused == 0 ||
         mosaic_shortlists_add_best(rounds->lists, rounds->backend, prices, UNUSED_SUGGESTIONS, &silent, error);
}

static gboolean ask_kin(Rounds *rounds, MosaicTask *task, GError **error) {
  g_autoptr(MosaicKin) kin = mosaic_kin_new(rounds->lists, task, error);
  if (!kin)
    return FALSE;
  int to_go = PROGRESS_TOTAL;
  for (int round = 0; goes_on(rounds, round, SCHEDULED_ROUNDS, MOST_KIN_ROUNDS); round++) {
    if (!mosaic_kin_suggest(kin, task, error) || (round % 2 == 0 && !suggest_unused(rounds, task, error)) ||
        !hold_auction(rounds, round < SCHEDULED_ROUNDS ? schedule[round] : FINEST, task, error))
      return FALSE;
    /* Nobody knows how many rounds are left. */
    mosaic_task_advance(task, to_go / 5);
    to_go -= to_go / 5;
  }
  mosaic_task_advance(task, to_go);
  return TRUE;
}

static gboolean ask_backend(Rounds *rounds, MosaicTask *task, GError **error) {
  if ((gint64)rounds->board->cell_count * rounds->board->photo_count > MOST_PAIRS_RANKED)
    return TRUE;
  for (int round = 0; goes_on(rounds, round, 1, MOST_RANKING_ROUNDS); round++) {
    g_autofree gint64 *prices = mosaic_auction_prices(rounds->auction);
    mosaic_task_begin(task, _("Refining"), rounds->board->cell_count);
    if (!mosaic_shortlists_add_best(rounds->lists, rounds->backend, prices, MOSAIC_KIN_SUGGESTIONS, task, error) ||
        !hold_auction(rounds, FINEST, task, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean uncover_photos(Rounds *rounds, MosaicTask *task, GError **error) {
  const MosaicBoard *board = rounds->board;
  if (board->least == 0 || board->whole_count == board->cell_count)
    return TRUE;
  for (int cell = 0; cell < board->cell_count; cell++)
    rounds->lists->photos[cell] = rounds->assignment->choices[cell].tile / rounds->lists->jobs->variants;
  rounds->lowest_total = INFINITY;
  return mosaic_shortlists_add_own(rounds->lists, task, error) && mosaic_move_off_slivers(rounds->lists, task, error) &&
         take_stock(rounds, task, error);
}

gboolean mosaic_assign(MosaicBackend *backend, const MosaicAssignment *assignment, MosaicTask *task, GError **error) {
  const MosaicBoard *board = assignment->board;
  mosaic_task_begin(task, _("Sharing out the photos"), PROGRESS_TOTAL);
  g_autoptr(MosaicShortlists) lists = mosaic_shortlists_new(
      board, assignment->jobs, assignment->weights, assignment->layout, kept_length(board) + suggestions_of(board));
  g_autoptr(MosaicAuction) auction = mosaic_auction_new(lists);
  g_autofree MosaicChoice *latest = g_new(MosaicChoice, board->cell_count);
  Rounds rounds = {assignment, board, backend, lists, auction, latest, .lowest_total = INFINITY};
  return take_stock(&rounds, task, error) && ask_kin(&rounds, task, error) && ask_backend(&rounds, task, error) &&
         uncover_photos(&rounds, task, error);
}
