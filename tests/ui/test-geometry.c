/* The app's plain values: the viewport, the crop frame, the history and names. */
#include "support/support.h"

#include "model/crop-frame.h"
#include "model/history.h"
#include "model/names.h"

#include <math.h>

static AppViewport poster_view(void) {
  AppViewport viewport = {0};
  app_viewport_resize(&viewport, 900, 700);
  app_viewport_set_picture(&viewport, 3000, 2000, 30);
  return viewport;
}

static void starts_with_the_whole_picture(void **state) {
  AppViewport viewport = poster_view();
  AppRaster raster = app_viewport_raster(&viewport, 2);
  assert_true(viewport.fitted);
  assert_in_range(raster.width, 1700, 1800);
  assert_int_equal(raster.region.width, raster.width);
  assert_int_equal(raster.region.height, raster.height);
}

static void zooming_keeps_the_point_under_the_pointer(void **state) {
  AppViewport viewport = poster_view();
  app_viewport_zoom(&viewport, 3, (AppPoint){450, 350});
  AppPoint pointer = {200, 500}, before = app_viewport_to_picture(&viewport, pointer);
  AppViewport closer = viewport;
  app_viewport_zoom(&closer, 2.5, pointer);
  for (int step = 1; step <= 4; step++) {
    AppViewport between = app_viewport_between(&viewport, &closer, step / 4.0);
    assert_float_equal(app_viewport_to_picture(&between, pointer).x, before.x, 1e-3);
    assert_float_equal(app_viewport_to_picture(&between, pointer).y, before.y, 1e-3);
  }
}

static void zooming_ends_at_one_cell_and_at_the_whole(void **state) {
  AppViewport viewport = poster_view();
  app_viewport_zoom(&viewport, 1e9, (AppPoint){0, 0});
  assert_in_range(lround(viewport.scale * 30), 640, 700);
  app_viewport_zoom(&viewport, 1e-9, (AppPoint){0, 0});
  assert_true(viewport.fitted);
}

static void only_what_is_in_view_is_wanted(void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  AppViewport viewport = poster_view();
  for (int i = 0; i < 2000; i++) {
    AppPoint pointer = {g_rand_double_range(random, 0, 900), g_rand_double_range(random, 0, 700)};
    app_viewport_zoom(&viewport, exp(g_rand_double_range(random, -2, 2)), pointer);
    app_viewport_pan(&viewport, g_rand_double_range(random, -5000, 5000), g_rand_double_range(random, -5000, 5000));
    AppRaster raster = app_viewport_raster(&viewport, 1);
    assert_in_range(raster.region.width, 500, 900);
    assert_in_range(raster.region.height, 500, 700);
    assert_in_range(raster.region.x, 0, raster.width - raster.region.width);
    assert_in_range(raster.region.y, 0, raster.height - raster.region.height);
  }
}

static void a_crop_stays_square_and_inside_its_photo(void **state) {
  MosaicPhoto photo = {.width = 300, .height = 100, .crop = {1.0 / 3, 0, 1.0 / 3, 1}};
  AppCropFrame frame = app_crop_frame_of(&photo);
  assert_float_equal(app_crop_frame_area(&frame).x, 1.0 / 3, 1e-6);
  frame.size = 0.5;
  app_crop_frame_move(&frame, 5, -5);
  MosaicArea area = app_crop_frame_area(&frame);
  assert_float_equal((area.width * 300), 50, 1e-3);
  assert_float_equal((area.height * 100), 50, 1e-3);
  assert_float_equal((area.x + area.width), 1, 1e-6);
  assert_float_equal(area.y, 0, 1e-6);
  app_crop_frame_move(&frame, 0, 0.25);
  assert_float_equal(app_crop_frame_area(&frame).y, 0.25, 1e-6);
}

static void a_gesture_is_one_step_of_undo(void **state) {
  AppHistory history = {0};
  app_history_start(&history, mosaic_document_new());
  for (int i = 0; i < 10; i++)
    app_history_record(&history, mosaic_document_new(), 7, i * 1000);
  assert_int_equal(history.past.length, 1);
  app_history_record(&history, mosaic_document_new(), 7, 5 * G_USEC_PER_SEC);
  assert_int_equal(history.past.length, 2);
  assert_true(app_history_undo(&history));
  app_history_record(&history, mosaic_document_new(), 7, 5 * G_USEC_PER_SEC);
  assert_int_equal(history.past.length, 2);
  assert_false(app_history_redo(&history));
  for (int i = 0; i < 2 * APP_HISTORY_DEPTH; i++)
    app_history_record(&history, mosaic_document_new(), APP_NO_GESTURE, 0);
  assert_int_equal(history.past.length, APP_HISTORY_DEPTH);
  app_history_clear(&history);
}

static void names_are_valid_text_on_one_line(void **state) {
  g_autofree char *name = app_file_name("/a/b\n\xff<b>.jpg"), *stem = app_file_stem("/a/two.dots.mosaic");
  g_autofree char *capital = app_capitalise("écaille bleue");
  assert_true(g_utf8_validate(name, -1, NULL));
  assert_null(strchr(name, '\n'));
  assert_true(g_str_has_suffix(name, "<b>.jpg"));
  assert_string_equal(stem, "two.dots");
  assert_string_equal(capital, "Écaille bleue");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(starts_with_the_whole_picture),
      cmocka_unit_test(zooming_keeps_the_point_under_the_pointer),
      cmocka_unit_test(zooming_ends_at_one_cell_and_at_the_whole),
      cmocka_unit_test(only_what_is_in_view_is_wanted),
      cmocka_unit_test(a_crop_stays_square_and_inside_its_photo),
      cmocka_unit_test(a_gesture_is_one_step_of_undo),
      cmocka_unit_test(names_are_valid_text_on_one_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
