/* What an auction sells: each seat is one use of a photo, and has the price that its holder paid. A photo with room
 * opens another seat at the reserve price, and one with more seats than it is due can close one. Threads may change
 * different photos at once. */
#pragma once

#include "match/neighbours.h"

typedef struct {
  float price;
  int holder;
} MosaicSeat;

typedef struct {
  MosaicSeat *held; /* a heap: the cheapest is first */
  int count, room;
  int vacancies;
  float vacancy_price;
} MosaicPhotoSeats;

typedef struct {
  float lowest;  /* of the photo's own seats */
  float to_open; /* on top of the reserve: 0, or infinite if it has no room */
} MosaicPriceTag;

typedef struct {
  const MosaicBoard *board;
  float reserve;
  MosaicPhotoSeats *photos;
  MosaicPriceTag *tags; /* by photo */
  float *spare_prices;  /* by photo: its lowest, or infinite if it can close no seat */
  int *places;          /* by cell: where it is in its photo's heap */
} MosaicSeats;

/* Every unpinned cell gets a seat of its photo in `arrangement`, at no price. */
MosaicSeats *mosaic_seats_new(const MosaicBoard *board, const int *arrangement);
void mosaic_seats_free(MosaicSeats *seats);

/* The least that one more use of a photo costs. It may be infinite. */
MOSAIC_SHARED float mosaic_seats_price(const MosaicSeats *seats, int photo) {
  return mosaic_lesser(seats->tags[photo].lowest, seats->reserve + seats->tags[photo].to_open);
}

static inline float mosaic_seats_paid(const MosaicSeats *seats, int photo, int cell) {
  return seats->photos[photo].held[seats->places[cell]].price;
}

/* The cell whose seat is the way to have the photo at that price, or MOSAIC_NO_CELL for a vacant or a new seat. */
int mosaic_seats_cheapest_holder(const MosaicSeats *seats, int photo);

/* Seats a cell in place of `holder`, which may be MOSAIC_NO_CELL. Returns whether a seat was opened for it. */
gboolean mosaic_seats_sell(MosaicSeats *seats, int photo, int holder, MosaicSeat seat);

/* The cell's seat becomes vacant, at this price. */
void mosaic_seats_vacate(MosaicSeats *seats, int photo, int cell, float price);

/* Closes a photo's cheapest seat, and returns its holder or MOSAIC_NO_CELL. */
int mosaic_seats_close(MosaicSeats *seats, int photo);

/* Takes an amount off all of a photo's prices, and a further one off its vacancies. */
void mosaic_seats_discount(MosaicSeats *seats, int photo, float amount, float on_vacancies);
