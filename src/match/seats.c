#include "match/seats.h"

/* Puts a seat into the heap's gap at `place`, and moves it to where it belongs. */
static void settle(MosaicSeats *seats, MosaicPhotoSeats *own, int place, MosaicSeat seat) {
  MosaicSeat *held = own->held;
  while (place > 0 && seat.price < held[(place - 1) / 2].price) {
    held[place] = held[(place - 1) / 2];
    seats->places[held[place].holder] = place;
    place = (place - 1) / 2;
  }
  for (int child = 2 * place + 1; child < own->count; child = 2 * place + 1) {
    if (child + 1 < own->count && held[child + 1].price < held[child].price)
      child++;
    if (seat.price <= held[child].price)
      break;
    held[place] = held[child];
    seats->places[held[place].holder] = place;
    place = child;
  }
  held[place] = seat;
  seats->places[seat.holder] = place;
}

static void insert(MosaicSeats *seats, MosaicPhotoSeats *own, MosaicSeat seat) {
  if (own->count == own->room) {
    own->room = 2 * own->room + 2;
    own->held = g_renew(MosaicSeat, own->held, own->room);
  }
  own->count++;
  settle(seats, own, own->count - 1, seat);
}

static void extract(MosaicSeats *seats, MosaicPhotoSeats *own, int place) {
  own->count--;
  if (place < own->count)
    settle(seats, own, place, own->held[own->count]);
}

static float lowest_held(const MosaicPhotoSeats *own) {
  return own->count > 0 ? own->held[0].price : INFINITY;
}

static void update_tag(MosaicSeats *seats, int photo) {
  const MosaicPhotoSeats *own = &seats->photos[photo];
  int total = own->count + own->vacancies;
  float lowest = mosaic_lesser(lowest_held(own), own->vacancies > 0 ? own->vacancy_price : INFINITY);
  seats->tags[photo] = (MosaicPriceTag){lowest, total < mosaic_board_room(seats->board, photo) ? 0 : INFINITY};
  seats->spare_prices[photo] = total > mosaic_board_due(seats->board, photo) ? lowest : INFINITY;
}

MosaicSeats *mosaic_seats_new(const MosaicBoard *board, const int *arrangement) {
  MosaicSeats *seats = g_new(MosaicSeats, 1);
  *seats = (MosaicSeats){.board = board,
                         .photos = g_new0(MosaicPhotoSeats, board->variety.photos),
                         .tags = g_new(MosaicPriceTag, board->variety.photos),
                         .spare_prices = g_new(float, board->variety.photos),
                         .places = g_new(int, board->cell_count)};
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->pinned[cell] == MOSAIC_NO_PHOTO)
      insert(seats, &seats->photos[arrangement[cell]], (MosaicSeat){0, cell});
  for (int photo = 0; photo < board->variety.photos; photo++)
    update_tag(seats, photo);
  return seats;
}

void mosaic_seats_free(MosaicSeats *seats) {
  for (int photo = 0; photo < seats->board->variety.photos; photo++)
    g_free(seats->photos[photo].held);
  g_free(seats->photos);
  g_free(seats->tags);
  g_free(seats->spare_prices);
  g_free(seats->places);
  g_free(seats);
}

int mosaic_seats_cheapest_holder(const MosaicSeats *seats, int photo) {
  const MosaicPhotoSeats *own = &seats->photos[photo];
  float unheld =
      mosaic_lesser(own->vacancies > 0 ? own->vacancy_price : INFINITY, seats->reserve + seats->tags[photo].to_open);
  return lowest_held(own) < unheld ? own->held[0].holder : MOSAIC_NO_CELL;
}

gboolean mosaic_seats_sell(MosaicSeats *seats, int photo, int holder, MosaicSeat seat) {
  MosaicPhotoSeats *own = &seats->photos[photo];
  gboolean opens = holder == MOSAIC_NO_CELL && own->vacancies == 0;
  if (holder != MOSAIC_NO_CELL) {
    settle(seats, own, seats->places[holder], seat);
  } else {
    own->vacancies -= !opens;
    insert(seats, own, seat);
  }
  update_tag(seats, photo);
  return opens;
}

void mosaic_seats_vacate(MosaicSeats *seats, int photo, int cell, float price) {
  MosaicPhotoSeats *own = &seats->photos[photo];
  extract(seats, own, seats->places[cell]);
  own->vacancy_price = price;
  own->vacancies++;
  update_tag(seats, photo);
}

int mosaic_seats_close(MosaicSeats *seats, int photo) {
  MosaicPhotoSeats *own = &seats->photos[photo];
  int holder = MOSAIC_NO_CELL;
  if (own->vacancies > 0) {
    own->vacancies--;
  } else {
    holder = own->held[0].holder;
    extract(seats, own, 0);
  }
  update_tag(seats, photo);
  return holder;
}

void mosaic_seats_discount(MosaicSeats *seats, int photo, float amount, float on_vacancies) {
  MosaicPhotoSeats *own = &seats->photos[photo];
  for (int place = 0; place < own->count; place++)
    own->held[place].price -= amount;
  own->vacancy_price -= amount + on_vacancies;
  update_tag(seats, photo);
}
