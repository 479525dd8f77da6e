/* What an auction sells: a seat for each unpinned cell, and each seat is one use of a photo. A photo with more seats
 * than it is due can give one to a photo that has room, so whatever is sold keeps the limits on uses. */
#pragma once

#include "match/neighbours.h"

#define MOSAIC_NO_SEAT (-1)

typedef struct {
  int photo;
  int holder; /* a cell, or MOSAIC_NO_CELL */
  gint64 price;
} MosaicSeat;

/* Its lowest price is first. */
typedef struct {
  int *items;
  int count, room;
} MosaicHeap;

typedef struct {
  gint64 price; /* of its cheapest seat, or MOSAIC_FORBIDDEN */
  gboolean has_room;
} MosaicTag;

typedef struct {
  const MosaicBoard *board;
  MosaicSeat *seats;
  MosaicTag *tags;    /* by photo */
  gint64 spare_price; /* of the cheapest seat that can be given away, or MOSAIC_FORBIDDEN */

  /*< private >*/
  MosaicHeap *owned;        /* by photo: its seats */
  MosaicHeap spare;         /* the cheapest seat of each photo that can give one away */
  int *owned_at, *spare_at; /* by seat: its places in those heaps */
} MosaicSeats;

/* It takes over `seats`, which has an entry for every cell. Those with MOSAIC_NO_PHOTO are not for sale. */
MosaicSeats *mosaic_seats_new(const MosaicBoard *board, MosaicSeat *seats);
void mosaic_seats_free(MosaicSeats *seats);

/* The least that one more use of a photo costs, or MOSAIC_FORBIDDEN. */
static inline gint64 mosaic_seats_price(const MosaicSeats *seats, int photo) {
  MosaicTag tag = seats->tags[photo];
  return MIN(tag.price, tag.has_room ? seats->spare_price : MOSAIC_FORBIDDEN);
}

/* The seat that has that price. It may be another photo's. */
int mosaic_seats_cheapest(const MosaicSeats *seats, int photo);

void mosaic_seats_change(MosaicSeats *seats, int seat, MosaicSeat changed);
