/* The paths that only the GPU's search has: batches, shortlists, pieces and slices. It runs on a real GPU and on a
 * simulated one. */
#include "gpu-jobs.h"

#include "cuda/cuda.h"
#include "layout/shape.h"

static const MosaicRules repeats = {.repeat_range = 20, .repeat_addition = 300 * MOSAIC_UNIT};

static MosaicBackend *open_gpu(MosaicCudaOptions options) {
  g_autoptr(GError) error = NULL;
  MosaicBackend *gpu = mosaic_cuda_backend_new_with(0, options, &error);
  assert_no_error(error);
  watch_begin(0, 0);
  return gpu;
}

/* Returns the launches that it took. */
static int assert_decided(const MosaicJob *job, const MosaicRules *rules, MosaicCudaOptions options) {
  g_autoptr(MosaicBackend) gpu = open_gpu(options);
  g_autofree MosaicChoice *found = test_decide(gpu, job, rules, 0), *due = reference_choices(job, rules);
  assert_same_choices(gpu, found, due, job->cell_count + 1);
  return watched().launches;
}

static int assert_scored(const MosaicJob *job, int count, MosaicCudaOptions options) {
  g_autoptr(MosaicBackend) gpu = open_gpu(options), reference = mosaic_reference_backend_new();
  g_autofree MosaicChoice *found = test_score(gpu, job, count), *due = test_score(reference, job, count);
  assert_same_choices(gpu, found, due, count + 1);
  return watched().launches;
}

static void short_medium_and_long_rows(void **state) {
  need_gpu();
  const int cells[] = {1, 9, 16, 33, 100};
  for (MosaicMetric metric = MOSAIC_METRIC_CIE76; metric <= MOSAIC_METRIC_CIEDE2000; metric++)
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
      g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(metric, cells[i], 2000 / (10 + cells[i])), 5 * cells[i] / 2, cells[i]);
      assert_decided(jobs->steps, &repeats, (MosaicCudaOptions){0});
      assert_scored(jobs->steps, 21, (MosaicCudaOptions){0});
    }
}

static void pruning_spares_most_samples(void **state) {
  need_gpu();
  for (MosaicMetric metric = MOSAIC_METRIC_CIE76; metric <= MOSAIC_METRIC_CIEDE2000; metric++) {
    g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(metric, 16, 300), 64, 32);
    g_autoptr(MosaicBackend) gpu = open_gpu((MosaicCudaOptions){0});
    g_autoptr(MosaicBackend) brute = open_gpu((MosaicCudaOptions){.is_brute_force = TRUE});
    g_autofree MosaicChoice *found = test_decide(gpu, jobs->steps, &repeats, 0);
    g_autofree MosaicChoice *due = test_decide(brute, jobs->steps, &repeats, 0);
    assert_same_choices(gpu, found, due, 8);
    assert_int_equal(brute->samples_scored, 8 * 300 * 256);
    assert_in_range(gpu->samples_scored, 8 * 256, brute->samples_scored / 3);
  }
}

static void every_rule_across_batches(void **state) {
  need_gpu();
  enum { PHOTOS = 150, CELLS = 30 * 20 };
  JobRecipe recipe = gpu_recipe(MOSAIC_METRIC_EYE, 8, PHOTOS);
  recipe.variants = 2;
  g_autoptr(Jobs) jobs = gpu_jobs(recipe, 30 * 8, 20 * 8);
  int groups[PHOTOS], uses_left[PHOTOS], pins[CELLS];
  for (int photo = 0; photo < PHOTOS; photo++) {
    groups[photo] = photo % 5 == 1 ? photo - 1 : photo;
    uses_left[photo] = photo % 8;
  }
  for (int cell = 0; cell < CELLS; cell++)
    pins[cell] = cell % 23 == 0 ? cell % (2 * PHOTOS) : MOSAIC_NO_TILE;
  assert_decided(jobs->steps, &(MosaicRules){100000, 40 * MOSAIC_UNIT, 2, groups, uses_left, pins},
                 (MosaicCudaOptions){0});
}

static void a_flat_picture_outruns_the_shortlists(void **state) {
  need_gpu();
  g_autoptr(MosaicPicture) flat = test_picture_flat(40, 18, 90, 120, 200);
  JobRecipe recipe = gpu_recipe(MOSAIC_METRIC_CIE76, 2, 400);
  recipe.picture = flat;
  g_autoptr(Jobs) jobs = gpu_jobs(recipe, 1, 1);
  int at_once = assert_decided(jobs->steps, &(MosaicRules){0}, (MosaicCudaOptions){0});
  MosaicRules heavy = {.repeat_range = 20, .repeat_addition = 100000 * MOSAIC_UNIT};
  assert_true(assert_decided(jobs->steps, &heavy, (MosaicCudaOptions){0}) > at_once + 1);
}

static void masks_steps_and_schemes(void **state) {
  need_gpu();
  g_autoptr(MosaicShape) shape = mosaic_shape_open("triangle", NULL);
  JobRecipe recipe = gpu_recipe(MOSAIC_METRIC_CIEDE2000, 16, 30);
  recipe.grid = (MosaicGridOptions){.shape = shape, .cell_size = 16, .size_steps = 1, .split_bits = 4.5};
  recipe.sampling.scheme = MOSAIC_SCHEME_TRIADIC;
  g_autoptr(Jobs) jobs = gpu_jobs(recipe, 53, 41);
  for (int step = 0; step < jobs->count; step++) {
    assert_decided(&jobs->steps[step], &repeats, (MosaicCudaOptions){0});
    assert_scored(&jobs->steps[step], 40, (MosaicCudaOptions){0});
  }
}

