/* Best first, in rounds: each round raises a horizon, and looks closer at whatever may cost less than it. A box opens
 * into its tiles, a tile's bound is tightened level by level, and the few that are left are scored. The search ends
 * when the horizon has reached the cost to beat, for then everything not scored is known to cost more. */
#include "cpu/search.h"

/* A node whose lanes have been bounded. Those that have been looked into are infinite. */
typedef struct {
  float bounds[LANES];
  int tier, node, hue;
} OpenNode;

typedef struct {
  Candidate *items;
  int count, room;
} Candidates;

struct Search {
  const MosaicJob *job;
  const Kernels *kernels;
  const Pruning *pruning;
  Level finest;
  int parts; /* a tile is scored in this many parts, and dropped after the one that shows it has lost */
  Probe *probes;
  guint64 samples_scored;

  /* Where pruning costs more than it saves, as on noise, it rests for some cells. */
  gint64 effort; /* on this cell, in samples scored or their equal */
  int resting_cells;

  int cell;
  const TileIndex *index; /* NULL if this cell is not pruned */
  const Penalties *penalties;
  gint64 horizon, margin;
  gboolean has_run;

  OpenNode *nodes;
  float *lowest_bounds; /* by open node */
  int node_count, node_room;
  Candidates bounded[LEVEL_COUNT]; /* by the finest level seen */
  Candidates batch;
  Candidates scored; /* here `bound` is the cost, and `slot` the tile */

  int length;
  MosaicChoice *best;
};

#define NO_LIMIT (MOSAIC_FORBIDDEN >> 1)

static int parts_of(const MosaicJob *job) {
  int shortest = job->distance == MOSAIC_DISTANCE_EUCLIDEAN ? 256 : 32, parts = MIDDLE_RUNS;
  while (parts > 1 && (job->tiles.samples % (parts * MOSAIC_SAMPLE_MULTIPLE) || job->tiles.samples < parts * shortest))
    parts /= 2;
  return parts;
}

Search *mosaic_search_new(const MosaicJob *job, const Kernels *kernels, const Pruning *pruning, int length) {
  /* Aligned, so that no two threads' searches share a cache line. */
  Search *search = g_aligned_alloc(1, sizeof(Search) / 128 * 128 + 128, 128);
  *search = (Search){.job = job, .kernels = kernels, .pruning = pruning, .length = length};
  search->finest = finest_level(job->tiles.samples);
  search->parts = parts_of(job);
  search->probes = g_new(Probe, job->hues);
  search->best = g_new(MosaicChoice, length);
  return search;
}

void mosaic_search_free(Search *search) {
  for (Level level = LEVEL_COARSE; level < LEVEL_COUNT; level++)
    g_free(search->bounded[level].items);
  g_free(search->batch.items);
  g_free(search->scored.items);
  g_free(search->nodes);
  g_free(search->lowest_bounds);
  g_free(search->probes);
  g_free(search->best);
  g_aligned_free(search);
}

/* Each list may come to hold every tile, with room for as many again. */
gsize mosaic_search_most_bytes(const MosaicJob *job) {
  return sizeof(Search) + (gsize)job->tiles.count * job->hues * sizeof(Candidate) * (LEVEL_COUNT + 2) * 2;
}

guint64 mosaic_search_samples_scored(const Search *search) {
  return search->samples_scored;
}

gint64 mosaic_kernels_job_cost(const Kernels *kernels, const MosaicJob *job, int cell, int tile) {
  gint64 lowest = G_MAXINT64;
  for (int hue = 0; hue < job->hues; hue++) {
    gint64 cost = kernels->cost(mosaic_rows_at(&job->looks, cell * job->hues + hue), mosaic_rows_at(&job->tiles, tile),
                                mosaic_job_stencil(job, cell), job->tiles.samples, 0, job->tiles.samples);
    lowest = MIN(lowest, cost);
  }
  return lowest;
}

/* Returns the end of the list, with room after it. */
static Candidate *make_room(Candidates *list, int more) {
  if (!list->items || list->count + more > list->room) {
    list->room = 2 * (list->count + more) + LANES;
    list->items = g_renew(Candidate, list->items, list->room);
  }
  return list->items + list->count;
}

