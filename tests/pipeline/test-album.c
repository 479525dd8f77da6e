/* What the default style promises. */
#include "pipeline/making.h"

#include "pipeline/usage.h"
#include "settings/focus-text.h"

#include <math.h>

static MosaicResult *make(const char *settings) {
  return make_mosaic("main.png", "photos", settings, NULL);
}

static int most_uses(const MosaicResult *result) {
  int photos = mosaic_library_count(result->scene.library), most = 0;
  g_autofree int *uses = mosaic_plan_count_uses(result->scene.plan, photos);
  for (int photo = 0; photo < photos; photo++)
    most = MAX(most, uses[photo]);
  return most;
}

static void every_photo_appears_whole_and_none_too_often(void **state) {
  static const char *const cases[] = {"columns=9",
                                      "columns=23",
                                      "style=natural columns=17",
                                      "cell-size=13",
                                      "shape=hexagon columns=12",
                                      "columns=8 size-steps=2 split=3"};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MosaicResult) result = make(cases[i]);
    const MosaicPlan *plan = result->scene.plan;
    assert_int_equal(mosaic_result_count_used(result), PHOTO_COUNT);
    assert_true(most_uses(result) <= 3 * plan->count / PHOTO_COUNT);
    for (int cell = 0; cell < plan->count; cell++) {
      MosaicPlacement own = plan->placements[cell];
      assert_false(mosaic_variant_is_mirrored(own.variant));
      assert_true(MAX(own.crop.width, own.crop.height) > 0.9);
    }
  }
}

static void with_more_photos_than_cells_none_appears_twice(void **state) {
  g_autoptr(MosaicResult) result = make("columns=6");
  assert_int_equal(most_uses(result), 1);
  g_autofree char *usage = mosaic_result_describe_usage(result);
  assert_string_equal(usage, "24 of 40 photos used. 16 have no room: use more columns.");
}

static void the_default_grid_has_the_usual_cells_and_all_are_whole(void **state) {
  write_picture("odd.png", test_picture_smooth(5, 1013, 677));
  g_autoptr(MosaicResult) result = make_mosaic("odd.png", "photos", "style=album", NULL);
  assert_in_range(result->scene.plan->count, 5800, 6200);
  g_autofree int *uses = mosaic_result_count_whole_uses(result);
  int whole = 0;
  for (int photo = 0; photo < PHOTO_COUNT; photo++)
    whole += uses[photo];
  assert_int_equal(whole, result->scene.plan->count);
}

static void each_photo_keeps_its_own_light_in_one_cell(void **state) {
  g_autoptr(MosaicResult) result = make("columns=30");
  int homes[PHOTO_COUNT] = {0};
  for (int cell = 0; cell < result->scene.plan->count; cell++)
    homes[result->scene.plan->placements[cell].photo] += result->scene.plan->placements[cell].own_light == 100;
  for (int photo = 0; photo < PHOTO_COUNT; photo++)
    assert_int_equal(homes[photo], 1);
}

static void the_plan_is_the_same_on_every_backend_and_any_threads(void **state) {
  g_autoptr(MosaicResult) defined = make("columns=24 backend=reference");
  for (int threads = 1; threads <= 7; threads += 3) {
    g_autoptr(MosaicResult) result =
        make_mosaic("main.png", "photos", "columns=24 backend=cpu", &(MosaicTask){.threads = threads});
    assert_same_plans(result, defined);
  }
}

/* The mean difference from the main picture in a part of it, when the mosaic is drawn larger and averaged back. */
static double unlikeness(const char *settings, int scale, MosaicRect part) {
  g_autoptr(MosaicResult) result = make(settings);
  int width = scale * MAIN_WIDTH, height = scale * MAIN_HEIGHT;
  g_autoptr(MosaicPicture) drawn =
      mosaic_render(result->renderer, width, height, (MosaicRect){0, 0, width, height}, NULL, NULL);
  g_autoptr(MosaicPicture) seen = mosaic_picture_new(part.width / 2, part.height / 2, 3);
  g_autoptr(MosaicPicture) wanted = mosaic_picture_new(seen->width, seen->height, 3);
  mosaic_picture_average(drawn, (MosaicArea){part.x * scale, part.y * scale, part.width * scale, part.height * scale},
                         seen);
  mosaic_picture_average(result->scene.picture, (MosaicArea){part.x, part.y, part.width, part.height}, wanted);
  double sum = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(seen); i++)
    sum += ABS(seen->pixels[i] - wanted->pixels[i]);
  return sum / (double)mosaic_picture_bytes(seen);
}

static void relighting_brings_any_shape_closer_at_any_size(void **state) {
  static const char *const grids[] = {"columns=20", "columns=20 shape=hexagon", "columns=10 size-steps=1 split=4"};
  const MosaicRect all = {0, 0, MAIN_WIDTH, MAIN_HEIGHT};
  for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
    g_autofree char *unlit = g_strconcat(grids[i], " style=natural", NULL);
    double small = unlikeness(grids[i], 3, all);
    assert_true(small < 0.7 * unlikeness(unlit, 3, all));
    assert_true(fabs(unlikeness(grids[i], 8, all) - small) < 0.15 * small);
  }
}

static void likeness_is_best_at_the_focus(void **state) {
  const MosaicRect box = {12, 12, 36, 36};
  assert_true(unlikeness("columns=20 focus=12,12,36,36", 4, box) < 0.8 * unlikeness("columns=20 focus=none", 4, box));
}

static void a_focus_is_faces_none_or_boxes(void **state) {
  assert_string_equal(mosaic_focus_tidy("1, 2, 30, 40"), "1,2,30,40");
  assert_string_equal(mosaic_focus_tidy("faces;1,2,3,4"), "faces;1,2,3,4");
  assert_string_equal(mosaic_focus_tidy("none"), "none");
  static const char *const wrong[] = {"eyes", "1,2,3", "1,2,0,4", "-1,2,3,4", "1,2,3,4,5"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
    assert_null(mosaic_focus_tidy(wrong[i]));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_photo_appears_whole_and_none_too_often),
      cmocka_unit_test(with_more_photos_than_cells_none_appears_twice),
      cmocka_unit_test(the_default_grid_has_the_usual_cells_and_all_are_whole),
      cmocka_unit_test(each_photo_keeps_its_own_light_in_one_cell),
      cmocka_unit_test(the_plan_is_the_same_on_every_backend_and_any_threads),
      cmocka_unit_test(relighting_brings_any_shape_closer_at_any_size),
      cmocka_unit_test(likeness_is_best_at_the_focus),
      cmocka_unit_test(a_focus_is_faces_none_or_boxes),
  };
  return cmocka_run_group_tests(tests, enter_workshop, NULL);
}
