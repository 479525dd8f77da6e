/* The guarantees: refused before matching with the right advice, or else kept. */
#include "support/support.h"

#include "puzzle.h"
#include "support/backends.h"

static int roll(Puzzle *puzzle, int lowest, int highest) {
  return g_rand_int_range(puzzle->random, lowest, highest + 1);
}

static gboolean one_in(Puzzle *puzzle, int odds) {
  return roll(puzzle, 1, odds) == 1;
}

static void add_pins(Puzzle *puzzle, int most) {
  MosaicVariety *variety = &puzzle->request.variety;
  MosaicPin *pins = puzzle_allocate(puzzle, most, sizeof *pins);
  for (int cell = 0; cell < puzzle->cell_count && variety->pin_count < most; cell++)
    if (roll(puzzle, 1, puzzle->cell_count) <= most) {
      int variant = roll(puzzle, -1, puzzle->jobs->variants - 1);
      pins[variety->pin_count++] = (MosaicPin){cell, roll(puzzle, 0, variety->photos - 1),
                                               .variant = variant < 0 ? -1 : puzzle->request.variant_numbers[variant]};
    }
  variety->pins = pins;
  variety->pins_may_be_near = one_in(puzzle, 2);
}

/* Its limits are close to what the photos allow. */
static Puzzle *random_puzzle(guint32 seed, int most_photos, int longest_side) {
  Puzzle *puzzle = puzzle_new(seed, 1 + (int)(seed % most_photos), 1 + (int)(seed / 7 % PUZZLE_VARIANTS));
  for (int steps = one_in(puzzle, 2) ? 1 : roll(puzzle, 2, PUZZLE_STEPS); steps > 0; steps--)
    puzzle_add_step(puzzle, roll(puzzle, 1, longest_side), roll(puzzle, 1, longest_side), one_in(puzzle, 2) ? 1 : 0.6);
  MosaicVariety *variety = &puzzle->request.variety;
  int photos = variety->photos;
  variety->min_distance = roll(puzzle, MAX((int)sqrt(photos) - 2, 0), (int)sqrt(photos));
  variety->max_uses = one_in(puzzle, 2) ? 0 : puzzle->cell_count / photos + roll(puzzle, 1, 2);
  variety->use_all = one_in(puzzle, 2);
  variety->repeat_range = one_in(puzzle, 4) ? 100000 : roll(puzzle, 0, 6);
  variety->repeat_addition = one_in(puzzle, 2) ? 0 : (gint64)roll(puzzle, 1, 500) * MOSAIC_UNIT;
  int *groups = puzzle_allocate(puzzle, photos, sizeof *groups);
  gboolean *excluded = puzzle_allocate(puzzle, photos, sizeof *excluded);
  for (int photo = 0; photo < photos; photo++) {
    groups[photo] = photo > 0 && one_in(puzzle, 5) ? groups[roll(puzzle, 0, photo - 1)] : photo;
    excluded[photo] = one_in(puzzle, 10);
  }
  variety->groups = one_in(puzzle, 3) ? groups : NULL;
  variety->excluded = one_in(puzzle, 3) ? excluded : NULL;
  if (one_in(puzzle, 3))
    add_pins(puzzle, longest_side / 2 + 1);
  return puzzle;
}

static void assert_same_everywhere(const Puzzle *puzzle, const MosaicPlan *due) {
  g_autoptr(MosaicBackend) reference = mosaic_reference_backend_new();
  for (guint i = 0; i <= test_backends()->len; i++) {
    MosaicBackend *backend = i < test_backends()->len ? test_backends()->pdata[i] : reference;
    g_autoptr(MosaicPlan) plan = mosaic_match(backend, &puzzle->request, &(MosaicTask){.threads = 1 + i % 3}, NULL);
    assert_non_null(plan);
    assert_memory_equal(plan->placements, due->placements, due->count * sizeof *due->placements);
  }
}

static void what_passes_the_check_is_kept_on_every_backend(void **state) {
  int solved = 0;
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr(Puzzle) puzzle = random_puzzle(seed, 40, 14);
    if (!puzzle_check(puzzle, NULL))
      continue;
    g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
    if (solved++ % 8 == 0)
      assert_same_everywhere(puzzle, plan);
  }
  assert_in_range(solved, 100, 280);
}

static gboolean can_be_completed(const Puzzle *puzzle, int *photos, int count) {
  if (!puzzle_allows(puzzle, photos, count))
    return FALSE;
  if (count == puzzle->cell_count)
    return TRUE;
  for (photos[count] = 0; photos[count] < puzzle->request.variety.photos; photos[count]++)
    if (can_be_completed(puzzle, photos, count + 1))
      return TRUE;
  return FALSE;
}