static void a_library_that_does_not_fit_goes_in_pieces(void **state) {
  need_gpu();
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 32, 101), 5 * 32, 2 * 32);
  gsize library = (gsize)101 * 3 * 1024 * sizeof(gint16);
  int whole = assert_decided(jobs->steps, &repeats, (MosaicCudaOptions){0});
  for (gsize memory = library; memory > library / 8; memory /= 2) {
    assert_true(assert_decided(jobs->steps, &repeats, (MosaicCudaOptions){.memory = memory}) > 2 * whole);
    assert_true(assert_scored(jobs->steps, 120, (MosaicCudaOptions){.memory = memory}) > 1);
  }
}

static void too_little_memory_is_refused_before_any_launch(void **state) {
  need_gpu();
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 100, 2), 100, 100);
  g_autoptr(MosaicBackend) gpu = open_gpu((MosaicCudaOptions){.memory = 100000});
  g_autoptr(GError) error = NULL;
  MosaicChoice choice;
  assert_false(mosaic_backend_decide(gpu, jobs->steps, &repeats, &(MosaicDecisions){.choices = &choice}, NULL, &error));
  assert_error(error, MOSAIC_ERROR_DEVICE, "a lower --detail");
  g_clear_error(&error);
  assert_false(mosaic_backend_score(gpu, jobs->steps, &(MosaicPair){0}, 1, &choice, NULL, &error));
  assert_error(error, MOSAIC_ERROR_DEVICE, "a lower --detail");
  assert_int_equal(watched().launches, 0);
}

static void more_than_5000_launches_in_a_row(void **state) {
  need_gpu();
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 4, 80), 8 * 4, 8 * 4);
  MosaicCudaOptions hurried = {.launch_instructions = 1, .is_brute_force = TRUE};
  assert_true(assert_decided(jobs->steps, &repeats, hurried) > 5000);
}

static void pairs_with_variants_in_several_launches(void **state) {
  need_gpu();
  JobRecipe recipe = gpu_recipe(MOSAIC_METRIC_CIE76, 4, 100);
  recipe.variants = 3;
  g_autoptr(Jobs) jobs = gpu_jobs(recipe, 12, 8);
  assert_true(assert_scored(jobs->steps, 500, (MosaicCudaOptions){.launch_instructions = 1e6}) > 2);
}

static void cancel_at_once(int count, gpointer cancellable) {
  g_cancellable_cancel(cancellable);
}

static void a_cancelled_job_leaves_the_gpu_usable(void **state) {
  need_gpu();
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 16, 10), 8 * 16, 4 * 16);
  g_autoptr(MosaicBackend) gpu = open_gpu((MosaicCudaOptions){.memory = 100000});
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  MosaicChoice choices[32] = {0};
  assert_false(mosaic_backend_decide(gpu, jobs->steps, &repeats,
                                     &(MosaicDecisions){choices, cancel_at_once, cancellable},
                                     &(MosaicTask){.cancellable = cancellable}, &error));
  assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
  assert_true(choices[0].cost > 0 && choices[31].cost == 0);
  g_autofree MosaicChoice *found = test_decide(gpu, jobs->steps, &repeats, 0);
  g_autofree MosaicChoice *due = reference_choices(jobs->steps, &repeats);
  assert_same_choices(gpu, found, due, 32);
}

enum { HANDED_PAIRS = 2 };
static const MosaicPair handed_pairs[HANDED_PAIRS] = {{0, 5}, {3, 1}};

static gpointer score_handed_pairs(gpointer data) {
  MosaicScorer *scorer = data;
  g_autofree MosaicChoice *choices = g_new(MosaicChoice, HANDED_PAIRS);
  return scorer->score(scorer, 0, handed_pairs, HANDED_PAIRS, choices, NULL) ? g_steal_pointer(&choices) : NULL;
}

static void a_scorer_serves_a_thread_that_did_not_open_it(void **state) {
  need_gpu();
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 4, 6), 8, 8);
  g_autoptr(MosaicBackend) gpu = open_gpu((MosaicCudaOptions){0}), reference = mosaic_reference_backend_new();
  g_autoptr(MosaicScorer) scorer =
      gpu->table->open_scorer(gpu, &(MosaicScoring){.jobs = jobs->steps, .job_count = 1}, NULL);
  g_autofree MosaicChoice *found = g_thread_join(g_thread_new("scorer", score_handed_pairs, scorer));
  MosaicChoice due[HANDED_PAIRS];
  assert_true(mosaic_backend_score(reference, jobs->steps, handed_pairs, HANDED_PAIRS, due, NULL, NULL));
  assert_non_null(found);
  assert_same_choices(gpu, found, due, HANDED_PAIRS);
}

/* An argument is a pattern of the cases to leave out. */
int main(int argc, char **argv) {
  cmocka_set_skip_filter(argv[1]);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(short_medium_and_long_rows),
      cmocka_unit_test(pruning_spares_most_samples),
      cmocka_unit_test(every_rule_across_batches),
      cmocka_unit_test(a_flat_picture_outruns_the_shortlists),
      cmocka_unit_test(masks_steps_and_schemes),
      cmocka_unit_test(a_library_that_does_not_fit_goes_in_pieces),
      cmocka_unit_test(too_little_memory_is_refused_before_any_launch),
      cmocka_unit_test(more_than_5000_launches_in_a_row),
      cmocka_unit_test(pairs_with_variants_in_several_launches),
      cmocka_unit_test(a_cancelled_job_leaves_the_gpu_usable),
      cmocka_unit_test(a_scorer_serves_a_thread_that_did_not_open_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
