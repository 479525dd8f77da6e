/* The cells that are filled always keep the guarantees. A hole takes the photo that evicts the fewest others, and a
 * cell weighs more each time that it is evicted, so that the search leaves its ruts. */
#include "match/arrangement.h"

#include "base/dice.h"
#include "match/neighbours.h"
#include "match/pattern.h"

enum {
  /* The work that a search may spend on evictions, in cells and photos looked at. */
  BASE_EFFORT = 2000000,
  EFFORT_PER_CELL = 500,
};

typedef struct {
  const MosaicBoard *board;
  int *photos; /* by cell */
  MosaicNeighbours *neighbours;
  MosaicDice dice;

  int *uses;        /* by photo */
  gint64 promised;  /* cells that are filled, or are due to photos below their least */
  GQueue *holders;  /* by photo: its unpinned cells, the oldest first */
  GList *links;     /* by cell: its place among `holders` or `holes` */
  GQueue holes;     /* the oldest first */
  int *evictions;   /* by cell */
  int *turns, turn; /* the allowed photos, shuffled to part near-duplicates; and whose turn is next */
} Search;

static int cell_of(const Search *search, const GList *link) {
  return link ? (int)(link - search->links) : MOSAIC_NO_CELL;
}

static gboolean has_room(const Search *search, int photo) {
  const MosaicBoard *board = search->board;
  return search->uses[photo] < board->least ||
         (search->uses[photo] < board->most && search->promised < board->place_count);
}

static void place(Search *search, int cell, int photo) {
  search->photos[cell] = photo;
  mosaic_neighbours_put(search->neighbours, cell, photo);
  search->promised += search->uses[photo]++ >= search->board->least;
  g_queue_unlink(&search->holes, &search->links[cell]);
  g_queue_push_tail_link(&search->holders[photo], &search->links[cell]);
}

static void evict(Search *search, int cell) {
  int photo = search->photos[cell];
  search->photos[cell] = MOSAIC_NO_PHOTO;
  mosaic_neighbours_put(search->neighbours, cell, MOSAIC_NO_PHOTO);
  search->promised -= --search->uses[photo] >= search->board->least;
  search->evictions[cell]++;
  g_queue_unlink(&search->holders[photo], &search->links[cell]);
  g_queue_push_tail_link(&search->holes, &search->links[cell]);
}

static Search *search_new(const MosaicBoard *board, int *photos, int attempt) {
  Search *search = g_new(Search, 1);
  *search = (Search){.board = board,
                     .photos = photos,
                     .neighbours = mosaic_neighbours_new(board, FALSE),
                     .dice = mosaic_dice_for(attempt, 0),
                     .uses = g_memdup2(board->pinned_uses, board->variety.photos * sizeof(int)),
                     .holders = g_new0(GQueue, board->variety.photos),
                     .links = g_new0(GList, board->cell_count),
                     .evictions = g_new0(int, board->cell_count),
                     .turns = g_new0(int, board->photo_count)};
  for (int photo = 0, count = 0; photo < board->variety.photos; photo++) {
    search->promised += board->pinned_uses[photo] + mosaic_board_due(board, photo);
    if (mosaic_board_allows(board, photo))
      search->turns[count++] = photo;
  }
  mosaic_dice_shuffle(&search->dice, search->turns, board->photo_count);
  for (int cell = 0; cell < board->cell_count; cell++) {
    if (board->pinned[cell] != MOSAIC_NO_PHOTO)
      continue;
    g_queue_push_tail_link(&search->holes, &search->links[cell]);
    if (photos[cell] != MOSAIC_NO_PHOTO && has_room(search, photos[cell]))
      place(search, cell, photos[cell]);
    else
      photos[cell] = MOSAIC_NO_PHOTO;
  }
  return search;
}

