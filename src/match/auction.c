/* The minimum distance holds throughout: a cell gets a photo that a neighbour holds only by buying that neighbour's
 * seat, and not at all if two hold it. Bidding could then go on for ever, so it is cut off, and the layout mended. */
#include "match/auction.h"

#include "match/layout.h"

enum { TURNS_BETWEEN_CHECKS = 256, MOST_STEPS_PER_RAISE = 64 };
/* Bidding is cut off after this many bids, in all and since an empty seat was last filled. */
enum { MOST_BIDS_PER_CELL = 100, PATIENCE = 20000, PATIENCE_PER_CELL = 2 };

#define HIGHEST_BOUND (MOSAIC_FORBIDDEN / MOSAIC_LONGEST_SHORTLIST)

struct MosaicAuction {
  const MosaicBoard *board;
  int *photos;
  MosaicShortlist *lists;
  MosaicNeighbours *neighbours;
  MosaicSeats *seats;
  int *seat_of; /* by cell */
  int *queue;   /* a ring of the cells that wait to bid */
  int front, waiting;
  gboolean is_jammed;
};

/* What a photo would cost a cell in all. */
typedef struct {
  gint64 value;
  int photo;
  int seat; /* the one that it has to buy, or MOSAIC_NO_SEAT for the photo's cheapest */
} Quote;

static const Quote no_quote = {MOSAIC_FORBIDDEN, MOSAIC_NO_PHOTO, MOSAIC_NO_SEAT};

static gboolean is_pinned(const MosaicAuction *auction, int cell) {
  return auction->board->pinned[cell] != MOSAIC_NO_PHOTO;
}

/* Gives each cell a seat of its photo, at the price that it paid if it has one already. */
static void seat_everyone(MosaicAuction *auction) {
  const MosaicSeats *old = auction->seats;
  MosaicSeat *seats = g_new(MosaicSeat, auction->board->cell_count);
  for (int cell = 0; cell < auction->board->cell_count; cell++) {
    int photo = auction->photos[cell], seat = auction->seat_of[cell];
    seats[cell] = (MosaicSeat){is_pinned(auction, cell) ? MOSAIC_NO_PHOTO : photo, cell, 0};
    if (old && !is_pinned(auction, cell))
      seats[cell].price = seat != MOSAIC_NO_SEAT && old->seats[seat].photo == photo ? old->seats[seat].price
                                                                                    : mosaic_seats_price(old, photo);
    auction->seat_of[cell] = cell;
    mosaic_neighbours_put(auction->neighbours, cell, photo);
  }
  g_clear_pointer(&auction->seats, mosaic_seats_free);
  auction->seats = mosaic_seats_new(auction->board, seats);
}

MosaicAuction *mosaic_auction_new(MosaicShortlists *lists) {
  const MosaicBoard *board = lists->board;
  MosaicAuction *auction = g_new(MosaicAuction, 1);
  *auction = (MosaicAuction){.board = board,
                             .photos = lists->photos,
                             .lists = lists->lists,
                             .neighbours = mosaic_neighbours_new(board, TRUE),
                             .seat_of = g_new0(int, board->cell_count),
                             .queue = g_new(int, board->cell_count)};
  seat_everyone(auction);
  return auction;
}

void mosaic_auction_free(MosaicAuction *auction) {
  mosaic_neighbours_free(auction->neighbours);
  mosaic_seats_free(auction->seats);
  g_free(auction->seat_of);
  g_free(auction->queue);
  g_free(auction);
}

/* Never below the offer's cost with its photo's price. */
static Quote quote(const MosaicAuction *auction, int cell, const MosaicOffer *offer) {
  const MosaicVariety *variety = &auction->board->variety;
  gint64 price = mosaic_seats_price(auction->seats, offer->photo);
  if (price == MOSAIC_FORBIDDEN)
    return no_quote;
  MosaicHolders holders = mosaic_neighbours_holding(auction->neighbours, cell, offer->photo);
  if (holders.near == 0 && holders.repeats == 0)
    return (Quote){offer->cost + price, offer->photo, MOSAIC_NO_SEAT};
  if (holders.near > 1 ||
      (holders.near == 1 && (is_pinned(auction, holders.cell) || auction->photos[holders.cell] != offer->photo)))
    return no_quote;
  int seat = holders.near ? auction->seat_of[holders.cell] : mosaic_seats_cheapest(auction->seats, offer->photo);
  MosaicSeat sold = auction->seats->seats[seat];
  if (holders.repeats > 0 && sold.photo == offer->photo && sold.holder != MOSAIC_NO_CELL && sold.holder != cell)
    holders.repeats -= mosaic_board_within(auction->board, cell, sold.holder, variety->repeat_range);
  return (Quote){offer->cost + sold.price + variety->repeat_addition * holders.repeats, offer->photo, seat};
}

