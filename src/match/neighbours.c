/* There are two ways to an answer: walk through the cells that hold the group, or survey the window round the cell,
 * which answers for all groups. Walks are taken until they have cost as much as a survey. */
#include "match/neighbours.h"

enum { NO_GROUP = -1, SURVEYED_PER_STEP_WALKED = 3 };

typedef struct {
  int group;          /* an index into `groups` */
  int next, previous; /* among the cells that hold the group */
  int step;
  MosaicJobCell at;
} Cell;

/* One group in one step. */
typedef struct {
  int first, count; /* of the cells that hold it */
  gint64 survey;    /* the one that `found` is from */
  MosaicHolders found;
} Group;

struct MosaicNeighbours {
  const MosaicBoard *board;
  int repeat_range, reach;
  gboolean all_repeat; /* the range spans every step, so there is no need to look */
  int longest_walk;
  Cell *cells;
  Group *groups;

  int centre; /* the cell last asked about, unless anything has changed since */
  int walked;
  gboolean is_surveyed;
  gint64 survey;
};

static const MosaicHolders nobody = {.cell = MOSAIC_NO_CELL};

MosaicNeighbours *mosaic_neighbours_new(const MosaicBoard *board, gboolean counts_repeats) {
  MosaicNeighbours *neighbours = g_new0(MosaicNeighbours, 1);
  neighbours->board = board;
  neighbours->repeat_range = counts_repeats && board->variety.repeat_addition > 0 ? board->variety.repeat_range : 0;
  neighbours->all_repeat = neighbours->repeat_range == board->span;
  if (neighbours->all_repeat)
    neighbours->repeat_range = 0;
  neighbours->reach = MAX(neighbours->repeat_range, board->variety.min_distance);
  gint64 side = 2 * (gint64)neighbours->reach + 1;
  neighbours->longest_walk = (int)MIN(side * side, board->cell_count) / SURVEYED_PER_STEP_WALKED;
  neighbours->centre = MOSAIC_NO_CELL;
  neighbours->groups = g_new(Group, board->step_count * board->variety.photos);
  for (int group = 0; group < board->step_count * board->variety.photos; group++)
    neighbours->groups[group] = (Group){.first = MOSAIC_NO_CELL};
  neighbours->cells = g_new(Cell, board->cell_count);
  for (int cell = 0; cell < board->cell_count; cell++) {
    neighbours->cells[cell] =
        (Cell){.group = NO_GROUP, .step = mosaic_board_step_of(board, cell), .at = mosaic_board_position(board, cell)};
    mosaic_neighbours_put(neighbours, cell, board->pinned[cell]);
  }
  return neighbours;
}

void mosaic_neighbours_free(MosaicNeighbours *neighbours) {
  g_free(neighbours->cells);
  g_free(neighbours->groups);
  g_free(neighbours);
}

static int group_at(const MosaicNeighbours *neighbours, int cell, int photo) {
  const MosaicBoard *board = neighbours->board;
  return neighbours->cells[cell].step * board->variety.photos + mosaic_board_group(board, photo);
}

static void leave_group(MosaicNeighbours *neighbours, Cell *cell) {
  Group *group = &neighbours->groups[cell->group];
  *(cell->previous == MOSAIC_NO_CELL ? &group->first : &neighbours->cells[cell->previous].next) = cell->next;
  if (cell->next != MOSAIC_NO_CELL)
    neighbours->cells[cell->next].previous = cell->previous;
  group->count--;
  cell->group = NO_GROUP;
}

void mosaic_neighbours_put(MosaicNeighbours *neighbours, int cell, int photo) {
  Cell *own = &neighbours->cells[cell];
  neighbours->centre = MOSAIC_NO_CELL;
  if (own->group != NO_GROUP)
    leave_group(neighbours, own);
  if (photo == MOSAIC_NO_PHOTO)
    return;
  own->group = group_at(neighbours, cell, photo);
  Group *group = &neighbours->groups[own->group];
  own->previous = MOSAIC_NO_CELL;
  own->next = group->first;
  if (own->next != MOSAIC_NO_CELL)
    neighbours->cells[own->next].previous = cell;
  group->first = cell;
  group->count++;
}

static inline void count_holder(const MosaicNeighbours *neighbours, int other, MosaicHolders *holders) {
  MosaicJobCell here = neighbours->cells[neighbours->centre].at, there = neighbours->cells[other].at;
  holders->repeats += mosaic_cells_within(here, there, neighbours->repeat_range);
  if (mosaic_cells_within(here, there, neighbours->board->variety.min_distance) &&
      (holders->near++ == 0 || neighbours->board->pinned[other] != MOSAIC_NO_PHOTO))
    holders->cell = other;
}

static MosaicHolders walk(const MosaicNeighbours *neighbours, const Group *group) {
  MosaicHolders holders = nobody;
  for (int other = group->first; other != MOSAIC_NO_CELL; other = neighbours->cells[other].next)
    if (other != neighbours->centre)
      count_holder(neighbours, other, &holders);
  return holders;
}

/* The first cell of a step's row that is at or after `col`. */
static int first_from(const MosaicBoardStep *step, int row, int col) {
  int low = step->row_starts[row], high = step->row_starts[row + 1];
  if (low < high && step->cells[high - 1].col - step->cells[low].col == high - 1 - low)
    return step->first + CLAMP(low + col - step->cells[low].col, low, high);
  while (low < high) {
    int middle = (low + high) / 2;
    if (step->cells[middle].col < col)
      low = middle + 1;
    else
      high = middle;
  }
  return step->first + low;
}

static void survey(MosaicNeighbours *neighbours) {
  const Cell *centre = &neighbours->cells[neighbours->centre];
  const MosaicBoardStep *step = &neighbours->board->steps[centre->step];
  int reach = neighbours->reach, own_row = centre->at.row - step->top;
  neighbours->survey++;
  neighbours->is_surveyed = TRUE;
  for (int row = MAX(own_row - reach, 0); row <= MIN(own_row + reach, step->rows - 1); row++)
    for (int other = first_from(step, row, centre->at.col - reach),
             end = first_from(step, row, centre->at.col + reach + 1);
         other < end; other++) {
      if (other == neighbours->centre || neighbours->cells[other].group == NO_GROUP)
        continue;
      Group *group = &neighbours->groups[neighbours->cells[other].group];
      if (group->survey != neighbours->survey) {
        group->survey = neighbours->survey;
        group->found = nobody;
      }
      count_holder(neighbours, other, &group->found);
    }
}

static MosaicHolders within_reach(MosaicNeighbours *neighbours, int cell, const Group *group) {
  if (neighbours->reach == 0)
    return nobody;
  if (cell != neighbours->centre) {
    neighbours->centre = cell;
    neighbours->walked = 0;
    neighbours->is_surveyed = FALSE;
  }
  if (!neighbours->is_surveyed) {
    neighbours->walked += group->count;
    if (neighbours->walked <= neighbours->longest_walk)
      return walk(neighbours, group);
    survey(neighbours);
  }
  return group->survey == neighbours->survey ? group->found : nobody;
}

MosaicHolders mosaic_neighbours_holding(MosaicNeighbours *neighbours, int cell, int photo) {
  int group = group_at(neighbours, cell, photo);
  MosaicHolders holders = within_reach(neighbours, cell, &neighbours->groups[group]);
  if (neighbours->all_repeat)
    holders.repeats = neighbours->groups[group].count - (neighbours->cells[cell].group == group);
  return holders;
}