static void the_check_agrees_with_trying_everything(void **state) {
  enum { MOST_CELLS = 8 };
  int answers[2] = {0};
  for (guint32 seed = 0; seed < 6000; seed++) {
    g_autoptr(Puzzle) puzzle = random_puzzle(seed, 5, 4);
    if (puzzle->cell_count == 0 || puzzle->cell_count > MOST_CELLS)
      continue;
    /* That is only for a default distance, which is relaxed and never refused. */
    puzzle->request.variety.pins_may_be_near = FALSE;
    int photos[MOST_CELLS];
    gboolean is_possible = can_be_completed(puzzle, photos, 0);
    if (puzzle_check(puzzle, NULL) != is_possible)
      fail_msg("Seed %u is %s.", seed, is_possible ? "possible" : "impossible");
    answers[is_possible]++;
  }
  assert_true(answers[FALSE] > 100 && answers[TRUE] > 100);
}

static void where_the_rule_does_not_stick_the_plan_is_the_rules(void **state) {
  g_autoptr(MosaicBackend) reference = mosaic_reference_backend_new();
  int stuck = 0, finished = 0;
  for (guint32 seed = 0; seed < 120; seed++) {
    g_autoptr(Puzzle) puzzle = puzzle_new(seed, 9 + (int)seed % 8, 1);
    puzzle_add_step(puzzle, 9, 8, 0.9);
    int limit = puzzle->request.variety.max_uses = 8 + (int)seed % 5, uses_left[16];
    puzzle->request.variety.min_distance = 2;
    puzzle->request.variety.caps_in_order = TRUE;
    if (!puzzle_check(puzzle, NULL))
      continue;
    for (guint photo = 0; photo < G_N_ELEMENTS(uses_left); photo++)
      uses_left[photo] = limit;
    MosaicChoice choices[9 * 8];
    assert_true(mosaic_backend_decide(reference, puzzle->jobs,
                                      &(MosaicRules){.min_distance = 2, .uses_left = uses_left},
                                      &(MosaicDecisions){.choices = choices}, NULL, NULL));
    g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
    gboolean has_holes = FALSE;
    for (int cell = 0; cell < plan->count; cell++)
      has_holes |= choices[cell].tile == MOSAIC_NO_TILE;
    for (int cell = 0; cell < plan->count && !has_holes; cell++)
      assert_int_equal(plan->placements[cell].photo, choices[cell].tile);
    stuck += has_holes;
    finished += !has_holes;
  }
  assert_true(stuck > 10 && finished > 10);
}

static void assert_refused(const Puzzle *puzzle, MosaicError code, const char *part_of_message) {
  g_autoptr(GError) error = NULL;
  assert_false(puzzle_check(puzzle, &error));
  assert_error(error, code, part_of_message);
  g_clear_error(&error);
  assert_null(mosaic_match(test_backends()->pdata[0], &puzzle->request, NULL, &error));
  assert_error(error, code, part_of_message);
}

static void ten_photos_cannot_fill_a_hundred_cells_once_each(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(10, 10, 10);
  puzzle->request.variety.max_uses = 1;
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "needs at least 100 photos");
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "raise --max-uses to 10");
  puzzle->request.variety.max_uses = 10;
  mosaic_plan_unref(puzzle_solve(puzzle));
}

static void sixteen_photos_fill_sixteen_cells_once_each(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(16, 4, 4);
  puzzle->request.variety.max_uses = 1;
  puzzle->request.variety.min_distance = G_MAXINT;
  mosaic_plan_unref(puzzle_solve(puzzle));
  puzzle->request.variety.use_all = TRUE;
  mosaic_plan_unref(puzzle_solve(puzzle));
}

static void three_photos_cannot_keep_a_distance_of_five(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(3, 10, 10);
  puzzle->request.variety.min_distance = 5;
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "needs at least 36 different photos");
}

static void the_number_of_photos_asked_for_is_enough(void **state) {
  for (int distance = 1; distance <= 5; distance++)
    for (int extra = -1; extra <= 3; extra++) {
      g_autoptr(Puzzle) puzzle = puzzle_of_grid((distance + 1) * (distance + 1) + extra, 23, 17);
      puzzle->request.variety.min_distance = distance;
      if (extra < 0)
        assert_false(puzzle_check(puzzle, NULL));
      else
        mosaic_plan_unref(puzzle_solve(puzzle));
    }
}

