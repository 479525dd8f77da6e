#include "match/slivers.h"

/* A photo tries this many cells, from all over the board. */
enum { CELLS_TRIED = 192 };

typedef struct {
  MosaicShortlists *lists;
  MosaicNeighbours *neighbours;
  MosaicChoice *choices;
  int *whole_uses; /* by photo */
  GArray *spare;   /* the unpinned whole cells whose photos had another at first */
} Moving;

static int compare_cells(const void *first, const void *second) {
  return ((const MosaicPair *)first)->cell - ((const MosaicPair *)second)->cell;
}

/* Pairs the sliver's photo with cells that can change places with it, and returns how many. */
static int find_partners(const Moving *moving, int sliver, MosaicPair pairs[CELLS_TRIED]) {
  int spare = (int)moving->spare->len, stride = spare / CELLS_TRIED + 1, count = 0;
  for (int pass = 0; pass < stride; pass++)
    for (int i = (sliver + pass) % stride; i < spare && count < CELLS_TRIED; i += stride) {
      int cell = g_array_index(moving->spare, int, i);
      if (moving->whole_uses[moving->lists->photos[cell]] > 1 &&
          mosaic_neighbours_may_swap(moving->neighbours, moving->lists->photos, cell, sliver))
        pairs[count++] = (MosaicPair){cell, moving->lists->photos[sliver]};
    }
  qsort(pairs, count, sizeof *pairs, compare_cells);
  return count;
}

static gboolean move_off(const Moving *moving, int sliver, GError **error) {
  const MosaicShortlists *lists = moving->lists;
  MosaicPair theirs[CELLS_TRIED], ours[CELLS_TRIED];
  MosaicChoice their_choices[CELLS_TRIED], our_choices[CELLS_TRIED];
  int count = find_partners(moving, sliver, theirs), best = 0;
  if (count < 1)
    return TRUE;
  for (int i = 0; i < count; i++)
    ours[i] = (MosaicPair){sliver, lists->photos[theirs[i].cell]};
  if (!mosaic_shortlists_score(lists, theirs, count, their_choices, error) ||
      !mosaic_shortlists_score(lists, ours, count, our_choices, error))
    return FALSE;

  gint64 least = G_MAXINT64;
  for (int i = 0; i < count; i++) {
    gint64 rise = (their_choices[i].cost - moving->choices[theirs[i].cell].cost) *
                      mosaic_shortlists_weight(lists, theirs[i].cell) +
                  our_choices[i].cost * mosaic_shortlists_weight(lists, sliver);
    if (rise < least) {
      least = rise;
      best = i;
    }
  }
  moving->whole_uses[ours[best].photo]--;
  moving->whole_uses[theirs[best].photo]++;
  mosaic_neighbours_swap(moving->neighbours, lists->photos, sliver, theirs[best].cell);
  moving->choices[sliver] = our_choices[best];
  moving->choices[theirs[best].cell] = their_choices[best];
  return TRUE;
}

gboolean mosaic_move_off_slivers(MosaicShortlists *lists, MosaicNeighbours *neighbours, MosaicChoice *choices,
                                 GError **error) {
  const MosaicBoard *board = lists->board;
  g_autofree int *whole_uses = g_new0(int, board->variety.photos);
  g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(int));
  for (int cell = 0; cell < board->place_count; cell++)
    whole_uses[cell < board->cell_count ? lists->photos[cell] : board->pinned[cell]] +=
        mosaic_board_is_whole(board, cell);
  for (int cell = 0; cell < board->cell_count; cell++)
    if (mosaic_board_is_whole(board, cell) && board->pinned[cell] == MOSAIC_NO_PHOTO &&
        whole_uses[lists->photos[cell]] > 1)
      g_array_append_val(spare, cell);

  Moving moving = {lists, neighbours, choices, whole_uses, spare};
  for (int cell = 0; cell < board->cell_count; cell++)
    if (whole_uses[lists->photos[cell]] == 0 && board->pinned[cell] == MOSAIC_NO_PHOTO &&
        !move_off(&moving, cell, error))
      return FALSE;
  return TRUE;
}