/* A cell's best two quotes, but for one photo. Offers are quoted from the lowest bound up, until none can win. */
static void find_favourites(const MosaicAuction *auction, int cell, int but_for, Quote favourites[2]) {
  const MosaicShortlist *list = &auction->lists[cell];
  /* Each bound carries its offer's index in its lowest bits, so that finding the least takes no branch. */
  guint64 bounds[MOSAIC_LONGEST_SHORTLIST];
  for (int i = 0; i < list->count; i++) {
    const MosaicOffer *offer = &list->offers[i];
    gint64 bound = offer->cost + mosaic_seats_price(auction->seats, offer->photo);
    bounds[i] = offer->photo == but_for ? G_MAXUINT64 : MIN(bound, HIGHEST_BOUND) * MOSAIC_LONGEST_SHORTLIST + i;
  }
  favourites[0] = favourites[1] = no_quote;
  for (;;) {
    guint64 least = G_MAXUINT64;
    for (int i = 0; i < list->count; i++)
      least = MIN(least, bounds[i]);
    if (least == G_MAXUINT64 || (gint64)(least / MOSAIC_LONGEST_SHORTLIST) >= favourites[1].value)
      return;
    bounds[least % MOSAIC_LONGEST_SHORTLIST] = G_MAXUINT64;
    Quote own = quote(auction, cell, &list->offers[least % MOSAIC_LONGEST_SHORTLIST]);
    if (own.value < favourites[0].value) {
      favourites[1] = favourites[0];
      favourites[0] = own;
    } else if (own.value < favourites[1].value) {
      favourites[1] = own;
    }
  }
}

static void put(MosaicAuction *auction, int cell, int photo, int seat) {
  auction->photos[cell] = photo;
  auction->seat_of[cell] = seat;
  mosaic_neighbours_put(auction->neighbours, cell, photo);
}

static void unseat(MosaicAuction *auction, int cell) {
  put(auction, cell, MOSAIC_NO_PHOTO, MOSAIC_NO_SEAT);
  auction->queue[(auction->front + auction->waiting++) % auction->board->cell_count] = cell;
}

/* A cell pays no more than its photo is now worth to it, and leaves if that is less than the photo's price. */
static void reconsider(MosaicAuction *auction, int cell, gint64 step) {
  int photo = auction->photos[cell], number = auction->seat_of[cell];
  Quote others[2];
  find_favourites(auction, cell, photo, others);
  gint64 worth =
      others[0].value + step - mosaic_shortlist_find(&auction->lists[cell], photo)->cost -
      auction->board->variety.repeat_addition * mosaic_neighbours_holding(auction->neighbours, cell, photo).repeats;
  if (worth >= auction->seats->seats[number].price)
    return;
  gint64 price = mosaic_seats_price(auction->seats, photo);
  if (worth < price)
    unseat(auction, cell);
  mosaic_seats_change(auction->seats, number,
                      (MosaicSeat){photo, worth < price ? MOSAIC_NO_CELL : cell, MAX(worth, price)});
}

/* A cell with no quote at all stays a hole. The cap keeps one with few from making a price meaningless. */
static void bid(MosaicAuction *auction, int cell, gint64 step) {
  Quote favourites[2];
  find_favourites(auction, cell, MOSAIC_NO_PHOTO, favourites);
  Quote best = favourites[0];
  if (best.photo == MOSAIC_NO_PHOTO)
    return;
  if (best.seat == MOSAIC_NO_SEAT)
    best.seat = mosaic_seats_cheapest(auction->seats, best.photo);
  MosaicSeat sold = auction->seats->seats[best.seat];
  if (sold.holder != MOSAIC_NO_CELL)
    unseat(auction, sold.holder);
  gint64 raise = step + MIN(favourites[1].value, best.value + MOST_STEPS_PER_RAISE * step) - best.value;
  mosaic_seats_change(auction->seats, best.seat, (MosaicSeat){best.photo, cell, sold.price + raise});
  put(auction, cell, best.photo, best.seat);
}

