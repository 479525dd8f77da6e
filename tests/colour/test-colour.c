/* The colour arithmetic, against published values and against the textbook's formulas in double precision. */
#include "support/support.h"

#include "colour/hue.h"
#include "colour/lab.h"
#include "support/textbook.h"

static MosaicColour colour_of(const double values[3]) {
  return (MosaicColour){(float)values[0], (float)values[1], (float)values[2]};
}

static void assert_near(double found, double due, double tolerance) {
  if (!(fabs(found - due) <= tolerance))
    fail_msg("%.6f is not within %g of %.6f", found, tolerance, due);
}

static void ciede2000_gives_the_published_pairs(void **state) {
  enum { PAIRS = 34, COLUMNS = 7, DIFFERENCE = 6 };
  g_autofree char *path = test_data_path("ciede2000-pairs.tsv"), *text = NULL;
  assert_true(g_file_get_contents(path, &text, NULL, NULL));
  double pairs[PAIRS][COLUMNS];
  char *next = strchr(text, '\n');
  for (int pair = 0; pair < PAIRS; pair++)
    for (int column = 0; column < COLUMNS; column++)
      pairs[pair][column] = g_ascii_strtod(next, &next);

  for (int pair = 0; pair < PAIRS; pair++) {
    const double *row = pairs[pair];
    assert_true(row[DIFFERENCE] > 0);
    double found = mosaic_ciede2000(colour_of(row), colour_of(row + 3)), due = row[DIFFERENCE];
    /* Pairs 10 and 14 have opposite hues, where the formula jumps. The pair after each lies on its other side. */
    if ((pair + 1 == 10 || pair + 1 == 14) && fabs(found - due) > 1e-3)
      due = pairs[pair + 1][DIFFERENCE];
    assert_near(found, due, 1e-4);
    assert_near(mosaic_ciede2000(colour_of(row + 3), colour_of(row)), found, 1e-5);
  }
}

typedef struct {
  guint8 rgb[3];
  double levels[3], lab[3];
} Pixel;

/* Half of them lie near grey, where hues are at their least stable. */
static Pixel random_pixel(GRand *random) {
  Pixel pixel;
  int grey = g_rand_int_range(random, 3, 253);
  gboolean is_dull = g_rand_boolean(random);
  for (int band = 0; band < 3; band++)
    pixel.levels[band] = pixel.rgb[band] =
        is_dull ? grey + g_rand_int_range(random, -3, 4) : g_rand_int_range(random, 0, 256);
  textbook_lab(pixel.levels, pixel.lab);
  return pixel;
}

static void lab_agrees_with_the_textbook(void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 100000; i++) {
    Pixel pixel = random_pixel(random);
    MosaicColour lab = mosaic_lab_from_srgb(pixel.rgb);
    assert_near(textbook_euclidean((double[]){lab.l, lab.a, lab.b}, pixel.lab), 0, 5e-4);
  }
}

static void greys_have_no_colour(void **state) {
  for (int level = 0; level < 256; level++) {
    MosaicColour lab = mosaic_lab_from_srgb((guint8[]){level, level, level});
    assert_true(lab.a == 0 && lab.b == 0);
  }
}

/* Rounds to whole units, in place, and returns the sample. */
static MosaicColour sample_of(double values[3]) {
  double units[3];
  for (int plane = 0; plane < 3; plane++) {
    units[plane] = round(values[plane] * MOSAIC_UNIT);
    values[plane] = units[plane] / MOSAIC_UNIT;
  }
  return colour_of(units);
}

static void assert_cost(MosaicDistance distance, TextbookDistance textbook, double first[3], double second[3]) {
  MosaicColour p = sample_of(first), q = sample_of(second);
  assert_near((double)mosaic_pixel_cost(distance, p, q) / MOSAIC_UNIT, textbook(first, second),
              0.5 / MOSAIC_UNIT + 1e-3);
}

static void each_metric_agrees_with_the_textbook(void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < 200000; i++) {
    Pixel p = random_pixel(random), q = random_pixel(random);
    assert_cost(MOSAIC_DISTANCE_EUCLIDEAN, textbook_euclidean, p.levels, q.levels);
    assert_cost(MOSAIC_DISTANCE_EUCLIDEAN, textbook_euclidean, p.lab, q.lab);
    /* At exactly opposite hues, rounding picks the textbook's branch. */
    gboolean is_opposite = p.lab[1] * q.lab[2] == q.lab[1] * p.lab[2] && p.lab[1] * q.lab[1] + p.lab[2] * q.lab[2] < 0;
    if (!is_opposite)
      assert_cost(MOSAIC_DISTANCE_CIEDE2000, textbook_ciede2000, p.lab, q.lab);
  }
}

static void opposite_hues_take_one_of_the_two_branches(void **state) {
  for (int a = -40; a <= 40; a += 5)
    for (int b = -40; b <= 40; b += 5) {
      const double nudge = 1e-8, p[3] = {40, a, b}, q[3] = {60, -2 * a, -2 * b};
      double found = mosaic_ciede2000(colour_of(p), colour_of(q));
      double left = textbook_ciede2000(p, (double[]){q[0], q[1] - nudge * b, q[2] + nudge * a});
      double right = textbook_ciede2000(p, (double[]){q[0], q[1] + nudge * b, q[2] - nudge * a});
      assert_near(found, fabs(found - left) < fabs(found - right) ? left : right, 1e-3);
    }
}

static void hues_turn_round_the_hsv_wheel(void **state) {
  static const struct {
    guint8 from[3];
    int degrees;
    guint8 to[3];
  } turns[] = {
      {{255, 0, 0}, 180, {0, 255, 255}}, {{255, 0, 0}, 120, {0, 255, 0}},     {{200, 0, 0}, 30, {200, 100, 0}},
      {{0, 0, 200}, 150, {200, 100, 0}}, {{90, 50, 10}, 270, {90, 10, 90}},   {{77, 77, 77}, 90, {77, 77, 77}},
      {{12, 200, 99}, 0, {12, 200, 99}}, {{12, 200, 99}, 240, {200, 99, 12}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(turns); i++) {
    guint8 turned[3];
    mosaic_turn_hue(turns[i].from, turns[i].degrees, turned);
    assert_memory_equal(turned, turns[i].to, 3);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ciede2000_gives_the_published_pairs),
      cmocka_unit_test(lab_agrees_with_the_textbook),
      cmocka_unit_test(greys_have_no_colour),
      cmocka_unit_test(each_metric_agrees_with_the_textbook),
      cmocka_unit_test(opposite_hues_take_one_of_the_two_branches),
      cmocka_unit_test(hues_turn_round_the_hsv_wheel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
