/* Every backend gives the reference's plan and costs, on jobs chosen to make them differ. */
#include "support/support.h"

#include "layout/shape.h"
#include "library/decode.h"
#include "support/backends.h"
#include "support/colours.h"
#include "support/jobs.h"

static const MosaicRules no_rules = {0};
static const MosaicRules classic_repeats = {.repeat_range = 20, .repeat_addition = 300 * MOSAIC_UNIT};

static MosaicPicture *smooth_tile(int tile, gconstpointer data) {
  return test_picture_smooth(1000 + tile, 24, 24);
}

static MosaicPicture *noise_tile(int tile, gconstpointer data) {
  return test_picture_noise(1000 + tile, 12, 12);
}

static JobRecipe recipe_for(const MosaicPicture *picture, int cell, MosaicMetric metric, int photos) {
  return (JobRecipe){picture, {.cell_size = cell}, {.metric = metric, .detail = 100}, photos, 1, smooth_tile, NULL};
}

static Jobs *make(const JobRecipe *recipe) {
  g_autoptr(GError) error = NULL;
  Jobs *jobs = jobs_new(recipe, &error);
  assert_no_error(error);
  return jobs;
}

static MosaicChoice *decide_alike(const JobRecipe *recipe, const MosaicRules *rules) {
  g_autoptr(Jobs) jobs = make(recipe);
  return assert_decided_alike(jobs->steps, rules, 0);
}

static int count_distinct(const MosaicChoice *choices, int count) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (int i = 0; i < count; i++)
    g_hash_table_add(seen, GINT_TO_POINTER(choices[i].tile));
  return (int)g_hash_table_size(seen);
}

static MosaicPicture *load_real(const char *relative) {
  g_autofree char *path = test_data_path(relative);
  g_autoptr(GError) error = NULL;
  MosaicPicture *picture = mosaic_picture_load(path, NULL, &error);
  assert_no_error(error);
  return picture;
}

static MosaicPicture *real_poster(int width) {
  g_autoptr(MosaicPicture) poster = load_real("photos/targets/poster.jpg");
  MosaicPicture *small = mosaic_picture_new(width, width * 2 / 3, 3);
  mosaic_picture_average(poster, (MosaicArea){0, 0, poster->width, poster->height}, small);
  return small;
}

static void use_real_tiles(JobRecipe *recipe) {
  static GPtrArray *tiles;
  tiles = tiles ? tiles : g_ptr_array_new();
  while ((int)tiles->len < recipe->photos) {
    g_autofree char *name = g_strdup_printf("photos/tiles/%04u.jpg", tiles->len);
    g_ptr_array_add(tiles, load_real(name));
  }
  recipe->make_tile = tile_from_array;
  recipe->data = tiles;
}

static void repeats_do_not_drift_on_real_photos(void **state) {
  g_autoptr(MosaicPicture) picture = real_poster(768);
  JobRecipe recipe = recipe_for(picture, 16, MOSAIC_METRIC_CIE76, 315);
  recipe.sampling.detail = 50;
  use_real_tiles(&recipe);
  g_free(decide_alike(&recipe, &classic_repeats));
}

static void repeats_do_not_drift_on_generated_photos(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(1, 720, 400);
  JobRecipe recipe = recipe_for(picture, 16, MOSAIC_METRIC_CIE76, 315);
  recipe.sampling.detail = 50;
  g_free(decide_alike(&recipe, &classic_repeats));
}

static void a_huge_penalty_gives_each_cell_its_own_photo(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(2, 60, 40);
  JobRecipe recipe = recipe_for(picture, 10, MOSAIC_METRIC_CIE76, 315);
  g_autofree MosaicChoice *choices =
      decide_alike(&recipe, &(MosaicRules){.repeat_range = 6, .repeat_addition = 100000 * MOSAIC_UNIT});
  assert_int_equal(count_distinct(choices, 24), 24);
}

static void try_every_metric_and_detail(JobRecipe recipe) {
  const int details[] = {100, 50, 1};
  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_EYE; metric++)
    for (gsize i = 0; i < G_N_ELEMENTS(details); i++) {
      recipe.sampling = (MosaicSampling){.metric = metric, .detail = details[i]};
      g_autoptr(Jobs) jobs = make(&recipe);
      g_free(assert_decided_alike(jobs->steps, &no_rules, 0));
      g_free(assert_decided_alike(jobs->steps, &classic_repeats, 0));
    }
}

static void every_metric_and_detail_on_random_pictures(void **state) {
  g_autoptr(MosaicPicture) smooth = test_picture_smooth(3, 150, 100);
  g_autoptr(MosaicPicture) noise = test_picture_noise(4, 70, 50);
  try_every_metric_and_detail(recipe_for(smooth, 16, 0, 70));
  JobRecipe recipe = recipe_for(noise, 12, 0, 40);
  recipe.make_tile = noise_tile;
  try_every_metric_and_detail(recipe);
}

