/* A photo for each cell of a board, some perhaps none, and what the cells round any one of them hold. Threads may
 * change it at once, if each keeps to groups of its own. */
#pragma once

#include "match/board.h"

#define MOSAIC_NO_CELL (-1)

/* The other cells that hold one group. */
typedef struct {
  int near;    /* how many are within the minimum distance */
  int cell;    /* one of those: a pinned one if there is any */
  int repeats; /* how many of the same class are within the repeat range, on any side */
} MosaicHolders;

typedef struct MosaicNeighbours MosaicNeighbours;

/* It starts with the board's pins. Without `counts_repeats` it is quicker, and `repeats` means nothing. */
MosaicNeighbours *mosaic_neighbours_new(const MosaicBoard *board, gboolean counts_repeats);
void mosaic_neighbours_free(MosaicNeighbours *neighbours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicNeighbours, mosaic_neighbours_free)

/* `photo` may be MOSAIC_NO_PHOTO. */
void mosaic_neighbours_put(MosaicNeighbours *neighbours, int cell, int photo);

/* Who holds a photo's group round a cell. */
MosaicHolders mosaic_neighbours_holding(const MosaicNeighbours *neighbours, int cell, int photo);

/* The same, of only the cells before it: the repeats are then those of the matching rule. */
MosaicHolders mosaic_neighbours_holding_before(const MosaicNeighbours *neighbours, int cell, int photo);

/* Whether two cells keep the distance if they change photos, and making them do so. `photos` is by cell. */
gboolean mosaic_neighbours_may_swap(const MosaicNeighbours *neighbours, const int *photos, int cell, int other);
void mosaic_neighbours_swap(MosaicNeighbours *neighbours, int *photos, int cell, int other);