static void append(Candidates *list, Candidate candidate) {
  *make_room(list, 1) = candidate;
  list->count++;
}

static gint64 total_of(const Candidate *candidate) {
  return candidate->bound + candidate->penalty;
}

/* A tile that costs more than this is not wanted. */
static gint64 cost_to_beat(const Search *search) {
  gint64 first = MIN(search->best[0].cost, NO_LIMIT);
  return MIN(MIN(search->best[search->length - 1].cost, NO_LIMIT), first + search->margin);
}

static void offer(Search *search, MosaicChoice choice) {
  MosaicChoice *best = search->best;
  int variants = search->job->variants, place = 0, first_tile = choice.tile - choice.tile % variants;
  if (choice.cost >= MOSAIC_FORBIDDEN || !mosaic_choice_beats(choice, best[search->length - 1]))
    return;
  /* It takes over the place of its own photo, or else the last. */
  while (place < search->length - 1 && (guint)(best[place].tile - first_tile) >= (guint)variants)
    place++;
  if (!mosaic_choice_beats(choice, best[place]))
    return;
  for (; place > 0 && mosaic_choice_beats(choice, best[place - 1]); place--)
    best[place] = best[place - 1];
  best[place] = choice;
}

static void note_score(Search *search, int tile, gint64 cost, gint64 penalty) {
  append(&search->scored, (Candidate){.bound = cost, .slot = tile});
  offer(search, (MosaicChoice){cost + penalty, tile});
}

static void open_node(Search *search, int tier, int node, int hue) {
  if (search->node_count == search->node_room) {
    search->node_room = 2 * search->node_room + LANES;
    search->nodes = g_renew(OpenNode, search->nodes, search->node_room);
    search->lowest_bounds = g_renew(float, search->lowest_bounds, search->node_room);
  }
  search->lowest_bounds[search->node_count] = 0;
  OpenNode *open = &search->nodes[search->node_count++];
  open->tier = tier;
  open->node = node;
  open->hue = hue;
  (tier == 0 ? search->kernels->bound_tiles : search->kernels->bound_boxes)(
      &search->probes[hue], tile_index_node(search->index, tier, node), open->bounds);
  const Tier *row = &search->index->tiers[tier];
  for (int lane = row->lane_count - node * LANES; lane < LANES; lane++)
    open->bounds[lane] = INFINITY;
}

/* In a loop of their own, the look-ups overlap their cache misses. */
static void take_penalties(const Search *search, Candidates *list, int from) {
  const Penalties *penalties = search->penalties;
  const int *photos = search->index->photos;
  for (int i = from; i < list->count; i++)
    list->items[i].penalty = mosaic_penalty(penalties, photos[list->items[i].slot]);
}

/* Opens every box below the horizon, and makes a candidate of every tile below it. */
static void widen(Search *search) {
  float horizon = (float)search->horizon * 1.00001f;
  Candidates *found = &search->bounded[LEVEL_COARSE];
  int old_count = found->count;
  for (int i = 0; i < search->node_count; i++) {
    if (search->lowest_bounds[i] > horizon)
      continue;
    OpenNode *open = &search->nodes[i];
    int tier = open->tier, first = open->node * LANES, hue = open->hue;
    unsigned lanes = search->kernels->take_lanes(open->bounds, horizon, &search->lowest_bounds[i]);
    make_room(found, LANES);
    for (unsigned coming = tier == 1 ? lanes : 0; coming; coming &= coming - 1)
      prefetch(tile_index_node(search->index, 0, first + __builtin_ctz(coming)),
               tile_index_node_length(search->index, 0));
    for (; lanes; lanes &= lanes - 1) {
      int child = first + __builtin_ctz(lanes);
      if (tier > 0)
        open_node(search, tier - 1, child, hue);
      else
        found->items[found->count++] = (Candidate){.slot = child, .hue = hue};
    }
  }
  take_penalties(search, found, old_count);
}

