/* Parallel loops, area averages and printable names. */
#include "support/support.h"

#include "base/parallel.h"

enum { TURNS = 1000 };

static gboolean count_turn(gint64 index, int worker, gpointer counts, GError **error) {
  ((int *)counts)[index]++;
  return TRUE;
}

static void a_loop_takes_each_turn_once(void **state) {
  for (int threads = 1; threads < 9; threads += 3) {
    int counts[TURNS] = {0};
    assert_true(mosaic_parallel_for(&(MosaicTask){.threads = threads}, TURNS, count_turn, counts, NULL));
    for (int i = 0; i < TURNS; i++)
      assert_int_equal(counts[i], 1);
  }
}

static gboolean fail_from_70(gint64 index, int worker, gpointer data, GError **error) {
  return index < 70 || mosaic_fail(error, MOSAIC_ERROR_INPUT, "turn %d.", (int)index);
}

static void a_loop_reports_its_first_failure(void **state) {
  for (int run = 0; run < 20; run++) {
    g_autoptr(GError) error = NULL;
    assert_false(mosaic_parallel_for(&(MosaicTask){.threads = 7}, TURNS, fail_from_70, NULL, &error));
    assert_error(error, MOSAIC_ERROR_INPUT, "turn 70.");
  }
}

static void averages_weigh_pixels_by_their_share(void **state) {
  g_autoptr(MosaicPicture) source = mosaic_picture_new(3, 1, 1);
  g_autoptr(MosaicPicture) target = mosaic_picture_new(2, 1, 1);
  memcpy(source->pixels, (guint8[]){0, 90, 210}, 3);
  mosaic_picture_average(source, (MosaicArea){0, 0, 3, 1}, target);
  assert_memory_equal(target->pixels, ((guint8[]){30, 170}), 2);
  /* Only the part inside the source counts. */
  mosaic_picture_average(source, (MosaicArea){1, 0, 8, 5}, target);
  assert_memory_equal(target->pixels, ((guint8[]){150, 0}), 2);
}

static void names_print_on_one_line(void **state) {
  g_autofree char *printable = mosaic_printable("é\t%s\n\xFF\x1B[0m");
  assert_string_equal(printable, "é\\t%s\\n\\xFF\\x1B[0m");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_loop_takes_each_turn_once),
      cmocka_unit_test(a_loop_reports_its_first_failure),
      cmocka_unit_test(averages_weigh_pixels_by_their_share),
      cmocka_unit_test(names_print_on_one_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