static void search_free(Search *search) {
  mosaic_neighbours_free(search->neighbours);
  g_free(search->uses);
  g_free(search->holders);
  g_free(search->links);
  g_free(search->evictions);
  g_free(search->turns);
  g_free(search);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* The weight of the cells that must go for a cell to take a photo; G_MAXINT64 if pins are in the way. */
static gint64 upheaval(const Search *search, int cell, int photo) {
  MosaicHolders holders = mosaic_neighbours_holding(search->neighbours, cell, photo);
  gint64 weight = 0;
  if (holders.near > 0) {
    if (search->board->pinned[holders.cell] != MOSAIC_NO_PHOTO)
      return G_MAXINT64;
    weight = (gint64)holders.near * (search->evictions[holders.cell] + 1);
    if (search->photos[holders.cell] == photo)
      return weight;
  }
  if (has_room(search, photo))
    return weight;
  int oldest = cell_of(search, search->holders[photo].head);
  return oldest == MOSAIC_NO_CELL ? G_MAXINT64 : weight + search->evictions[oldest] + 1;
}

/* The first photo in turn with the least upheaval, which is stored in `least`. */
static int gentlest_photo(Search *search, int cell, gint64 *least) {
  int count = search->board->photo_count, best = MOSAIC_NO_PHOTO;
  *least = G_MAXINT64;
  for (int i = 0; i < count && *least != 0; i++) {
    int photo = search->turns[search->turn];
    search->turn = search->turn + 1 < count ? search->turn + 1 : 0;
    gint64 weight = upheaval(search, cell, photo);
    if (weight < *least) {
      *least = weight;
      best = photo;
    }
  }
  return best;
}

static void make_way(Search *search, int cell, int photo) {
  for (MosaicHolders holders; (holders = mosaic_neighbours_holding(search->neighbours, cell, photo)).near > 0;)
    evict(search, holders.cell);
  if (!has_room(search, photo))
    evict(search, cell_of(search, search->holders[photo].head));
}

static gboolean fill_holes(Search *search, MosaicTask *task) {
  const MosaicBoard *board = search->board;
  gint64 effort = BASE_EFFORT + (gint64)EFFORT_PER_CELL * board->cell_count;
  gint64 side = 2 * (gint64)board->variety.min_distance + 1;
  while (search->holes.head && effort > 0 && mosaic_task_continues(task, NULL)) {
    int cell = cell_of(search, search->holes.head);
    gint64 weight;
    int photo = gentlest_photo(search, cell, &weight);
    if (photo == MOSAIC_NO_PHOTO)
      return FALSE;
    if (weight > 0) {
      make_way(search, cell, photo);
      search->turn = mosaic_dice_roll(&search->dice, board->photo_count);
      effort -= board->photo_count + MIN(side * side, board->cell_count);
    }
    place(search, cell, photo);
  }
  return !search->holes.head;
}

gboolean mosaic_arrangement_complete(const MosaicBoard *board, int *photos, MosaicTask *task) {
  g_autoptr(Search) search = search_new(board, photos, 0);
  return fill_holes(search, task);
}

/* A group for each of a pattern's numbers, that agrees with the pins where it can. */
static int *groups_for(const Search *search, const MosaicBoardClass *cell_class, const MosaicPattern *pattern) {
  const MosaicBoard *board = search->board;
  int *groups = g_new0(int, pattern->length);
  g_autofree gboolean *given = g_new0(gboolean, pattern->length);
  g_autofree gboolean *taken = g_new0(gboolean, board->variety.photos);
  for (int i = 0; i < cell_class->count; i++) {
    int pin = board->pinned[cell_class->first + i], number = mosaic_pattern_number(pattern, cell_class, i);
    if (pin != MOSAIC_NO_PHOTO && !given[number] && !taken[mosaic_board_group(board, pin)]) {
      groups[number] = mosaic_board_group(board, pin);
      given[number] = taken[groups[number]] = TRUE;
    }
  }
  for (int i = 0, number = 0; i < board->photo_count; i++) {
    int group = mosaic_board_group(board, search->turns[i]);
    if (taken[group])
      continue;
    while (given[number])
      number++;
    groups[number++] = group;
    taken[group] = TRUE;
  }
  return groups;
}

/* Leaves holes where the pattern breaks a guarantee. A group's photos take turns. */
static void lay_pattern(Search *search, const MosaicBoardClass *cell_class, const MosaicPattern *pattern) {
  const MosaicBoard *board = search->board;
  g_autofree int *groups = groups_for(search, cell_class, pattern);
  g_autofree GQueue *members = g_new0(GQueue, board->variety.photos);
  g_autofree GList *links = g_new0(GList, board->variety.photos);
  for (int i = 0; i < board->photo_count; i++)
    g_queue_push_tail_link(&members[mosaic_board_group(board, search->turns[i])], &links[search->turns[i]]);
  for (int i = 0; i < cell_class->count; i++) {
    if (board->pinned[cell_class->first + i] != MOSAIC_NO_PHOTO)
      continue;
    GQueue *group = &members[groups[mosaic_pattern_number(pattern, cell_class, i)]];
    g_queue_push_tail_link(group, g_queue_pop_head_link(group));
    int photo = (int)(group->tail - links);
    if (upheaval(search, cell_class->first + i, photo) == 0)
      place(search, cell_class->first + i, photo);
  }
}

/* FALSE if a class has no pattern of this kind. */
static gboolean lay_patterns(Search *search, MosaicPatternKind kind) {
  const MosaicBoard *board = search->board;
  for (const MosaicBoardClass *cell_class = board->classes; cell_class < board->classes + board->class_count;
       cell_class++) {
    g_auto(MosaicPattern) pattern = {0};
    if (!mosaic_pattern_find(&pattern, board, cell_class, kind))
      return FALSE;
    lay_pattern(search, cell_class, &pattern);
    mosaic_dice_shuffle(&search->dice, search->turns, board->photo_count);
  }
  return TRUE;
}

int *mosaic_arrangement_find(const MosaicBoard *board, MosaicTask *task) {
  for (int attempt = 0; attempt <= MOSAIC_PATTERN_KINDS && mosaic_task_continues(task, NULL); attempt++) {
    g_autofree int *photos = g_memdup2(board->pinned, board->cell_count * sizeof(int));
    g_autoptr(Search) search = search_new(board, photos, attempt);
    if ((attempt == 0 || lay_patterns(search, attempt - 1)) && fill_holes(search, task))
      return g_steal_pointer(&photos);
  }
  return NULL;
}