/* Moves the candidates that are within `limit` from one list to the end of another, and returns how many. */
static int move_within(Candidates *from, gint64 limit, Candidates *to) {
  enum { BLOCK = 64 };
  Candidate *items = from->items, *first = make_room(to, from->count), *moved = first;
  int count = from->count;
  /* Testing a block at a time spares a branch for each. From the back, the last one can fill each hole. */
  for (int end = count; end > 0; end -= BLOCK) {
    guint64 within = 0;
    for (int i = MAX(end - BLOCK, 0); i < end; i++)
      within = 2 * within + (total_of(&items[i]) <= limit);
    for (; within; within &= within - 1) {
      Candidate *hole = &items[end - 1 - __builtin_ctzll(within)];
      *moved++ = *hole;
      *hole = items[--count];
    }
  }
  from->count = count;
  to->count += (int)(moved - first);
  return (int)(moved - first);
}

static void tighten(Search *search, Level level) {
  Candidates *list = &search->bounded[level];
  int moved = move_within(&search->bounded[level - 1], search->horizon, list);
  int samples_a_run = search->job->distance == MOSAIC_DISTANCE_EUCLIDEAN ? 4 : 1;
  search->effort += (gint64)moved * runs_of(level) * samples_a_run;
  search->kernels->tighten(search->probes, level, search->index->summaries[level], list->items + list->count - moved,
                           moved);
}

/* `rest` holds the bound from each sixteenth of the row on. */
static gint64 bound_from(const Search *search, const Probe *probe, const float *rest, int part) {
  return (gint64)MAX(mosaic_bound_after_rounding(rest[part * MIDDLE_RUNS / search->parts], probe->total_weight), 0);
}

/* Goes on scoring a candidate, until its parts so far and the bounds of the rest show that it loses. */
static void score(Search *search, Candidate candidate) {
  const MosaicJob *job = search->job;
  const Probe *probe = &search->probes[candidate.hue];
  int tile = search->index->tiles[candidate.slot], samples = job->tiles.samples, length = samples / search->parts;
  const gint16 *look = mosaic_rows_at(&job->looks, search->cell * job->hues + candidate.hue);
  float rest[MIDDLE_RUNS] = {0};
  if (search->parts > 1) {
    search->kernels->bound_parts(probe, search->finest,
                                 tile_index_summary(search->index, search->finest, candidate.slot), rest);
    for (int run = MIDDLE_RUNS - 2; run >= 0; run--)
      rest[run] += rest[run + 1];
  }

  gint64 limit = cost_to_beat(search) - candidate.penalty;
  gint64 cost = candidate.parts_scored ? candidate.bound - bound_from(search, probe, rest, candidate.parts_scored) : 0;
  for (int part = candidate.parts_scored; part < search->parts; part++) {
    candidate.bound = cost + bound_from(search, probe, rest, part);
    if (candidate.bound > limit) {
      candidate.parts_scored = part;
      append(&search->bounded[search->finest], candidate);
      return;
    }
    cost += search->kernels->cost(look, mosaic_rows_at(&job->tiles, tile), mosaic_job_stencil(job, search->cell),
                                  samples, part * length, (part + 1) * length);
    search->samples_scored += length;
    search->effort += length;
  }
  note_score(search, tile, cost, candidate.penalty);
}

/* The most promising go first, since each may lower the cost to beat. Sorting the rest would gain little. */
static void score_within_horizon(Search *search) {
  enum { PICKED_FIRST = 4 };
  Candidates *batch = &search->batch, *waiting = &search->bounded[search->finest];
  batch->count = 0;
  move_within(waiting, search->horizon, batch);
  for (int i = 0; i < batch->count; i++) {
    int least = i;
    for (int other = i + 1; i < PICKED_FIRST && other < batch->count; other++)
      least = total_of(&batch->items[other]) < total_of(&batch->items[least]) ? other : least;
    Candidate candidate = batch->items[least];
    batch->items[least] = batch->items[i];
    if (total_of(&candidate) <= cost_to_beat(search))
      score(search, candidate);
    else
      append(waiting, candidate);
  }
}

