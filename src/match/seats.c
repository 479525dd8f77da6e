#include "match/seats.h"

/* At one price, an empty seat goes first. */
static inline gboolean is_cheaper(const MosaicSeats *seats, int seat, int other) {
  const MosaicSeat *first = &seats->seats[seat], *second = &seats->seats[other];
  return first->price < second->price || (first->price == second->price && first->holder < second->holder);
}

/* Puts a seat into the heap's gap at `place`, and moves it to where it belongs. */
static void settle(const MosaicSeats *seats, MosaicHeap *heap, int *places, int place, int seat) {
  int *items = heap->items;
  for (; place > 0 && is_cheaper(seats, seat, items[(place - 1) / 2]); place = (place - 1) / 2)
    places[items[place] = items[(place - 1) / 2]] = place;
  for (int child; (child = 2 * place + 1) < heap->count; place = child) {
    child += child + 1 < heap->count && is_cheaper(seats, items[child + 1], items[child]);
    if (!is_cheaper(seats, items[child], seat))
      break;
    places[items[place] = items[child]] = place;
  }
  places[items[place] = seat] = place;
}

static void insert(const MosaicSeats *seats, MosaicHeap *heap, int *places, int seat) {
  if (heap->count == heap->room)
    heap->items = g_renew(int, heap->items, heap->room = 2 * heap->room + 2);
  settle(seats, heap, places, heap->count++, seat);
}

static void extract(const MosaicSeats *seats, MosaicHeap *heap, int *places, int seat) {
  if (places[seat] < --heap->count)
    settle(seats, heap, places, places[seat], heap->items[heap->count]);
}

static gboolean can_give(const MosaicSeats *seats, int photo) {
  return seats->owned[photo].count > mosaic_board_due(seats->board, photo);
}

/* A photo's seats change only between `withdraw` and `publish`. */
static void withdraw(MosaicSeats *seats, int photo) {
  if (can_give(seats, photo))
    extract(seats, &seats->spare, seats->spare_at, seats->owned[photo].items[0]);
}

static gint64 lowest_price(const MosaicSeats *seats, const MosaicHeap *heap) {
  return heap->count > 0 ? seats->seats[heap->items[0]].price : MOSAIC_FORBIDDEN;
}

static void publish(MosaicSeats *seats, int photo) {
  const MosaicHeap *owned = &seats->owned[photo];
  if (can_give(seats, photo))
    insert(seats, &seats->spare, seats->spare_at, owned->items[0]);
  seats->tags[photo] = (MosaicTag){lowest_price(seats, owned), owned->count < mosaic_board_room(seats->board, photo)};
  seats->spare_price = lowest_price(seats, &seats->spare);
}

MosaicSeats *mosaic_seats_new(const MosaicBoard *board, MosaicSeat *seats) {
  MosaicSeats *self = g_new(MosaicSeats, 1);
  *self = (MosaicSeats){.board = board,
                        .seats = seats,
                        .tags = g_new(MosaicTag, board->variety.photos),
                        .owned = g_new0(MosaicHeap, board->variety.photos),
                        .owned_at = g_new(int, board->cell_count),
                        .spare_at = g_new(int, board->cell_count)};
  for (int seat = 0; seat < board->cell_count; seat++)
    if (seats[seat].photo != MOSAIC_NO_PHOTO)
      insert(self, &self->owned[seats[seat].photo], self->owned_at, seat);
  for (int photo = 0; photo < board->variety.photos; photo++)
    publish(self, photo);
  return self;
}

void mosaic_seats_free(MosaicSeats *seats) {
  for (int photo = 0; photo < seats->board->variety.photos; photo++)
    g_free(seats->owned[photo].items);
  g_free(seats->owned);
  g_free(seats->spare.items);
  g_free(seats->owned_at);
  g_free(seats->spare_at);
  g_free(seats->tags);
  g_free(seats->seats);
  g_free(seats);
}

int mosaic_seats_cheapest(const MosaicSeats *seats, int photo) {
  const MosaicHeap *owned = &seats->owned[photo];
  gboolean borrows = seats->tags[photo].has_room && seats->spare.count > 0 &&
                     (owned->count == 0 || is_cheaper(seats, seats->spare.items[0], owned->items[0]));
  return borrows ? seats->spare.items[0] : owned->items[0];
}

void mosaic_seats_change(MosaicSeats *seats, int seat, MosaicSeat changed) {
  int former = seats->seats[seat].photo;
  withdraw(seats, former);
  extract(seats, &seats->owned[former], seats->owned_at, seat);
  if (changed.photo != former) {
    publish(seats, former);
    withdraw(seats, changed.photo);
  }
  seats->seats[seat] = changed;
  insert(seats, &seats->owned[changed.photo], seats->owned_at, seat);
  publish(seats, changed.photo);
}
