/* Each group's holders lie in square bins, of a size that leaves a few dozen in each. */
#include "match/neighbours.h"

enum { LANES = 8, HOLDERS_A_BIN = 64 };

/* Holders side by side. A lane that is not in use has the cell G_MAXINT. */
typedef struct {
  int x[LANES], y[LANES], width[LANES], height[LANES], cell[LANES];
} Pack;

typedef struct {
  Pack *packs;
  int count, room;
} Bin;

typedef struct {
  int first_bin, columns;
  int shift; /* a bin's side is this power of two */
} Group;

typedef struct {
  Bin *bin; /* NULL if the cell holds nothing */
  int place;
} Entry;

struct MosaicNeighbours {
  const MosaicBoard *board;
  int repeat_range, range;
  Group *groups;
  Bin *bins;
  int bin_count;
  Entry *entries; /* by cell */
};

static void lay_out_bins(MosaicNeighbours *neighbours) {
  const MosaicBoard *board = neighbours->board;
  g_autofree int *members = g_new0(int, board->variety.photos);
  for (int photo = 0; photo < board->variety.photos; photo++)
    members[mosaic_board_group(board, photo)]++;

  /* Bins that are much smaller than the reach would save nothing. */
  gint64 least_side = mosaic_footprint_reach(board->widest, neighbours->range);
  double area = (double)board->box.width * board->box.height;
  int longest = MAX(board->box.width, board->box.height);
  for (int group = 0; group < board->variety.photos; group++) {
    double holders = (double)members[group] * board->cell_count / MAX(board->photo_count, 1);
    int shift = (int)g_bit_storage(longest);
    while (shift > 0 && (1LL << (shift - 1)) >= least_side &&
           holders * (double)(1LL << 2 * shift) > HOLDERS_A_BIN * area)
      shift--;
    int columns = ((board->box.width - 1) >> shift) + 1, rows = ((board->box.height - 1) >> shift) + 1;
    neighbours->groups[group] = (Group){neighbours->bin_count, columns, shift};
    neighbours->bin_count += columns * rows;
  }
  neighbours->bins = g_new0(Bin, neighbours->bin_count);
}

MosaicNeighbours *mosaic_neighbours_new(const MosaicBoard *board, gboolean counts_repeats) {
  MosaicNeighbours *neighbours = g_new0(MosaicNeighbours, 1);
  neighbours->board = board;
  neighbours->repeat_range = counts_repeats && board->variety.repeat_addition > 0 ? board->variety.repeat_range : 0;
  neighbours->range = MAX(neighbours->repeat_range, board->variety.min_distance);
  if (neighbours->range == 0)
    return neighbours;

  neighbours->groups = g_new(Group, board->variety.photos);
  neighbours->entries = g_new0(Entry, board->place_count);
  lay_out_bins(neighbours);
  for (int pin = 0; pin < board->variety.pin_count; pin++)
    mosaic_neighbours_put(neighbours, board->variety.pins[pin].cell, board->variety.pins[pin].photo);
  return neighbours;
}

void mosaic_neighbours_free(MosaicNeighbours *neighbours) {
  for (int bin = 0; bin < neighbours->bin_count; bin++)
    g_free(neighbours->bins[bin].packs);
  g_free(neighbours->bins);
  g_free(neighbours->groups);
  g_free(neighbours->entries);
  g_free(neighbours);
}

static void set_lane(Bin *bin, int place, int cell, MosaicFootprint footprint) {
  Pack *pack = &bin->packs[place / LANES];
  int lane = place % LANES;
  pack->x[lane] = footprint.x;
  pack->y[lane] = footprint.y;
  pack->width[lane] = footprint.width;
  pack->height[lane] = footprint.height;
  pack->cell[lane] = cell;
}

static void leave_bin(MosaicNeighbours *neighbours, Entry *entry) {
  Bin *bin = entry->bin;
  int last = --bin->count, moved = bin->packs[last / LANES].cell[last % LANES];
  set_lane(bin, entry->place, moved, neighbours->board->footprints[moved]);
  neighbours->entries[moved].place = entry->place;
  bin->packs[last / LANES].cell[last % LANES] = G_MAXINT;
  entry->bin = NULL;
}

void mosaic_neighbours_put(MosaicNeighbours *neighbours, int cell, int photo) {
  if (neighbours->range == 0)
    return;
  const MosaicBoard *board = neighbours->board;
  Entry *entry = &neighbours->entries[cell];
  if (entry->bin)
    leave_bin(neighbours, entry);
  if (photo == MOSAIC_NO_PHOTO)
    return;

  MosaicFootprint own = board->footprints[cell];
  Group group = neighbours->groups[mosaic_board_group(board, photo)];
  int col = (own.x - board->box.x) >> group.shift, row = (own.y - board->box.y) >> group.shift;
  Bin *bin = &neighbours->bins[group.first_bin + row * group.columns + col];
  if (bin->count == bin->room) {
    bin->room = MAX(2 * bin->room, LANES);
    bin->packs = g_renew(Pack, bin->packs, bin->room / LANES);
    for (int place = bin->count; place < bin->room; place++)
      set_lane(bin, place, G_MAXINT, own);
  }
  *entry = (Entry){bin, bin->count++};
  set_lane(bin, entry->place, cell, own);
}

