/* Bids come in batches. All of a batch choose at once, at the prices before it; then each group of photos settles its
 * own bids, in their order. No rule reaches from one group to another, so no thread waits for another, and their number
 * changes nothing.
 *
 * The distance holds throughout: a cell gets a photo that a neighbour holds only by buying that neighbour's seat, and
 * not at all if two hold it. Seats that are opened are made up for by closing the cheapest that can be spared. */
#include "match/auction.h"

#include "base/dice.h"

enum {
  DESKS = 64, /* each settles the bids for some of the groups */
  BIDS_A_PORTION = 32,
  BATCHES_A_BOARD = 8,
  SMALLEST_BATCH = 64,
  LARGEST_BATCH = 8192,
  MOST_STEPS_A_RAISE = 64,
  STEPS_OF_LOYALTY = 2, /* what a cell will lose to keep its seat */
  STEPS_OFF_A_VACANCY = 2,
  JITTERS = 1024,
};

typedef enum {
  BID_NONE,
  BID_TO_BUY,   /* `amount` is the most that the photo may cost the cell in all */
  BID_TO_STAY,  /* it is the most that the cell will pay for its seat */
  BID_TO_CLOSE, /* it has no cell */
} BidKind;

typedef struct {
  BidKind kind;
  int cell; /* once settled: the one that is left without a seat, or MOSAIC_NO_CELL */
  int photo;
  float cost, amount;
  int opened; /* once settled: the change in the number of seats */
} Bid;

struct MosaicAuction {
  const MosaicBoard *board;
  MosaicShortlists *lists;
  MosaicNeighbours *neighbours;
  MosaicSeats *seats;
  float addition, step;
  float jitters[JITTERS + MOSAIC_LONGEST_SHORTLIST]; /* 0–1: they part cells that are alike */

  int *queue; /* a ring of the cells that wait to bid */
  int front, waiting;
  int surplus; /* of seats over cells */
  int next_to_close;

  Bid *bids;
  int batch_size, batches;
  int *by_desk, desk_starts[DESKS + 1];
  int *reconsidering; /* the cells, in no order of place */
};

MosaicAuction *mosaic_auction_new(MosaicShortlists *lists) {
  const MosaicBoard *board = lists->board;
  int cells = board->cell_count;
  MosaicAuction *auction = g_new(MosaicAuction, 1);
  *auction =
      (MosaicAuction){.board = board,
                      .lists = lists,
                      .neighbours = mosaic_neighbours_new(board, board->group_count > 1), /* else all repeat alike */
                      .seats = mosaic_seats_new(board, lists->photos),
                      .addition = (float)board->variety.repeat_addition,
                      .queue = g_new(int, cells),
                      .bids = g_new(Bid, MAX(cells, 2 * LARGEST_BATCH)),
                      .batch_size = CLAMP(cells / BATCHES_A_BOARD, SMALLEST_BATCH, LARGEST_BATCH),
                      .by_desk = g_new(int, MAX(cells, 2 * LARGEST_BATCH)),
                      .reconsidering = g_new(int, cells)};
  for (int cell = 0; cell < cells; cell++) {
    mosaic_neighbours_put(auction->neighbours, cell, lists->photos[cell]);
    auction->reconsidering[cell] = cell;
  }
  MosaicDice dice = 0;
  mosaic_dice_shuffle(&dice, auction->reconsidering, cells);
  mosaic_dice_fill(&dice, auction->jitters, G_N_ELEMENTS(auction->jitters));
  return auction;
}

void mosaic_auction_free(MosaicAuction *auction) {
  mosaic_neighbours_free(auction->neighbours);
  mosaic_seats_free(auction->seats);
  g_free(auction->queue);
  g_free(auction->bids);
  g_free(auction->by_desk);
  g_free(auction->reconsidering);
  g_free(auction);
}

const MosaicSeats *mosaic_auction_seats(const MosaicAuction *auction) {
  return auction->seats;
}

int mosaic_auction_vacancies(const MosaicAuction *auction) {
  return auction->waiting + auction->surplus;
}

/* What a cell would have to pay for a photo, and to whom. */
typedef struct {
  float price, penalty;
  int holder;
} Quote;

static Quote quote(const MosaicAuction *auction, int cell, int photo) {
  const MosaicBoard *board = auction->board;
  MosaicHolders holders = mosaic_neighbours_holding(auction->neighbours, cell, photo);
  Quote own = {.holder = holders.cell};
  if (holders.near == 0) {
    own.price = mosaic_seats_price(auction->seats, photo);
    own.holder = mosaic_seats_cheapest_holder(auction->seats, photo);
  } else if (holders.near == 1 && board->pinned[own.holder] == MOSAIC_NO_PHOTO &&
             auction->lists->photos[own.holder] == photo) {
    own.price = mosaic_seats_paid(auction->seats, photo, own.holder);
  } else {
    own.price = INFINITY;
  }
  if (holders.repeats > 0 && own.holder != MOSAIC_NO_CELL)
    holders.repeats -= mosaic_board_within(board, cell, own.holder, board->variety.repeat_range);
  own.penalty = auction->addition * (float)holders.repeats;
  return own;
}