static void every_metric_and_detail_on_real_pictures(void **state) {
  g_autoptr(MosaicPicture) picture = real_poster(300);
  JobRecipe recipe = recipe_for(picture, 32, 0, 60);
  use_real_tiles(&recipe);
  try_every_metric_and_detail(recipe);
}

static gboolean one_in(GRand *random, int chances) {
  return g_rand_int_range(random, 0, chances) == 0;
}

static int *random_numbers(GRand *random, int count, int end) {
  int *numbers = g_new(int, count + 1);
  for (int i = 0; i < count; i++)
    numbers[i] = g_rand_int_range(random, 0, end);
  return numbers;
}

static void try_random_rules(GRand *random, const MosaicJob *job) {
  g_autofree int *groups = random_numbers(random, job->photos, job->photos);
  g_autofree int *uses_left = random_numbers(random, job->photos, 4);
  g_autofree int *pins = random_numbers(random, job->cell_count, job->tiles.count);
  for (int cell = 0; cell < job->cell_count; cell++)
    pins[cell] = one_in(random, 8) ? pins[cell] : MOSAIC_NO_TILE;
  MosaicRules rules = {0};
  rules.repeat_range = one_in(random, 8) ? 100000 : g_rand_int_range(random, 0, 6);
  rules.repeat_addition = (gint64)1 << g_rand_int_range(random, 0, 30);
  rules.min_distance = one_in(random, 2) ? g_rand_int_range(random, 1, 4) : 0;
  rules.groups = one_in(random, 3) ? groups : NULL;
  rules.uses_left = one_in(random, 3) ? uses_left : NULL;
  rules.pins = one_in(random, 3) ? pins : NULL;
  g_free(assert_decided_alike(job, &rules, g_rand_int_range(random, 1, 14)));
}

static void a_hundred_random_jobs(void **state) {
  for (guint32 seed = 0; seed < 100; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int cell = g_rand_int_range(random, 2, 21), width = g_rand_int_range(random, 1, 8 * cell);
    g_autoptr(MosaicPicture) picture = (one_in(random, 5) ? test_picture_noise : test_picture_smooth)(
        seed, width, g_rand_int_range(random, 1, 7 * cell));
    JobRecipe recipe = recipe_for(picture, cell, seed % 4, g_rand_int_range(random, 1, cell < 8 ? 300 : 50));
    recipe.sampling.detail = one_in(random, 2) ? 100 : g_rand_int_range(random, 1, 101);
    recipe.sampling.scheme = one_in(random, 4) ? g_rand_int_range(random, 1, MOSAIC_SCHEME_ANALOGOUS + 1) : 0;
    recipe.sampling.correction.colour_adjust = one_in(random, 4) ? g_rand_double(random) : 0;
    recipe.sampling.correction.relight = one_in(random, 3) ? g_rand_double(random) : 0;
    recipe.variants = one_in(random, 3) ? g_rand_int_range(random, 2, 5) : 1;
    recipe.make_tile = one_in(random, 5) ? noise_tile : smooth_tile;
    g_autoptr(Jobs) jobs = make(&recipe);
    try_random_rules(random, jobs->steps);
    assert_scored_alike(jobs->steps, g_rand_int_range(random, 1, 200));
  }
}

static MosaicRows rows_of(const MosaicColour *colours, int count, int samples) {
  MosaicRows rows = {count, samples, g_new(gint16, (gsize)count * 3 * samples)};
  for (int row = 0; row < count; row++)
    for (int i = 0; i < samples; i++, colours++) {
      gint16 *sample = mosaic_rows_at(&rows, row) + i;
      sample[0] = (gint16)colours->l;
      sample[samples] = (gint16)colours->a;
      sample[2 * samples] = (gint16)colours->b;
    }
  return rows;
}

