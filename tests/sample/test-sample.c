/* From pictures to choices: the rule's costs, colour schemes, variants and colour adjustment. */
#include "support/photos.h"

#include "support/backends.h"
#include "support/jobs.h"
#include "support/textbook.h"

#include <math.h>

static const MosaicRules no_rules = {0};

static GPtrArray *pictures_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_picture_unref);
}

static MosaicChoice *choose(const MosaicPicture *picture, int cell, MosaicSampling sampling, const GPtrArray *tiles) {
  JobRecipe recipe = {picture, {.cell_size = cell}, sampling, (int)tiles->len, 1, tile_from_array, tiles};
  g_autoptr(Jobs) jobs = jobs_new(&recipe, NULL);
  assert_non_null(jobs);
  return assert_decided_alike(jobs->steps, &no_rules, 0);
}

static double textbook_distance(MosaicMetric metric, const guint8 *first, const guint8 *second) {
  double levels[2][3] = {{first[0], first[1], first[2]}, {second[0], second[1], second[2]}}, labs[2][3];
  if (metric == MOSAIC_METRIC_RGB)
    return textbook_euclidean(levels[0], levels[1]);
  textbook_lab(levels[0], labs[0]);
  textbook_lab(levels[1], labs[1]);
  return (metric == MOSAIC_METRIC_CIE76 ? textbook_euclidean : textbook_ciede2000)(labs[0], labs[1]);
}

static double textbook_cost(MosaicMetric metric, const MosaicPicture *picture, MosaicRect cell,
                            const MosaicPicture *tile) {
  double cost = 0;
  for (int y = 0; y < cell.height; y++)
    for (int x = 0; x < cell.width; x++)
      cost +=
          textbook_distance(metric, mosaic_picture_at(picture, cell.x + x, cell.y + y), mosaic_picture_at(tile, x, y));
  return cost;
}

static void choices_and_costs_agree_with_double_precision(void **state) {
  enum { SIDE = 10, COLUMNS = 5, ROWS = 4 };
  g_autoptr(MosaicPicture) picture = test_picture_smooth(1, SIDE * COLUMNS - 3, SIDE * ROWS - 6);
  g_autoptr(GPtrArray) tiles = pictures_new();
  for (guint32 seed = 0; seed < 50; seed++)
    g_ptr_array_add(tiles, test_picture_smooth(100 + seed, SIDE, SIDE));

  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_CIEDE2000; metric++) {
    g_autofree MosaicChoice *choices = choose(picture, SIDE, (MosaicSampling){.metric = metric, .detail = 100}, tiles);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
      int x = i % COLUMNS * SIDE, y = i / COLUMNS * SIDE;
      MosaicRect cell = {x, y, MIN(SIDE, picture->width - x), MIN(SIDE, picture->height - y)};
      double tolerance = 0.02 * cell.width * cell.height;
      double chosen = textbook_cost(metric, picture, cell, tiles->pdata[choices[i].tile]);
      assert_true(fabs((double)choices[i].cost / MOSAIC_UNIT - chosen) <= tolerance);
      for (guint tile = 0; tile < tiles->len; tile++)
        assert_true(chosen <= textbook_cost(metric, picture, cell, tiles->pdata[tile]) + tolerance);
    }
  }
}

static MosaicChoice choose_for_red(MosaicSampling sampling, MosaicPicture *first, MosaicPicture *second) {
  g_autoptr(MosaicPicture) red = test_picture_flat(8, 8, 255, 0, 0);
  g_autoptr(GPtrArray) tiles = pictures_new();
  g_ptr_array_add(tiles, first);
  g_ptr_array_add(tiles, second);
  g_autofree MosaicChoice *choices = choose(red, 8, sampling, tiles);
  return choices[0];
}

static MosaicPicture *flat(guint8 red, guint8 green, guint8 blue) {
  return test_picture_flat(8, 8, red, green, blue);
}

static void complementary_takes_the_nearer_of_red_and_cyan(void **state) {
  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_EYE; metric++) {
    MosaicSampling sampling = {.metric = metric, .detail = 100, .scheme = MOSAIC_SCHEME_COMPLEMENTARY};
    assert_int_equal(choose_for_red(sampling, flat(20, 235, 240), flat(255, 0, 0)).tile, 1);
    assert_int_equal(choose_for_red(sampling, flat(0, 255, 0), flat(20, 235, 240)).tile, 1);
  }
}