/* The keys of a cell's best `wanted` offers, but for its own photo. An offer is quoted anew when it comes to the top.
 */
MOSAIC_VECTORISED static void find_favourites(const MosaicAuction *auction, int cell, const float *jitters,
                                              float jitter, int wanted, gint32 favourites[2]) {
  MosaicShortlist *list = &auction->lists->lists[cell];
  const MosaicSeats *seats = auction->seats;
  int count = list->count, own = auction->lists->photos[cell], padded = (count + 7) / 8 * 8;
  float bare[MOSAIC_LONGEST_SHORTLIST];
  gint32 keys[MOSAIC_LONGEST_SHORTLIST], none = mosaic_key_of(INFINITY, 0);
  for (int i = 0; i < count; i++)
    bare[i] = mosaic_seats_price(seats, list->photos[i]);
  for (int i = 0; i < count; i++)
    keys[i] = list->photos[i] == own
                  ? none
                  : mosaic_key_of(bare[i] + list->surcharges[i] + (list->costs[i] + jitter * jitters[i]), i);
  for (int i = count; i < padded; i++)
    keys[i] = none;

  guint64 is_quoted = auction->board->variety.min_distance > 0 || auction->addition > 0 ? 0 : G_MAXUINT64;
  favourites[0] = favourites[1] = none;
  for (int found = 0; found < wanted;) {
    gint32 least = none;
    for (int i = 0; i < padded; i++)
      least = MIN(least, keys[i]);
    if (least == none)
      return;
    int i = least % MOSAIC_LONGEST_SHORTLIST;
    if (!(is_quoted >> i & 1)) {
      Quote fresh = quote(auction, cell, list->photos[i]);
      is_quoted |= (guint64)1 << i;
      list->surcharges[i] = fresh.price - bare[i] + fresh.penalty;
      keys[i] = mosaic_key_of(bare[i] + list->surcharges[i] + (list->costs[i] + jitter * jitters[i]), i);
      if (keys[i] > least)
        continue;
    }
    favourites[found++] = keys[i];
    keys[i] = none;
  }
}

static void forget_surcharges(MosaicShortlist *list) {
  memset(list->surcharges, 0, list->count * sizeof *list->surcharges);
}

/* A cell with no offer at all makes no bid. The limit on a raise keeps one with few from making a price meaningless. */
static void choose_bids(int start, int end, gpointer data) {
  MosaicAuction *auction = data;
  float jitter = auction->step / 2;
  for (Bid *bid = auction->bids + start; bid < auction->bids + end; bid++) {
    MosaicShortlist *list = &auction->lists->lists[bid->cell];
    const float *jitters = auction->jitters + (bid->cell * 67U + auction->batches * 331U) % JITTERS;
    gint32 favourites[2];
    find_favourites(auction, bid->cell, jitters, jitter, 2, favourites);
    if (mosaic_value_of_key(favourites[1]) == INFINITY) {
      forget_surcharges(list);
      find_favourites(auction, bid->cell, jitters, jitter, 2, favourites);
    }
    float best = mosaic_value_of_key(favourites[0]), second = mosaic_value_of_key(favourites[1]);
    if (best == INFINITY)
      continue;
    int place = favourites[0] % MOSAIC_LONGEST_SHORTLIST;
    float limit = mosaic_lesser(second, best + MOST_STEPS_A_RAISE * auction->step) + auction->step;
    *bid = (Bid){BID_TO_BUY, bid->cell, list->photos[place], list->costs[place], limit - jitter * jitters[place], 0};
  }
}

static void put(MosaicAuction *auction, int cell, int photo) {
  auction->lists->photos[cell] = photo;
  mosaic_neighbours_put(auction->neighbours, cell, photo);
}

/* Earlier bids of the batch may have made the photo too dear. */
static void settle_purchase(MosaicAuction *auction, Bid *bid) {
  Quote now = quote(auction, bid->cell, bid->photo);
  float price = bid->amount - bid->cost - now.penalty;
  if (price < now.price + auction->step / 2)
    return;
  if (now.holder != MOSAIC_NO_CELL)
    put(auction, now.holder, MOSAIC_NO_PHOTO);
  bid->opened = mosaic_seats_sell(auction->seats, bid->photo, now.holder, (MosaicSeat){price, bid->cell});
  put(auction, bid->cell, bid->photo);
  bid->cell = now.holder;
}

