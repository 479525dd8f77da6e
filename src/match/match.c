#include "match/match.h"

#include "match/arrangement.h"
#include "match/assign.h"
#include "match/neighbours.h"
#include "match/variety.h"
#include "mosaic/i18n.h"

enum { PREVIEW_INTERVAL = G_USEC_PER_SEC / 20 };

typedef struct {
  const MosaicMatchRequest *request;
  const MosaicBoard *board;
  MosaicChoice *choices; /* by cell of the board */
  guint8 *own_light;
  int job_index;
  gint64 previewed_at;
} Matching;

static MosaicPlan *plan_of(const Matching *matching, int decided) {
  MosaicPlan *plan = mosaic_plan_new(matching->board->cell_count);
  for (int cell = 0; cell < decided; cell++) {
    MosaicChoice choice = matching->choices[cell];
    int variants = matching->request->jobs[mosaic_board_class_of(matching->board, cell)].variants;
    if (choice.tile != MOSAIC_NO_TILE)
      plan->placements[cell] = (MosaicPlacement){.photo = choice.tile / variants,
                                                 .variant = matching->request->variant_numbers[choice.tile % variants],
                                                 .cost = choice.cost,
                                                 .own_light = matching->own_light[cell]};
  }
  return plan;
}

static void preview(Matching *matching, int decided) {
  if (!matching->request->preview || g_get_monotonic_time() - matching->previewed_at < PREVIEW_INTERVAL)
    return;
  g_autoptr(MosaicPlan) plan = plan_of(matching, decided);
  matching->request->preview(plan, matching->request->data);
  matching->previewed_at = g_get_monotonic_time();
}

static void preview_decided(int count, gpointer data) {
  Matching *matching = data;
  preview(matching, matching->board->classes[matching->job_index].first + count);
}

static void preview_draft(gpointer data) {
  Matching *matching = data;
  preview(matching, matching->board->cell_count);
}

static int pinned_tile(const MosaicMatchRequest *request, const MosaicJob *job, int cell, MosaicPin pin) {
  MosaicChoice best = MOSAIC_NO_CHOICE;
  for (int variant = 0; variant < job->variants; variant++) {
    int tile = pin.photo * job->variants + variant;
    if (request->variant_numbers[variant] == pin.variant)
      return tile;
    MosaicChoice choice = {mosaic_job_cost(job, cell, tile), tile};
    if (mosaic_choice_beats(choice, best))
      best = choice;
  }
  return best.tile;
}

/* By cell of the board: its pinned tile or MOSAIC_NO_TILE. NULL if there are no pins. */
static int *pinned_tiles(const MosaicMatchRequest *request, const MosaicBoard *board) {
  if (request->variety.pin_count == 0)
    return NULL;
  int *tiles = g_new(int, board->cell_count);
  for (int cell = 0; cell < board->cell_count; cell++)
    tiles[cell] = MOSAIC_NO_TILE;
  for (int i = 0; i < request->variety.pin_count; i++) {
    MosaicPin pin = request->variety.pins[i];
    if (pin.cell >= board->cell_count)
      continue;
    int job_index = mosaic_board_class_of(board, pin.cell);
    tiles[pin.cell] = pinned_tile(request, &request->jobs[job_index], pin.cell - board->classes[job_index].first, pin);
  }
  return tiles;
}

/* By photo, or NULL if any photo may fill any number of cells. */
static int *initial_uses_left(const MosaicBoard *board) {
  if (board->most == board->place_count && board->photo_count == board->variety.photos)
    return NULL;
  int *uses_left = g_new(int, board->variety.photos);
  for (int photo = 0; photo < board->variety.photos; photo++)
    uses_left[photo] = mosaic_board_room(board, photo);
  return uses_left;
}