static void each_scheme_accepts_just_its_own_hues(void **state) {
  /* Red, turned by 30° at a time. */
  static const guint8 wheel[12][3] = {{255, 0, 0}, {255, 128, 0}, {255, 255, 0}, {128, 255, 0},
                                      {0, 255, 0}, {0, 255, 128}, {0, 255, 255}, {0, 128, 255},
                                      {0, 0, 255}, {128, 0, 255}, {255, 0, 255}, {255, 0, 128}};
  static const char *const accepted[] = {
      [MOSAIC_SCHEME_NONE] = "x...........",     [MOSAIC_SCHEME_COMPLEMENTARY] = "x.....x.....",
      [MOSAIC_SCHEME_TRIADIC] = "x...x...x...",  [MOSAIC_SCHEME_COMPOUND] = "x....x.x....",
      [MOSAIC_SCHEME_TETRADIC] = "x..x..x..x..", [MOSAIC_SCHEME_ANALOGOUS] = "xxxx........",
  };
  for (MosaicScheme scheme = MOSAIC_SCHEME_NONE; scheme <= MOSAIC_SCHEME_ANALOGOUS; scheme++)
    for (int turn = 0; turn < 12; turn++) {
      MosaicSampling sampling = {.metric = MOSAIC_METRIC_RGB, .detail = 1, .scheme = scheme};
      MosaicChoice choice =
          choose_for_red(sampling, flat(wheel[turn][0], wheel[turn][1], wheel[turn][2]), flat(99, 99, 99));
      assert_int_equal(choice.cost <= MOSAIC_UNIT, accepted[scheme][turn] == 'x');
    }
}

static MosaicPicture *two_tones(int width, guint8 left, guint8 right) {
  MosaicPicture *picture = test_picture_flat(width, 8, left, left, left);
  for (int y = 0; y < picture->height; y++)
    memset(mosaic_picture_at(picture, width / 2, y), right, (gsize)3 * width / 2);
  return picture;
}

static void colour_adjustment_lets_shape_count_for_more(void **state) {
  g_autoptr(MosaicPicture) picture = two_tones(8, 90, 130);
  g_autoptr(GPtrArray) tiles = pictures_new();
  g_ptr_array_add(tiles, flat(110, 110, 110));
  g_ptr_array_add(tiles, two_tones(8, 140, 180));
  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_EYE; metric++)
    for (int adjusts = 0; adjusts < 2; adjusts++) {
      MosaicSampling sampling = {.metric = metric, .detail = 100, .correction.colour_adjust = 0.9 * adjusts};
      g_autofree MosaicChoice *choices = choose(picture, 8, sampling, tiles);
      assert_int_equal(choices[0].tile, adjusts);
    }
}

static void the_eye_averages_in_linear_light(void **state) {
  g_autoptr(MosaicPicture) stripes = test_picture_flat(16, 16, 0, 0, 0);
  for (int y = 0; y < 16; y += 2)
    memset(mosaic_picture_at(stripes, 0, y), 255, (gsize)3 * 16);
  g_autoptr(GPtrArray) tiles = pictures_new();
  g_ptr_array_add(tiles, flat(128, 128, 128));
  g_ptr_array_add(tiles, flat(188, 188, 188));
  g_autofree MosaicChoice *choices = choose(stripes, 16, (MosaicSampling){.metric = MOSAIC_METRIC_EYE}, tiles);
  assert_int_equal(choices[0].tile, 1);
}

static MosaicGrid *grid_of(const MosaicPicture *picture, int cell) {
  return mosaic_grid_new(picture, &(MosaicGridOptions){.cell_size = cell, .aspect = 1}, NULL, NULL);
}

static void a_mirrored_photo_is_found_and_tiles_are_kept(void **state) {
  const char *folder = test_folder();
  test_write_photo(folder, "a.png", flat(120, 120, 120));
  test_write_photo(folder, "b.png", two_tones(8, 200, 40));
  g_autoptr(MosaicLibrary) library = test_open_library(folder, (MosaicLibraryOptions){0}, NULL);
  g_autoptr(MosaicPicture) picture = two_tones(8, 40, 200);
  g_autoptr(MosaicGrid) grid = grid_of(picture, 8);
  g_autoptr(MosaicGrid) finer = grid_of(picture, 4);

  for (MosaicMetric metric = MOSAIC_METRIC_RGB; metric <= MOSAIC_METRIC_EYE; metric++) {
    MosaicSampling sampling = {.metric = metric, .detail = 100, .variants = MOSAIC_VARIANTS_MIRROR};
    g_autoptr(MosaicTileSamples) tiles = mosaic_tile_samples_new(library, grid, &sampling, NULL, NULL, NULL);
    g_autoptr(MosaicCellSamples) cells = mosaic_cell_samples_new(picture, grid, &sampling, NULL, NULL);
    MosaicJob job = mosaic_samples_job(tiles, cells, 0);
    g_autofree MosaicChoice *choices = assert_decided_alike(&job, &no_rules, 0);
    assert_int_equal(choices[0].tile, 3);
    assert_int_equal(choices[0].cost, 0);

    /* The eye's rows are the same for cells of any size. */
    g_autoptr(MosaicTileSamples) next = mosaic_tile_samples_new(library, finer, &sampling, tiles, NULL, NULL);
    assert_int_equal(next == tiles, metric == MOSAIC_METRIC_EYE);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(choices_and_costs_agree_with_double_precision),
      cmocka_unit_test(complementary_takes_the_nearer_of_red_and_cyan),
      cmocka_unit_test(each_scheme_accepts_just_its_own_hues),
      cmocka_unit_test(colour_adjustment_lets_shape_count_for_more),
      cmocka_unit_test(the_eye_averages_in_linear_light),
      cmocka_unit_test(a_mirrored_photo_is_found_and_tiles_are_kept),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