/* The tiles of a job are much alike, so a bound that is even a little too high prunes the winner. */
static void pruning_keeps_the_winner_among_awkward_colours(void **state) {
  enum { TILES = 40, CELLS = 4 };
  const MosaicJobCell cells[CELLS] = {{{0, 0, 1, 1}, 0}, {{1, 0, 1, 1}, 0}, {{2, 0, 1, 1}, 1}, {{3, 0, 1, 1}, 2}};
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int samples = seed % 5 ? 16 : 256;
    g_autofree MosaicColour *looks = g_new(MosaicColour, TILES * samples);
    g_autofree MosaicColour *tiles = g_new(MosaicColour, TILES * samples);
    test_awkward_runs(random, TILES * samples, looks, tiles);
    /* A mask, a cell cut off by the picture's edge, and uneven weights. */
    g_autofree guint8 *stencils = g_new(guint8, 3 * samples);
    for (int i = 0; i < samples; i++) {
      stencils[i] = i == 0 || !one_in(random, 4);
      stencils[samples + i] = stencils[i] && i < samples * 5 / 8;
      stencils[2 * samples + i] = g_rand_int_range(random, i == 0, MOSAIC_MAX_WEIGHT + 1);
    }
    MosaicJob job = {.distance = seed % 4 ? MOSAIC_DISTANCE_CIEDE2000 : MOSAIC_DISTANCE_EUCLIDEAN,
                     .photos = TILES,
                     .variants = 1,
                     .tiles = rows_of(tiles, TILES, samples),
                     .cell_count = CELLS,
                     .cells = cells,
                     .hues = 1,
                     .looks = rows_of(looks, CELLS, samples),
                     .stencil_count = 3,
                     .stencils = stencils};
    g_free(assert_decided_alike(&job, &(MosaicRules){.repeat_range = 2, .repeat_addition = 3}, 1));
    assert_scored_alike(&job, TILES);
    g_free(job.tiles.values);
    g_free(job.looks.values);
  }
}

static void shapes_steps_schemes_and_repeats(void **state) {
  const char *const shapes[] = {"square",  "brick",  "hexagon", "circle", "triangle",
                                "diamond", "puzzle", "scale",   "star"};
  g_autoptr(MosaicPicture) picture = test_picture_smooth(11, 61, 43);
  int turn = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autoptr(MosaicShape) shape = mosaic_shape_open(shapes[i], NULL);
    assert_non_null(shape);
    for (int steps = 0; steps <= 2; steps++)
      for (MosaicScheme scheme = MOSAIC_SCHEME_NONE; scheme <= MOSAIC_SCHEME_ANALOGOUS; scheme++, turn++) {
        JobRecipe recipe = recipe_for(picture, 19, (turn + turn / 12) % 4, 9);
        recipe.grid = (MosaicGridOptions){.shape = shape, .cell_size = 19, .size_steps = steps, .split_bits = 4};
        recipe.sampling.scheme = scheme;
        g_autoptr(Jobs) jobs = make(&recipe);
        assert_true(jobs->steps[steps].cell_count > 0);
        for (int step = 0; step <= steps; step++) {
          g_free(assert_decided_alike(&jobs->steps[step], &no_rules, 1));
          g_free(assert_decided_alike(&jobs->steps[step], &classic_repeats, 0));
        }
      }
  }
}

static void runs_and_thread_counts_agree(void **state) {
  const int threads[] = {1, 2, 7, 7};
  g_autoptr(MosaicPicture) picture = test_picture_smooth(5, 240, 120);
  JobRecipe recipe = recipe_for(picture, 6, MOSAIC_METRIC_CIE76, 100);
  g_autoptr(Jobs) jobs = make(&recipe);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    g_free(assert_decided_alike(jobs->steps, &(MosaicRules){.repeat_range = 5, .repeat_addition = 30 * MOSAIC_UNIT},
                                threads[i]));
}

static MosaicPicture *nearly_equal_tile(int tile, gconstpointer data) {
  const guint8 levels[] = {99, 101, 101, 100, 100, 99};
  return test_picture_flat(4, 4, 40, 90, levels[tile % G_N_ELEMENTS(levels)]);
}

static void ties_go_to_the_lowest_photo_and_variant(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(64, 48, 40, 90, 100);
  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_EYE; metric++) {
    JobRecipe recipe = recipe_for(picture, 16, metric, 30);
    recipe.variants = 3;
    recipe.make_tile = nearly_equal_tile;
    g_autofree MosaicChoice *choices = decide_alike(&recipe, &no_rules);
    for (int cell = 0; cell < 12; cell++) {
      assert_int_equal(choices[cell].tile, 3);
      assert_int_equal(choices[cell].cost, 0);
    }
    g_autofree MosaicChoice *spread = decide_alike(&recipe, &classic_repeats);
    for (int cell = 0; cell < 12; cell++)
      assert_int_equal(spread[cell].tile, 3 + 6 * cell);
  }
}

static void one_photo_pays_for_its_whole_window(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(50, 30, 40, 90, 99);
  JobRecipe recipe = recipe_for(picture, 10, MOSAIC_METRIC_CIEDE2000, 1);
  recipe.make_tile = nearly_equal_tile;
  g_autofree MosaicChoice *choices = decide_alike(&recipe, &(MosaicRules){.repeat_range = 1, .repeat_addition = 1});
  const int uses[15] = {0, 1, 1, 1, 1, 2, 4, 4, 4, 3, 2, 4, 4, 4, 3};
  for (int cell = 0; cell < 15; cell++)
    assert_int_equal(choices[cell].cost, uses[cell]);
}

