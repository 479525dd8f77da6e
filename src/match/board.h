/* The cells of all classes and the photos that may fill them, with no pictures: all that the guarantees depend on. */
#pragma once

#include "match/match.h"

typedef struct {
  const MosaicJobCell *cells;
  int first, count;            /* among the board's cells */
  MosaicFootprint first_place; /* the top left of the box round its cells, and their size */
  int columns, rows;           /* that box, in cells */
} MosaicBoardClass;

typedef struct {
  MosaicVariety variety;
  int cell_count, class_count;
  int place_count, whole_count; /* these, and the arrays by cell, go on with the cells outside */
  MosaicFootprint *footprints;  /* by cell */
  MosaicFootprint box;          /* round them all */
  int widest, tallest;
  int span; /* at this range, every cell is near every other */
  MosaicBoardClass *classes;
  int *pinned;      /* by cell: its photo, or MOSAIC_NO_PHOTO */
  int *pinned_uses; /* by photo */
  int photo_count;  /* that are not excluded */
  int group_count;  /* of those photos */
  int spare_cells;  /* that are left once the pins are in and every other photo has one; it may be below 0 */
  int least, most;  /* uses of each of those photos, with its pinned ones */
} MosaicBoard;

/* It borrows the variety's arrays and the jobs' cells. Fails if pins contradict each other or an exclusion. */
MosaicBoard *mosaic_board_new(const MosaicVariety *variety, const MosaicJob *jobs, int job_count, GError **error);
void mosaic_board_free(MosaicBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicBoard, mosaic_board_free)

static inline int mosaic_board_group(const MosaicBoard *board, int photo) {
  return board->variety.groups ? board->variety.groups[photo] : photo;
}

static inline gboolean mosaic_board_allows(const MosaicBoard *board, int photo) {
  return !board->variety.excluded || !board->variety.excluded[photo];
}

static inline gboolean mosaic_board_is_whole(const MosaicBoard *board, int cell) {
  return !board->variety.is_whole || cell >= board->cell_count || board->variety.is_whole[cell];
}

/* Whether cells are decided one by one. Under a cap, later ones would have less choice than earlier ones. */
static inline gboolean mosaic_board_follows_rule(const MosaicBoard *board) {
  return board->least == 0 && (board->variety.caps_in_order || board->most == board->place_count);
}

/* How many unpinned cells a photo may fill. */
static inline int mosaic_board_room(const MosaicBoard *board, int photo) {
  return mosaic_board_allows(board, photo) ? MAX(board->most - board->pinned_uses[photo], 0) : 0;
}

/* How many unpinned cells a photo must fill. */
static inline int mosaic_board_due(const MosaicBoard *board, int photo) {
  return mosaic_board_allows(board, photo) ? MAX(board->least - board->pinned_uses[photo], 0) : 0;
}

static inline int mosaic_board_class_of(const MosaicBoard *board, int cell) {
  int cell_class = 0;
  while (cell >= board->classes[cell_class].first + board->classes[cell_class].count)
    cell_class++;
  return cell_class;
}

/* The column and the row that a class's cell would have if all lay in rows and columns. Cells whose columns and rows
 * are within a range of each other are near. */
typedef struct {
  int col, row;
} MosaicBin;

static inline MosaicBin mosaic_board_bin(const MosaicBoardClass *cell_class, int index) {
  MosaicFootprint own = cell_class->cells[index].footprint;
  return (MosaicBin){(own.x - cell_class->first_place.x) / own.width, (own.y - cell_class->first_place.y) / own.height};
}

static inline gboolean mosaic_board_within(const MosaicBoard *board, int cell, int other, int range) {
  return mosaic_footprints_near(board->footprints[cell], board->footprints[other], range);
}

/* The most cells of one class that are all within `distance` of each other, and so need a different group each. */
int mosaic_board_crowd(const MosaicBoard *board, int distance);

/* No group can fill more cells than this and keep the minimum distance. */
int mosaic_board_capacity(const MosaicBoard *board);

/* Whether the distance has to hold between cells of different jobs, which the matching rule does not see to. */
gboolean mosaic_board_spaces_across_classes(const MosaicBoard *board);

/* Whether each class's cells lie in columns and rows. */
gboolean mosaic_board_is_ruled(const MosaicBoard *board);