/* The lowest bound of anything that has not been scored. */
static gint64 lowest_bound(const Search *search) {
  float of_nodes = (float)NO_LIMIT;
  for (int i = 0; i < search->node_count; i++)
    of_nodes = MIN(of_nodes, search->lowest_bounds[i]);
  gint64 lowest = (gint64)of_nodes;
  for (Level level = LEVEL_COARSE; level <= search->finest; level++)
    for (int i = 0; i < search->bounded[level].count; i++)
      lowest = MIN(lowest, total_of(&search->bounded[level].items[i]));
  return lowest;
}

static void search_in_rounds(Search *search) {
  for (;;) {
    widen(search);
    for (Level level = LEVEL_MIDDLE; level <= search->finest; level++)
      tighten(search, level);
    score_within_horizon(search);

    gint64 limit = cost_to_beat(search);
    if (limit <= search->horizon)
      return;
    /* Small steps waste rounds; a large one would look closely at tiles that a better find rules out. */
    gint64 from = limit == NO_LIMIT ? MAX(search->horizon, lowest_bound(search)) : search->horizon;
    search->horizon = MIN(limit, from + from / 3 + MOSAIC_UNIT);
  }
}

static void score_every_tile(Search *search) {
  const MosaicJob *job = search->job;
  for (int tile = 0; tile < job->tiles.count; tile++) {
    gint64 penalty = mosaic_penalty(search->penalties, tile / job->variants);
    if (penalty == MOSAIC_FORBIDDEN)
      continue;
    note_score(search, tile, mosaic_kernels_job_cost(search->kernels, job, search->cell, tile), penalty);
    search->samples_scored += (guint64)job->tiles.samples * job->hues;
  }
}

static void offer_scored_again(Search *search) {
  for (int i = 0; i < search->scored.count; i++) {
    Candidate scored = search->scored.items[i];
    gint64 penalty = mosaic_penalty(search->penalties, scored.slot / search->job->variants);
    offer(search, (MosaicChoice){scored.bound + penalty, scored.slot});
  }
}

/* It goes by the last cell, unless that had only a borrowed index, which says nothing of the next. */
static gboolean is_worth_pruning(Search *search) {
  enum { REST = 47 };
  const MosaicJob *job = search->job;
  gboolean had_own_index = search->index && search->index->weighing.weights == mosaic_job_stencil(job, search->cell);
  if (had_own_index && search->effort > (gint64)job->tiles.count * job->tiles.samples * job->hues * 9 / 10)
    search->resting_cells = REST;
  else if (search->resting_cells > 0)
    search->resting_cells--;
  search->effort = 0;
  return search->pruning && search->resting_cells == 0;
}

void mosaic_search_start(Search *search, int cell) {
  gboolean prunes = is_worth_pruning(search);
  search->cell = cell;
  search->has_run = FALSE;
  search->node_count = search->scored.count = 0;
  for (Level level = LEVEL_COARSE; level < LEVEL_COUNT; level++)
    search->bounded[level].count = 0;
  search->index = NULL;
  if (!prunes)
    return;
  search->index = mosaic_pruning_probe(search->pruning, cell, search->probes);
  for (int hue = 0; hue < search->job->hues; hue++)
    open_node(search, search->index->tier_count - 1, 0, hue);
  /* A guess from the last cell: most neighbours cost much the same. */
  search->horizon = search->horizon < NO_LIMIT ? search->horizon / 5 * 3 : 0;
}

const MosaicChoice *mosaic_search_run(Search *search, const Penalties *penalties, gint64 margin) {
  search->penalties = penalties;
  search->margin = MIN(margin, NO_LIMIT);
  for (int place = 0; place < search->length; place++)
    search->best[place] = MOSAIC_NO_CHOICE;
  if (search->has_run) {
    offer_scored_again(search);
    if (!search->index || cost_to_beat(search) <= search->horizon)
      return search->best;
    for (Level level = LEVEL_COARSE; level <= search->finest; level++)
      take_penalties(search, &search->bounded[level], 0);
  }
  if (search->index)
    search_in_rounds(search);
  else
    score_every_tile(search);
  search->has_run = TRUE;
  search->horizon = MIN(search->horizon, cost_to_beat(search));
  return search->best;
}