/* A cell pays no more than its photo is now worth to it, and leaves if that is less than the photo's price. */
static void settle_stay(MosaicAuction *auction, Bid *bid) {
  float price = mosaic_seats_price(auction->seats, bid->photo);
  if (bid->amount < price) {
    mosaic_seats_vacate(auction->seats, bid->photo, bid->cell, price);
    put(auction, bid->cell, MOSAIC_NO_PHOTO);
    return;
  }
  if (bid->amount < mosaic_seats_paid(auction->seats, bid->photo, bid->cell))
    mosaic_seats_sell(auction->seats, bid->photo, bid->cell, (MosaicSeat){bid->amount, bid->cell});
  bid->cell = MOSAIC_NO_CELL;
}

static void settle_closing(MosaicAuction *auction, Bid *bid) {
  if (auction->seats->spare_prices[bid->photo] >= auction->seats->reserve)
    return;
  bid->cell = mosaic_seats_close(auction->seats, bid->photo);
  bid->opened = -1;
  if (bid->cell != MOSAIC_NO_CELL)
    put(auction, bid->cell, MOSAIC_NO_PHOTO);
}

static void settle_at_desks(int start, int end, gpointer data) {
  MosaicAuction *auction = data;
  for (int i = auction->desk_starts[start]; i < auction->desk_starts[end]; i++) {
    Bid *bid = &auction->bids[auction->by_desk[i]];
    if (bid->kind == BID_TO_BUY)
      settle_purchase(auction, bid);
    else if (bid->kind == BID_TO_STAY)
      settle_stay(auction, bid);
    else if (bid->kind == BID_TO_CLOSE)
      settle_closing(auction, bid);
  }
}

/* Neighbouring groups share a desk, since their prices share a line of the cache. */
static int desk_of(const MosaicAuction *auction, const Bid *bid) {
  return mosaic_board_group(auction->board, bid->photo) / 8 % DESKS;
}

static gboolean settle(MosaicAuction *auction, int count, GError **error) {
  int *starts = auction->desk_starts;
  memset(auction->desk_starts, 0, sizeof auction->desk_starts);
  for (int i = 0; i < count; i++)
    starts[desk_of(auction, &auction->bids[i])]++;
  for (int desk = 1; desk <= DESKS; desk++)
    starts[desk] += starts[desk - 1];
  for (int i = count - 1; i >= 0; i--)
    auction->by_desk[--starts[desk_of(auction, &auction->bids[i])]] = i;
  int portion = MAX(DESKS * BIDS_A_PORTION / MAX(count, 1), 1);
  if (!mosaic_team_run(auction->lists->team, DESKS, portion, settle_at_desks, auction, error))
    return FALSE;

  int cells = auction->board->cell_count, back = (auction->front + auction->waiting) % cells;
  for (const Bid *bid = auction->bids; bid < auction->bids + count; bid++) {
    auction->surplus += bid->opened;
    if (bid->cell == MOSAIC_NO_CELL)
      continue;
    auction->queue[back] = bid->cell;
    back = back + 1 < cells ? back + 1 : 0;
    auction->waiting++;
  }
  return TRUE;
}

MOSAIC_VECTORISED static float lowest_of(const float *prices, int count) {
  gint32 least = mosaic_key_of(INFINITY, 0);
  for (int i = 0; i < count; i++)
    least = MIN(least, mosaic_key_of(prices[i], 0));
  return mosaic_value_of_key(least);
}

/* Looks once round the photos for seats that are cheaper than the reserve. */
static int find_closings(MosaicAuction *auction, Bid *bids, int wanted) {
  enum { STRETCH = 64 };
  const MosaicSeats *seats = auction->seats;
  int photos = auction->board->variety.photos, count = 0;
  for (int seen = 0; seen < photos && count < wanted;) {
    int photo = auction->next_to_close, end = MIN(photo + MIN(STRETCH, photos - seen), photos);
    if (lowest_of(seats->spare_prices + photo, end - photo) >= seats->reserve)
      photo = end;
    for (; photo < end && count < wanted; photo++)
      if (seats->spare_prices[photo] < seats->reserve)
        bids[count++] = (Bid){.kind = BID_TO_CLOSE, .cell = MOSAIC_NO_CELL, .photo = photo};
    seen += photo - auction->next_to_close;
    auction->next_to_close = photo % photos;
  }
  return count;
}