static void limits_that_fail_only_together_are_refused(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(4, 3, 3);
  puzzle->request.variety.min_distance = 1;
  puzzle->request.variety.use_all = TRUE; /* but the middle cell's photo can be used only once */
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "only 4 different photos. It takes about 5");
  g_autoptr(Puzzle) larger = puzzle_of_grid(5, 3, 3);
  larger->request.variety.min_distance = 1;
  larger->request.variety.use_all = TRUE;
  mosaic_plan_unref(puzzle_solve(larger));
}

static void a_cancelled_check_gives_no_verdict(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(40, 20, 20);
  puzzle->request.variety.min_distance = 5;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_autoptr(GError) error = NULL;
  assert_false(mosaic_variety_check(&puzzle->request.variety, puzzle->jobs, 1,
                                    &(MosaicTask){.cancellable = cancellable}, &error));
  assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

static void use_all_needs_a_cell_for_each_photo(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(17, 4, 4);
  puzzle->request.variety.use_all = TRUE;
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "each of the 17 photos, but the grid has 16");
  puzzle->request.variety.excluded = (const gboolean[17]){[3] = TRUE};
  mosaic_plan_unref(puzzle_solve(puzzle));
}

static void contradictory_pins_are_refused(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(30, 6, 6);
  MosaicVariety *variety = &puzzle->request.variety;
  MosaicPin pins[] = {{14, 7, -1, {0, 0, 0}}, {14, 8, -1, {0, 0, 0}}};
  *variety = (MosaicVariety){.min_distance = 1, .photos = 30, .pin_count = 2, .pins = pins};
  assert_refused(puzzle, MOSAIC_ERROR_USAGE, "Two photos are pinned at 0,0");
  pins[1] = (MosaicPin){15, 7, -1, {0, 1, 0}};
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "The pins at 0,0 and 1,0");
  variety->pins_may_be_near = TRUE;
  mosaic_plan_unref(puzzle_solve(puzzle));
  variety->excluded = (const gboolean[30]){[7] = TRUE};
  assert_refused(puzzle, MOSAIC_ERROR_USAGE, "also excluded");
}

static int comfortable_distance(const Puzzle *puzzle) {
  return mosaic_variety_comfortable_distance(&puzzle->request.variety, puzzle->jobs, puzzle->request.job_count, NULL);
}

static void a_default_distance_relaxes_to_what_the_library_allows(void **state) {
  static const int cases[][2] = {{1, 0}, {7, 0}, {8, 1}, {44, 1}, {50, 2}, {179, 4}, {180, 5}, {400, 5}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Puzzle) puzzle = puzzle_of_grid(cases[i][0], 20, 20);
    puzzle->request.variety.min_distance = 5;
    assert_int_equal(comfortable_distance(puzzle), cases[i][1]);
  }
}

static void a_default_distance_relaxes_for_a_burst_of_near_duplicates(void **state) {
  enum { PHOTOS = 400, BURST = 40 };
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(PHOTOS, 20, 20);
  int groups[PHOTOS];
  for (int photo = 0; photo < PHOTOS; photo++)
    groups[photo] = photo < BURST ? 0 : photo;
  MosaicVariety *variety = &puzzle->request.variety;
  *variety = (MosaicVariety){.min_distance = 5, .use_all = TRUE, .photos = PHOTOS, .groups = groups};
  assert_refused(puzzle, MOSAIC_ERROR_LIMIT, "near-duplicates");
  variety->min_distance = comfortable_distance(puzzle);
  assert_in_range(variety->min_distance, 1, 2);
  mosaic_plan_unref(puzzle_solve(puzzle));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_passes_the_check_is_kept_on_every_backend),
      cmocka_unit_test(the_check_agrees_with_trying_everything),
      cmocka_unit_test(where_the_rule_does_not_stick_the_plan_is_the_rules),
      cmocka_unit_test(ten_photos_cannot_fill_a_hundred_cells_once_each),
      cmocka_unit_test(sixteen_photos_fill_sixteen_cells_once_each),
      cmocka_unit_test(three_photos_cannot_keep_a_distance_of_five),
      cmocka_unit_test(the_number_of_photos_asked_for_is_enough),
      cmocka_unit_test(limits_that_fail_only_together_are_refused),
      cmocka_unit_test(a_cancelled_check_gives_no_verdict),
      cmocka_unit_test(use_all_needs_a_cell_for_each_photo),
      cmocka_unit_test(contradictory_pins_are_refused),
      cmocka_unit_test(a_default_distance_relaxes_to_what_the_library_allows),
      cmocka_unit_test(a_default_distance_relaxes_for_a_burst_of_near_duplicates),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