static gboolean continues(gint64 turn, MosaicTask *task, GError **error) {
  return turn % TURNS_BETWEEN_CHECKS != 0 || mosaic_task_continues(task, error);
}

static gboolean has_holes(const MosaicAuction *auction) {
  for (int cell = 0; cell < auction->board->cell_count; cell++)
    if (auction->photos[cell] == MOSAIC_NO_PHOTO)
      return TRUE;
  return FALSE;
}

static gboolean take_bids(MosaicAuction *auction, gint64 step, MosaicTask *task, GError **error) {
  int count = auction->board->cell_count, patience = PATIENCE + PATIENCE_PER_CELL * count;
  for (int bids = 0, in_vain = 0; auction->waiting > 0 && bids < MOST_BIDS_PER_CELL * count && in_vain < patience;
       bids++) {
    if (!continues(bids, task, error))
      return FALSE;
    int cell = auction->queue[auction->front], others = --auction->waiting;
    auction->front = (auction->front + 1) % count;
    bid(auction, cell, step);
    in_vain = auction->waiting > others ? in_vain + 1 : 0;
  }
  return TRUE;
}

gboolean mosaic_auction_run(MosaicAuction *auction, gint64 step, MosaicTask *task, GError **error) {
  int count = auction->board->cell_count;
  g_autofree int *before = g_memdup2(auction->photos, count * sizeof(int));
  auction->waiting = 0;
  for (int cell = 0; cell < count; cell++) {
    if (!continues(cell, task, error))
      return FALSE;
    if (!is_pinned(auction, cell))
      reconsider(auction, cell, step);
  }
  if (!take_bids(auction, step, task, error))
    return FALSE;
  if (has_holes(auction)) {
    auction->is_jammed = !mosaic_layout_complete(auction->board, auction->photos, task);
    if (auction->is_jammed)
      memcpy(auction->photos, before, count * sizeof(int));
    seat_everyone(auction);
  }
  return mosaic_task_continues(task, error);
}

gboolean mosaic_auction_is_jammed(const MosaicAuction *auction) {
  return auction->is_jammed;
}

static void sort_by_value(const MosaicAuction *auction, int cell) {
  MosaicShortlist *list = &auction->lists[cell];
  gint64 values[MOSAIC_LONGEST_SHORTLIST];
  for (int i = 0; i < list->count; i++) {
    MosaicOffer offer = list->offers[i];
    gint64 value = offer.photo == auction->photos[cell] ? G_MININT64 : quote(auction, cell, &offer).value;
    int place = i;
    for (; place > 0 && values[place - 1] > value; place--) {
      values[place] = values[place - 1];
      list->offers[place] = list->offers[place - 1];
    }
    values[place] = value;
    list->offers[place] = offer;
  }
}

gboolean mosaic_auction_trim(MosaicAuction *auction, int length, MosaicTask *task, GError **error) {
  for (int cell = 0; cell < auction->board->cell_count; cell++) {
    if (!continues(cell, task, error))
      return FALSE;
    if (auction->lists[cell].count > length) {
      sort_by_value(auction, cell);
      auction->lists[cell].count = length;
    }
  }
  return TRUE;
}

gint64 *mosaic_auction_prices(const MosaicAuction *auction) {
  int count = auction->board->variety.photos;
  gint64 *prices = g_new(gint64, count), lowest = MOSAIC_FORBIDDEN;
  for (int photo = 0; photo < count; photo++) {
    prices[photo] = mosaic_seats_price(auction->seats, photo);
    lowest = MIN(lowest, prices[photo]);
  }
  for (int photo = 0; photo < count; photo++)
    prices[photo] -= prices[photo] == MOSAIC_FORBIDDEN ? 0 : lowest;
  return prices;
}
