#include "support/support.h"

#include "cpu/cpu.h"
#include "puzzle.h"

enum { SAMPLES = MOSAIC_SAMPLE_MULTIPLE };

static const int variant_numbers[PUZZLE_VARIANTS] = {0, 5, 9};

gpointer puzzle_allocate(Puzzle *puzzle, gsize count, gsize size) {
  gpointer memory = g_malloc0_n(count + 1, size);
  g_ptr_array_add(puzzle->memory, memory);
  return memory;
}

/* Each row is one colour with some grain. */
static MosaicRows random_rows(Puzzle *puzzle, int count, int lowest, int highest) {
  MosaicRows rows = {count, SAMPLES, puzzle_allocate(puzzle, (gsize)count * 3 * SAMPLES, sizeof(gint16))};
  for (int plane = 0; plane < 3 * count; plane++)
    for (int i = 0, mean = g_rand_int_range(puzzle->random, lowest, highest); i < SAMPLES; i++)
      rows.values[plane * SAMPLES + i] = (gint16)((mean + g_rand_int_range(puzzle->random, 0, 20)) * MOSAIC_UNIT);
  return rows;
}

Puzzle *puzzle_new(guint32 seed, int photos, int variants) {
  Puzzle *puzzle = g_new0(Puzzle, 1);
  puzzle->random = g_rand_new_with_seed(seed);
  puzzle->memory = g_ptr_array_new_with_free_func(g_free);
  puzzle->request =
      (MosaicMatchRequest){.jobs = puzzle->jobs, .variant_numbers = variant_numbers, .variety = {.photos = photos}};
  for (int step = 0; step < PUZZLE_STEPS; step++)
    puzzle->jobs[step] = (MosaicJob){MOSAIC_DISTANCE_EUCLIDEAN, photos, variants, .hues = 1, .stencil_count = 1};
  return puzzle;
}

void puzzle_free(Puzzle *puzzle) {
  g_rand_free(puzzle->random);
  g_ptr_array_unref(puzzle->memory);
  g_free(puzzle);
}

void puzzle_add_step(Puzzle *puzzle, int columns, int rows, double share) {
  int side = 1 << (PUZZLE_STEPS - 1 - puzzle->request.job_count);
  MosaicJob *job = &puzzle->jobs[puzzle->request.job_count++];
  MosaicJobCell *cells = puzzle_allocate(puzzle, (gsize)columns * rows, sizeof *cells);
  for (int i = 0; i < columns * rows; i++)
    if (g_rand_double(puzzle->random) < share)
      cells[job->cell_count++] = (MosaicJobCell){{(i % columns - 2) * side, (i / columns - 2) * side, side, side}, 0};
  job->cells = cells;
  job->stencils = memset(puzzle_allocate(puzzle, SAMPLES, 1), 1, SAMPLES);
  /* The cells' colours are narrower than the photos', so the cells compete. */
  job->tiles = random_rows(puzzle, job->photos * job->variants, 0, 100);
  job->looks = random_rows(puzzle, job->cell_count, 50, 90);
  puzzle->cell_count += job->cell_count;
}

Puzzle *puzzle_of_grid(int photos, int columns, int rows) {
  Puzzle *puzzle = puzzle_new(1, photos, 1);
  puzzle_add_step(puzzle, columns, rows, 1);
  return puzzle;
}

gboolean puzzle_check(const Puzzle *puzzle, GError **error) {
  return mosaic_variety_check(&puzzle->request.variety, puzzle->jobs, puzzle->request.job_count, NULL, error);
}

static const MosaicPin *pin_at(const MosaicVariety *variety, int cell) {
  for (int i = 0; i < variety->pin_count; i++)
    if (variety->pins[i].cell == cell)
      return &variety->pins[i];
  return NULL;
}

static gboolean are_alike(const MosaicVariety *variety, int photo, int other) {
  return variety->groups ? variety->groups[photo] == variety->groups[other] : photo == other;
}

static MosaicJobCell cell_at(const Puzzle *puzzle, int cell) {
  const MosaicJob *job = puzzle->jobs;
  for (; cell >= job->cell_count; job++)
    cell -= job->cell_count;
  return job->cells[cell];
}