static int add_closings(MosaicAuction *auction, Bid *bids) {
  enum { MOST_A_PHOTO = 8 };
  int wanted = MIN(auction->surplus, auction->batch_size);
  if (wanted == 0)
    return 0;
  int found = find_closings(auction, bids, wanted);
  if (found == 0) {
    auction->seats->reserve = lowest_of(auction->seats->spare_prices, auction->board->variety.photos) + auction->step;
    found = find_closings(auction, bids, wanted);
  }
  /* With few photos, each may have many to close. */
  int count = MIN(wanted, found * MOST_A_PHOTO);
  for (int i = found; i < count; i++)
    bids[i] = bids[i - found];
  return count;
}

gboolean mosaic_auction_run(MosaicAuction *auction, float step, int vacancies, gint64 most_bids, GError **error) {
  /* However few its bids, a batch takes about as long as this many. */
  enum { LEAST_WORK = 2 };
  auction->step = step;
  while (mosaic_auction_vacancies(auction) > vacancies && most_bids > 0) {
    int count = MIN(auction->waiting, auction->batch_size), cells = auction->board->cell_count;
    for (int i = 0; i < count; i++) {
      auction->bids[i] = (Bid){.kind = BID_NONE, .cell = auction->queue[auction->front]};
      auction->front = auction->front + 1 < cells ? auction->front + 1 : 0;
    }
    auction->waiting -= count;
    int closings = add_closings(auction, auction->bids + count);
    if (!mosaic_team_run(auction->lists->team, count, BIDS_A_PORTION, choose_bids, auction, error) ||
        !settle(auction, count + closings, error))
      return FALSE;
    auction->batches++;
    most_bids -= MAX(count + closings, LEAST_WORK);
  }
  return TRUE;
}

static void reconsider(int start, int end, gpointer data) {
  MosaicAuction *auction = data;
  for (int i = start; i < end; i++) {
    int cell = auction->reconsidering[i], photo = auction->lists->photos[cell];
    MosaicShortlist *list = &auction->lists->lists[cell];
    forget_surcharges(list);
    auction->bids[i] = (Bid){.kind = BID_NONE, .cell = MOSAIC_NO_CELL};
    if (photo == MOSAIC_NO_PHOTO || auction->board->pinned[cell] != MOSAIC_NO_PHOTO)
      continue;
    gint32 others[2];
    find_favourites(auction, cell, auction->jitters, 0, 1, others);
    float cost = list->costs[mosaic_shortlist_find(list, photo)] +
                 auction->addition * (float)mosaic_neighbours_holding(auction->neighbours, cell, photo).repeats;
    auction->bids[i] = (Bid){
        BID_TO_STAY, cell, photo, cost, mosaic_value_of_key(others[0]) + STEPS_OF_LOYALTY * auction->step - cost, 0};
  }
}

typedef struct {
  MosaicSeats *seats;
  float amount, on_vacancies;
} Discount;

static void give_discount(int start, int end, gpointer data) {
  const Discount *discount = data;
  for (int photo = start; photo < end; photo++)
    mosaic_seats_discount(discount->seats, photo, discount->amount, discount->on_vacancies);
}

/* Only differences count, and small numbers keep their precision. What nobody has bid for was too dear. */
static gboolean lower_prices(MosaicAuction *auction, GError **error) {
  enum { PHOTOS_A_PORTION = 2048 };
  MosaicSeats *seats = auction->seats;
  int photos = auction->board->variety.photos;
  /* Where no seat can ever open, the reserve is no price. */
  float lowest = auction->board->least < auction->board->most ? seats->reserve : INFINITY;
  for (int photo = 0; photo < photos; photo++)
    lowest = mosaic_lesser(lowest, seats->tags[photo].lowest);
  if (lowest == INFINITY)
    return TRUE;
  /* The lowest price stays a little above 0, since keys order only positive values. */
  float on_vacancies = STEPS_OFF_A_VACANCY * auction->step;
  Discount discount = {seats, lowest - 1.01f * on_vacancies, on_vacancies};
  seats->reserve = mosaic_greater(seats->reserve - discount.amount, 0);
  return mosaic_team_run(auction->lists->team, photos, PHOTOS_A_PORTION, give_discount, &discount, error);
}

gboolean mosaic_auction_reopen(MosaicAuction *auction, float step, float *mean_cost, GError **error) {
  int cells = auction->board->cell_count, seated = 0;
  auction->step = step;
  if (!lower_prices(auction, error) ||
      !mosaic_team_run(auction->lists->team, cells, 4 * BIDS_A_PORTION, reconsider, auction, error))
    return FALSE;
  double total = 0;
  for (int i = 0; i < cells; i++) {
    total += auction->bids[i].cost;
    seated += auction->bids[i].kind == BID_TO_STAY;
  }
  *mean_cost = (float)(total / MAX(seated, 1));
  return settle(auction, cells, error);
}
