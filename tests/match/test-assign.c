/* Global placement: how good its plans are, and how it keeps its caller informed. */
#include "support/support.h"

#include "cpu/cpu.h"
#include "puzzle.h"
#include "support/jobs.h"
#include "support/optimum.h"

static void assert_near_the_optimum(gint64 total, gint64 optimum) {
  assert_in_range(total, optimum, optimum + optimum / 200);
}

static Puzzle *use_all_puzzle(int photos, int columns, int rows) {
  Puzzle *puzzle = puzzle_of_grid(photos, columns, rows);
  puzzle->request.variety.use_all = TRUE;
  return puzzle;
}

static gint64 lowest_total(const Puzzle *puzzle, int *photos, int count) {
  if (count == puzzle->cell_count)
    return puzzle_allows(puzzle, photos, count) ? 0 : MOSAIC_FORBIDDEN;
  gint64 lowest = MOSAIC_FORBIDDEN;
  for (photos[count] = 0; photos[count] < puzzle->jobs->photos; photos[count]++) {
    gint64 total = mosaic_job_cost(puzzle->jobs, count, photos[count]) + lowest_total(puzzle, photos, count + 1);
    lowest = MIN(lowest, total);
  }
  return lowest;
}

static void the_exact_solver_agrees_with_trying_everything(void **state) {
  for (int count = 2; count <= 6; count++) {
    g_autoptr(Puzzle) puzzle = use_all_puzzle(count, 3, 2);
    int photos[6];
    assert_int_equal(optimum_total(puzzle->jobs, 6 / count, (5 + count) / count), lowest_total(puzzle, photos, 0));
  }
}

static MosaicPicture *smooth_tile(int tile, gconstpointer data) {
  return test_picture_smooth(tile + 2, 8, 8);
}

static void a_thousand_photos_come_near_the_optimum(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(1, 320, 200);
  JobRecipe recipe = {picture, {.cell_size = 8}, {.metric = MOSAIC_METRIC_CIE76, .detail = 100}, 1000, 2, smooth_tile,
                      NULL};
  g_autoptr(Jobs) jobs = jobs_new(&recipe, NULL);
  assert_int_equal(jobs->steps->cell_count, 1000);
  g_autoptr(Puzzle) puzzle = puzzle_new(1, 1000, 2);
  puzzle->jobs[puzzle->request.job_count++] = *jobs->steps;
  puzzle->cell_count = 1000;
  puzzle->request.variety.use_all = TRUE;
  puzzle->request.variety.min_distance = 5;
  g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
  assert_near_the_optimum(plan_total(plan), optimum_total(puzzle->jobs, 1, 1));
}

static void every_kind_of_quota_comes_near_the_optimum(void **state) {
  static const struct {
    int photos, max_uses, least, most;
  } cases[] = {{1, 0, 300, 300}, {7, 0, 42, 43}, {100, 0, 3, 3}, {200, 0, 1, 2}, {200, 2, 1, 2}, {100, 9, 1, 9}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Puzzle) puzzle = use_all_puzzle(cases[i].photos, 20, 15);
    puzzle->request.variety.max_uses = cases[i].max_uses;
    g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
    assert_near_the_optimum(plan_total(plan), optimum_total(puzzle->jobs, cases[i].least, cases[i].most));
  }
}

static void a_board_of_one_cell_a_photo_comes_near_the_optimum(void **state) {
  g_autoptr(Puzzle) puzzle = use_all_puzzle(1300, 50, 26);
  g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
  assert_near_the_optimum(plan_total(plan), optimum_total(puzzle->jobs, 1, 1));
}

static void a_flat_background_comes_near_the_optimum(void **state) {
  g_autoptr(Puzzle) puzzle = use_all_puzzle(500, 25, 20);
  const MosaicRows *looks = &puzzle->jobs->looks;
  for (int cell = 1; cell < 350; cell++)
    memcpy(mosaic_rows_at(looks, cell), looks->values, sizeof(gint16) * 3 * looks->samples);
  g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
  assert_near_the_optimum(plan_total(plan), optimum_total(puzzle->jobs, 1, 1));
}

static void a_cap_favours_no_half_of_a_mirrored_picture(void **state) {
  enum { SIDE = 20, CELLS = SIDE * SIDE };
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(CELLS, SIDE, SIDE);
  const MosaicRows *looks = &puzzle->jobs->looks;
  for (int cell = 0; cell < CELLS / 2; cell++)
    memcpy(mosaic_rows_at(looks, CELLS - 1 - cell), mosaic_rows_at(looks, cell), sizeof(gint16) * 3 * looks->samples);
  puzzle->request.variety.max_uses = 1;
  g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
  gint64 halves[2] = {0};
  for (int cell = 0; cell < CELLS; cell++)
    halves[cell >= CELLS / 2] += plan->placements[cell].cost;
  assert_in_range(halves[1], halves[0] * 9 / 10, halves[0] * 11 / 10);
  assert_near_the_optimum(plan_total(plan), optimum_total(puzzle->jobs, 0, 1));
}