static gboolean keeps_distance(const Puzzle *puzzle, const int *photos, int count) {
  const MosaicVariety *variety = &puzzle->request.variety;
  for (int cell = 0; cell < count; cell++)
    for (int other = 0; other < cell; other++)
      if (are_alike(variety, photos[cell], photos[other]) &&
          mosaic_cells_within(cell_at(puzzle, cell), cell_at(puzzle, other), variety->min_distance) &&
          !(variety->pins_may_be_near && pin_at(variety, cell) && pin_at(variety, other)))
        return FALSE;
  return TRUE;
}

gboolean puzzle_allows(const Puzzle *puzzle, const int *photos, int count) {
  const MosaicVariety *variety = &puzzle->request.variety;
  g_autofree int *uses = g_new0(int, variety->photos);
  for (int cell = 0; cell < count; cell++) {
    const MosaicPin *pin = pin_at(variety, cell);
    if (photos[cell] < 0 || (pin && pin->photo != photos[cell]) ||
        (variety->excluded && variety->excluded[photos[cell]]))
      return FALSE;
    uses[photos[cell]]++;
  }
  int least = G_MAXINT, most = 0, allowed = 0;
  for (int photo = 0; photo < variety->photos; photo++)
    if (!variety->excluded || !variety->excluded[photo]) {
      least = MIN(least, uses[photo]);
      most = MAX(most, uses[photo]);
      allowed++;
    }
  if (variety->max_uses > 0 && most > variety->max_uses)
    return FALSE;
  gboolean may_be_uneven = (gint64)(variety->max_uses - 1) * allowed >= puzzle->cell_count;
  if (variety->use_all && count == puzzle->cell_count && (least == 0 || (most > least + 1 && !may_be_uneven)))
    return FALSE;
  return keeps_distance(puzzle, photos, count);
}

/* A cell has its pinned variant or else its photo's best, and costs that with the rule's repeat penalty. */
static void assert_costed(const MosaicVariety *variety, const MosaicJob *job, int first, const MosaicPlan *plan) {
  const MosaicPlacement *placements = plan->placements + first;
  for (int cell = 0; cell < job->cell_count; cell++) {
    const MosaicPin *pin = pin_at(variety, first + cell);
    MosaicPlacement due = {.cost = G_MAXINT64};
    for (int variant = 0; variant < job->variants; variant++) {
      gint64 cost = mosaic_job_cost(job, cell, placements[cell].photo * job->variants + variant);
      if (pin && pin->variant >= 0 ? pin->variant == variant_numbers[variant] : cost < due.cost)
        due = (MosaicPlacement){.variant = variant_numbers[variant], .cost = cost};
    }
    for (int other = 0; other < cell; other++)
      if (are_alike(variety, placements[cell].photo, placements[other].photo) &&
          mosaic_cells_within(job->cells[cell], job->cells[other], variety->repeat_range))
        due.cost += variety->repeat_addition;
    assert_int_equal(placements[cell].variant, due.variant);
    assert_int_equal(placements[cell].cost, due.cost);
  }
}

MosaicPlan *puzzle_solve(const Puzzle *puzzle) {
  g_autoptr(MosaicBackend) backend = mosaic_cpu_backend_new(mosaic_cpu_best_set());
  g_autoptr(GError) error = NULL;
  MosaicPlan *plan = mosaic_match(backend, &puzzle->request, &(MosaicTask){.threads = 1}, &error);
  assert_no_error(error);
  assert_int_equal(plan->count, puzzle->cell_count);
  g_autofree int *photos = g_new0(int, plan->count + 1);
  for (int cell = 0; cell < plan->count; cell++)
    photos[cell] = plan->placements[cell].photo;
  assert_true(puzzle_allows(puzzle, photos, plan->count));
  for (int step = 0, first = 0; step < puzzle->request.job_count; first += puzzle->jobs[step++].cell_count)
    assert_costed(&puzzle->request.variety, &puzzle->jobs[step], first, plan);
  return plan;
}

gint64 plan_total(const MosaicPlan *plan) {
  gint64 total = 0;
  for (int cell = 0; cell < plan->count; cell++)
    total += plan->placements[cell].cost;
  return total;
}
