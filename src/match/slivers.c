#include "match/slivers.h"

#include "match/neighbours.h"

/* A photo tries about this many cells from all over the board, and more only if none of them will do. */
enum { CELLS_TRIED = 512 };

typedef struct {
  MosaicShortlists *lists;
  MosaicNeighbours *neighbours;
  int *whole_uses; /* by photo */
} Mending;

/* Whether `cell` can take the photo of `other`, when that takes its own. */
static gboolean may_take_from(const Mending *mending, int cell, int other) {
  MosaicHolders holders = mosaic_neighbours_holding(mending->neighbours, cell, mending->lists->photos[other]);
  return holders.near == 0 || (holders.near == 1 && holders.cell == other);
}

static gboolean may_change_places(const Mending *mending, int sliver, int cell) {
  const MosaicBoard *board = mending->lists->board;
  return mosaic_board_is_whole(board, cell) && board->pinned[cell] == MOSAIC_NO_PHOTO &&
         mending->whole_uses[mending->lists->photos[cell]] > 1 && may_take_from(mending, cell, sliver) &&
         may_take_from(mending, sliver, cell);
}

static int find_partner(const Mending *mending, int sliver) {
  const MosaicShortlists *lists = mending->lists;
  int cells = lists->board->cell_count, stride = cells / CELLS_TRIED + 1, best = MOSAIC_NO_CELL, tried = 0;
  gint64 least = G_MAXINT64;
  for (int pass = 0; pass < stride && tried < CELLS_TRIED / 2; pass++)
    for (int cell = (sliver + pass) % stride; cell < cells; cell += stride) {
      if (!may_change_places(mending, sliver, cell))
        continue;
      gint64 rise = mosaic_shortlists_offer(lists, cell, lists->photos[sliver]).cost +
                    mosaic_shortlists_offer(lists, sliver, lists->photos[cell]).cost -
                    mosaic_shortlists_own(lists, cell)->cost;
      tried++;
      if (rise < least) {
        least = rise;
        best = cell;
      }
    }
  return best;
}

static void put(const Mending *mending, int cell, int photo) {
  mending->lists->photos[cell] = photo;
  mosaic_shortlists_add(mending->lists, cell, photo);
  mosaic_neighbours_put(mending->neighbours, cell, photo);
}

gboolean mosaic_move_off_slivers(MosaicShortlists *lists, MosaicTask *task, GError **error) {
  const MosaicBoard *board = lists->board;
  g_autoptr(MosaicNeighbours) neighbours = mosaic_neighbours_new(board, FALSE);
  g_autofree int *whole_uses = g_new0(int, board->variety.photos);
  Mending mending = {lists, neighbours, whole_uses};
  int spare = 0;
  for (int cell = 0; cell < board->cell_count; cell++) {
    mosaic_neighbours_put(neighbours, cell, lists->photos[cell]);
    if (mosaic_board_is_whole(board, cell))
      spare += whole_uses[lists->photos[cell]]++ > 0;
  }

  for (int sliver = 0; sliver < board->cell_count && spare > 0; sliver++) {
    int hidden = lists->photos[sliver];
    if (whole_uses[hidden] > 0 || board->pinned[sliver] != MOSAIC_NO_PHOTO)
      continue;
    if (!mosaic_task_continues(task, error))
      return FALSE;
    int cell = find_partner(&mending, sliver);
    if (cell == MOSAIC_NO_CELL)
      continue;
    whole_uses[lists->photos[cell]]--;
    whole_uses[hidden]++;
    spare--;
    put(&mending, sliver, lists->photos[cell]);
    put(&mending, cell, hidden);
  }
  return TRUE;
}