static void a_picture_smaller_than_a_cell(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(6, 5, 3);
  try_every_metric_and_detail(recipe_for(picture, 32, 0, 20));
}

static void sizes_that_are_no_multiple_of_anything(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(7, 1001, 997);
  JobRecipe recipe = recipe_for(picture, 33, MOSAIC_METRIC_CIE76, 19);
  g_free(decide_alike(&recipe, &classic_repeats));
  recipe = recipe_for(picture, 33, MOSAIC_METRIC_CIEDE2000, 3);
  g_free(decide_alike(&recipe, &classic_repeats));
}

static MosaicPicture *bright_tile(int tile, gconstpointer data) {
  return test_picture_flat(1, 1, 255, 255, 255 - tile);
}

static void sums_past_32_bits(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(1200, 600, 0, 0, 0);
  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_CIEDE2000; metric++) {
    JobRecipe recipe = recipe_for(picture, 600, metric, 3);
    recipe.make_tile = bright_tile;
    g_autofree MosaicChoice *choices = decide_alike(&recipe, &classic_repeats);
    assert_true(choices[1].cost > G_MAXUINT32);
  }
}

static void more_than_5000_cells_in_a_row(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(8, 180, 120);
  JobRecipe recipe = recipe_for(picture, 2, MOSAIC_METRIC_CIE76, 40);
  g_free(decide_alike(&recipe, &(MosaicRules){.repeat_range = 3, .repeat_addition = 5 * MOSAIC_UNIT}));
}

static void assert_refused(const MosaicJob *job, const char *cause) {
  MosaicChoice choices[4];
  for (guint i = 0; i < test_backends()->len; i++) {
    g_autoptr(GError) error = NULL;
    assert_false(mosaic_backend_decide(test_backends()->pdata[i], job, &no_rules,
                                       &(MosaicDecisions){.choices = choices}, NULL, &error));
    assert_error(error, MOSAIC_ERROR_INPUT, cause);
  }
}

static void mismatched_lengths_are_an_error(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(9, 16, 16);
  JobRecipe recipe = recipe_for(picture, 8, MOSAIC_METRIC_CIE76, 5);
  g_autoptr(Jobs) jobs = make(&recipe);
  MosaicJob wrong[3] = {jobs->steps[0], jobs->steps[0], jobs->steps[0]};
  wrong[0].tiles.samples -= MOSAIC_SAMPLE_MULTIPLE;
  assert_refused(&wrong[0], "differ in length");
  wrong[1].photos++;
  assert_refused(&wrong[1], "number of tiles");
  wrong[2].looks.count--;
  assert_refused(&wrong[2], "number of looks");
}

static void cancelling_stops_every_backend(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(10, 64, 64);
  JobRecipe recipe = recipe_for(picture, 8, MOSAIC_METRIC_CIE76, 5);
  g_autoptr(Jobs) jobs = make(&recipe);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  MosaicChoice choices[64];
  for (guint i = 0; i < test_backends()->len; i++) {
    g_autoptr(GError) error = NULL;
    assert_false(mosaic_backend_decide(test_backends()->pdata[i], jobs->steps, &no_rules,
                                       &(MosaicDecisions){.choices = choices},
                                       &(MosaicTask){.cancellable = cancellable}, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(repeats_do_not_drift_on_real_photos),
      cmocka_unit_test(repeats_do_not_drift_on_generated_photos),
      cmocka_unit_test(a_huge_penalty_gives_each_cell_its_own_photo),
      cmocka_unit_test(every_metric_and_detail_on_random_pictures),
      cmocka_unit_test(every_metric_and_detail_on_real_pictures),
      cmocka_unit_test(a_hundred_random_jobs),
      cmocka_unit_test(pruning_keeps_the_winner_among_awkward_colours),
      cmocka_unit_test(shapes_steps_schemes_and_repeats),
      cmocka_unit_test(runs_and_thread_counts_agree),
      cmocka_unit_test(ties_go_to_the_lowest_photo_and_variant),
      cmocka_unit_test(one_photo_pays_for_its_whole_window),
      cmocka_unit_test(a_picture_smaller_than_a_cell),
      cmocka_unit_test(sizes_that_are_no_multiple_of_anything),
      cmocka_unit_test(sums_past_32_bits),
      cmocka_unit_test(more_than_5000_cells_in_a_row),
      cmocka_unit_test(mismatched_lengths_are_an_error),
      cmocka_unit_test(cancelling_stops_every_backend),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