static gboolean decide_classes(Matching *matching, MosaicBackend *backend, const int *pins, MosaicTask *task,
                               GError **error) {
  const MosaicBoard *board = matching->board;
  const MosaicVariety *variety = &board->variety;
  g_autofree int *uses_left = initial_uses_left(board);
  mosaic_task_begin(task, _("Matching"), board->cell_count);
  for (matching->job_index = 0; matching->job_index < board->class_count; matching->job_index++) {
    const MosaicJob *job = &matching->request->jobs[matching->job_index];
    int first = board->classes[matching->job_index].first;
    MosaicRules rules = {
        variety->repeat_range,     variety->repeat_addition, variety->min_distance, variety->groups, uses_left,
        pins ? pins + first : NULL};
    MosaicDecisions decisions = {matching->choices + first, matching->request->preview ? preview_decided : NULL,
                                 matching};
    if (!mosaic_backend_decide(backend, job, &rules, &decisions, task, error))
      return FALSE;
    for (int cell = first; uses_left && cell < first + job->cell_count; cell++)
      if (board->pinned[cell] == MOSAIC_NO_PHOTO && matching->choices[cell].tile != MOSAIC_NO_TILE)
        uses_left[matching->choices[cell].tile / job->variants]--;
  }
  return TRUE;
}

/* The rule looks no further than its own class. */
static void drop_near_across_classes(Matching *matching) {
  const MosaicBoard *board = matching->board;
  g_autoptr(MosaicNeighbours) neighbours = mosaic_neighbours_new(board, FALSE);
  for (int cell = 0; cell < board->cell_count; cell++) {
    MosaicChoice *choice = &matching->choices[cell];
    int photo = choice->tile / matching->request->jobs->variants;
    if (choice->tile == MOSAIC_NO_TILE || board->pinned[cell] != MOSAIC_NO_PHOTO)
      continue;
    if (mosaic_neighbours_holding(neighbours, cell, photo).near > 0)
      *choice = MOSAIC_NO_CHOICE;
    else
      mosaic_neighbours_put(neighbours, cell, photo);
  }
}

static gboolean has_holes(const Matching *matching) {
  for (int cell = 0; cell < matching->board->cell_count; cell++)
    if (matching->choices[cell].tile == MOSAIC_NO_TILE)
      return TRUE;
  return FALSE;
}

/* The rule's photos with their holes filled, or NULL. */
static int *mended_arrangement(const Matching *matching, MosaicTask *task) {
  g_autoptr(MosaicPlan) plan = plan_of(matching, matching->board->cell_count);
  g_autofree int *arrangement = g_new(int, plan->count);
  for (int cell = 0; cell < plan->count; cell++)
    arrangement[cell] = plan->placements[cell].photo;
  return mosaic_arrangement_complete(matching->board, arrangement, task) ? g_steal_pointer(&arrangement) : NULL;
}

static gboolean choose(Matching *matching, MosaicBackend *backend, MosaicTask *task, GError **error) {
  const MosaicBoard *board = matching->board;
  g_autofree int *fallback = NULL;
  if (!mosaic_board_check(board, &fallback, task, error))
    return FALSE;
  g_autofree int *pins = pinned_tiles(matching->request, board);
  g_autofree int *mended = NULL;
  if (mosaic_board_follows_rule(board)) {
    if (!decide_classes(matching, backend, pins, task, error))
      return FALSE;
    if (mosaic_board_spaces_across_classes(board))
      drop_near_across_classes(matching);
    if (!has_holes(matching))
      return TRUE;
    mended = mended_arrangement(matching, task);
  }
  MosaicAssignment assignment = {.board = board,
                                 .jobs = matching->request->jobs,
                                 .weights = matching->request->weights,
                                 .arrangement = mended ? mended : fallback,
                                 .pins = pins,
                                 .choices = matching->choices,
                                 .own_light = matching->own_light,
                                 .drafted = matching->request->preview ? preview_draft : NULL,
                                 .data = matching};
  return mosaic_assign(backend, &assignment, task, error);
}

MosaicPlan *mosaic_match(MosaicBackend *backend, const MosaicMatchRequest *request, MosaicTask *task, GError **error) {
  for (int job_index = 0; job_index < request->job_count; job_index++)
    if (!mosaic_job_check(&request->jobs[job_index], error))
      return NULL;
  g_autoptr(MosaicBoard) board = mosaic_board_new(&request->variety, request->jobs, request->job_count, error);
  if (!board)
    return NULL;
  g_autofree MosaicChoice *choices = g_new0(MosaicChoice, board->cell_count);
  g_autofree guint8 *own_light = g_new0(guint8, board->cell_count);
  Matching matching = {request, board, choices, own_light, .previewed_at = g_get_monotonic_time()};
  if (!choose(&matching, backend, task, error))
    return NULL;
  return plan_of(&matching, board->cell_count);
}