typedef struct {
  MosaicFootprint footprint;
  int cell;
  int end;                    /* only the cells before this one count */
  int class_start, class_end; /* and only these as repeats */
  int distance, repeat_range;
} Question;

/* Cells are mostly all of one size, which saves most of the arithmetic. */
MOSAIC_SHARED void count_in_bin(const Bin *bin, Question question, gboolean is_one_class, MosaicHolders *holders) {
  int near[LANES] = {0}, repeats[LANES] = {0}, latest[LANES] = {0};
  for (const Pack *pack = bin->packs; pack < bin->packs + (bin->count + LANES - 1) / LANES; pack++) {
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++) {
      MosaicFootprint other = {pack->x[lane], pack->y[lane],
                               is_one_class ? question.footprint.width : pack->width[lane],
                               is_one_class ? question.footprint.height : pack->height[lane]};
      int cell = pack->cell[lane], counts = (cell != question.cell) & (cell < question.end);
      int is_near = counts & mosaic_footprints_near(question.footprint, other, question.distance);
      int is_of_class = is_one_class | ((cell >= question.class_start) & (cell < question.class_end));
      near[lane] += is_near;
      latest[lane] = MAX(latest[lane], -is_near & cell);
      repeats[lane] += counts & is_of_class & mosaic_footprints_near(question.footprint, other, question.repeat_range);
    }
  }
#pragma GCC unroll 1
  for (int lane = 0; lane < LANES; lane++) {
    holders->near += near[lane];
    holders->repeats += repeats[lane];
    holders->cell = MAX(holders->cell, latest[lane]);
  }
}

static int find_near_pin(const MosaicNeighbours *neighbours, const Bin *bin, const Question *question, int otherwise) {
  for (int place = 0; place < bin->count; place++) {
    int cell = bin->packs[place / LANES].cell[place % LANES];
    if (cell != question->cell && cell < question->end && neighbours->board->pinned[cell] != MOSAIC_NO_PHOTO &&
        mosaic_board_within(neighbours->board, question->cell, cell, question->distance))
      return cell;
  }
  return otherwise;
}

MOSAIC_VECTORISED static MosaicHolders count_holders(const MosaicNeighbours *neighbours, int cell, int photo, int end) {
  const MosaicBoard *board = neighbours->board;
  MosaicHolders holders = {.cell = MOSAIC_NO_CELL};
  if (neighbours->range == 0)
    return holders;
  const MosaicBoardClass *cell_class = &board->classes[mosaic_board_class_of(board, cell)];
  MosaicFootprint own = board->footprints[cell];
  Question question = {own,
                       cell,
                       end,
                       cell_class->first,
                       cell_class->first + cell_class->count,
                       board->variety.min_distance,
                       neighbours->repeat_range};

  Group group = neighbours->groups[mosaic_board_group(board, photo)];
  int across = neighbours->range * own.width + board->widest;
  int down = neighbours->range * own.height + board->tallest;
  int x = own.x - board->box.x, y = own.y - board->box.y, pin = MOSAIC_NO_CELL;
  int left = MAX(x - across, 0) >> group.shift, right = MIN(x + across, board->box.width - 1) >> group.shift;
  int top = MAX(y - down, 0) >> group.shift, bottom = MIN(y + down, board->box.height - 1) >> group.shift;
  for (int row = top; row <= bottom; row++)
    for (int col = left; col <= right; col++) {
      const Bin *bin = &neighbours->bins[group.first_bin + row * group.columns + col];
      if (bin->count == 0)
        continue;
      if (cell_class->count == board->place_count)
        count_in_bin(bin, question, TRUE, &holders);
      else
        count_in_bin(bin, question, FALSE, &holders);
      if (board->variety.pin_count > 0 && holders.near > 0)
        pin = find_near_pin(neighbours, bin, &question, pin);
    }
  if (holders.near == 0 || pin != MOSAIC_NO_CELL)
    holders.cell = pin;
  return holders;
}

MosaicHolders mosaic_neighbours_holding(const MosaicNeighbours *neighbours, int cell, int photo) {
  return count_holders(neighbours, cell, photo, neighbours->board->place_count);
}

MosaicHolders mosaic_neighbours_holding_before(const MosaicNeighbours *neighbours, int cell, int photo) {
  return count_holders(neighbours, cell, photo, cell);
}

static gboolean may_take_from(const MosaicNeighbours *neighbours, const int *photos, int cell, int other) {
  MosaicHolders holders = mosaic_neighbours_holding(neighbours, cell, photos[other]);
  return holders.near == 0 || (holders.near == 1 && holders.cell == other);
}

gboolean mosaic_neighbours_may_swap(const MosaicNeighbours *neighbours, const int *photos, int cell, int other) {
  return may_take_from(neighbours, photos, cell, other) && may_take_from(neighbours, photos, other, cell);
}

void mosaic_neighbours_swap(MosaicNeighbours *neighbours, int *photos, int cell, int other) {
  int photo = photos[cell];
  photos[cell] = photos[other];
  photos[other] = photo;
  mosaic_neighbours_put(neighbours, cell, photos[cell]);
  mosaic_neighbours_put(neighbours, other, photos[other]);
}