static void a_wide_distance_is_kept_by_any_library_that_is_large_enough(void **state) {
  for (int photos = 500; photos <= 750; photos += 50) {
    g_autoptr(Puzzle) puzzle = use_all_puzzle(photos, 95, 63);
    puzzle->request.variety.min_distance = 20;
    assert_true(puzzle_check(puzzle, NULL));
  }
}

static void a_repeat_penalty_spreads_the_uses(void **state) {
  g_autoptr(Puzzle) puzzle = use_all_puzzle(100, 20, 20);
  puzzle->request.variety.repeat_range = 3;
  puzzle->request.variety.repeat_addition = (gint64)10000 * MOSAIC_UNIT;
  g_autoptr(MosaicPlan) plan = puzzle_solve(puzzle);
  for (int cell = 0; cell < plan->count; cell++)
    assert_true(plan->placements[cell].cost < puzzle->request.variety.repeat_addition);
}

typedef struct {
  GPtrArray *previews;
  GCancellable *cancellable;
  int reports, reports_before_cancelling;
} Watcher;

static void keep_preview(MosaicPlan *plan, gpointer data) {
  g_ptr_array_add(((Watcher *)data)->previews, mosaic_plan_ref(plan));
}

/* Slow enough that a preview is due after each report. */
static void dawdle(const char *stage, gint64 done, gint64 total, gpointer data) {
  Watcher *watcher = data;
  assert_in_range(done, 0, total);
  if (watcher->reports++ == watcher->reports_before_cancelling)
    g_cancellable_cancel(watcher->cancellable);
  if (watcher->reports < 5)
    g_usleep(G_USEC_PER_SEC / 15);
}

static MosaicPlan *watch(Puzzle *puzzle, Watcher *watcher, GError **error) {
  g_autoptr(MosaicBackend) backend = mosaic_cpu_backend_new(mosaic_cpu_best_set());
  puzzle->request.preview = keep_preview;
  puzzle->request.data = watcher;
  MosaicTask task = {.threads = 1, .cancellable = watcher->cancellable, .progress = dawdle, .data = watcher};
  return mosaic_match(backend, &puzzle->request, &task, error);
}

static void previews_of_the_rule_fill_in(void **state) {
  g_autoptr(Puzzle) puzzle = puzzle_of_grid(100, 20, 20);
  g_autoptr(GPtrArray) previews = g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_plan_unref);
  g_autoptr(MosaicPlan) plan = watch(puzzle, &(Watcher){previews, .reports_before_cancelling = -1}, NULL);
  assert_true(previews->len >= 2);
  const MosaicPlan *first = previews->pdata[0];
  assert_int_equal(first->placements[0].photo, plan->placements[0].photo);
  assert_int_equal(first->placements[plan->count - 1].photo, MOSAIC_NO_PHOTO);
}

static void previews_of_an_assignment_are_nearly_full(void **state) {
  g_autoptr(Puzzle) puzzle = use_all_puzzle(100, 20, 20);
  g_autoptr(GPtrArray) previews = g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_plan_unref);
  g_autoptr(MosaicPlan) plan = watch(puzzle, &(Watcher){previews, .reports_before_cancelling = -1}, NULL);
  assert_true(previews->len >= 2);
  const MosaicPlan *first = previews->pdata[0];
  int filled = 0;
  for (int cell = 0; cell < first->count; cell++)
    filled += first->placements[cell].photo != MOSAIC_NO_PHOTO;
  assert_true(filled > plan->count * 3 / 4);
}

static void cancelling_stops_it_before_another_report(void **state) {
  for (int i = 0; i < 6; i++) {
    g_autoptr(Puzzle) puzzle = puzzle_of_grid(100, 20, 20);
    puzzle->request.variety.use_all = i % 2;
    g_autoptr(GPtrArray) previews = g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_plan_unref);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Watcher watcher = {previews, cancellable, 0, i / 2};
    assert_null(watch(puzzle, &watcher, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    assert_int_equal(watcher.reports, i / 2 + 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_exact_solver_agrees_with_trying_everything),
      cmocka_unit_test(a_thousand_photos_come_near_the_optimum),
      cmocka_unit_test(every_kind_of_quota_comes_near_the_optimum),
      cmocka_unit_test(a_board_of_one_cell_a_photo_comes_near_the_optimum),
      cmocka_unit_test(a_flat_background_comes_near_the_optimum),
      cmocka_unit_test(a_cap_favours_no_half_of_a_mirrored_picture),
      cmocka_unit_test(a_wide_distance_is_kept_by_any_library_that_is_large_enough),
      cmocka_unit_test(a_repeat_penalty_spreads_the_uses),
      cmocka_unit_test(previews_of_the_rule_fill_in),
      cmocka_unit_test(previews_of_an_assignment_are_nearly_full),
      cmocka_unit_test(cancelling_stops_it_before_another_report),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
