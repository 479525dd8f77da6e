/* The mixed layout, rows, and featured photos. */
#include "pipeline/making.h"

#include "backends/backends.h"
#include "image/area.h"
#include "pipeline/usage.h"

#include <math.h>
#include <stdio.h>

static const char *const layouts[] = {"layout=mixed", "layout=rows", "layout=grid", "shape=hexagon",
                                      "size-steps=1 split=5"};
enum { TILED_LAYOUTS = 2 };

static int set_up(void **state) {
  int status = enter_workshop(state);
  write_shaped_photos("shaped");
  return status;
}

static MosaicDocument *document_of(const char *layout, const char *settings) {
  g_autofree char *all = g_strjoin(" ", layout, settings, NULL);
  return make_document("main.png", "shaped", all);
}

static MosaicResult *make(const char *layout, const char *settings) {
  g_autoptr(MosaicDocument) document = document_of(layout, settings);
  return run_document(document, NULL);
}

static void feature(MosaicDocument *document, const char *name, int cells) {
  g_array_append_vals(document->features, &(MosaicFeature){mosaic_photo_key_typed(name), cells}, 1);
}

static void pin(MosaicDocument *document, MosaicCellId cell, const char *name) {
  mosaic_document_hold(document, (MosaicHold){MOSAIC_HOLD_PIN, cell, mosaic_photo_key_typed(name), .variant = -1});
}

static MosaicArea box_of(const MosaicResult *result, int cell) {
  return mosaic_grid_cell(result->scene.grid, cell)->box;
}

static int photo_in(const MosaicResult *result, int cell) {
  return result->scene.plan->placements[cell].photo;
}

static MosaicPicture *draw(const MosaicResult *result) {
  enum { WIDTH = 3 * MAIN_WIDTH + 7, HEIGHT = 3 * MAIN_HEIGHT + 5 };
  return mosaic_render(result->renderer, WIDTH, HEIGHT, (MosaicRect){0, 0, WIDTH, HEIGHT}, NULL, NULL);
}

static void assert_no_gap(const MosaicResult *result) {
  g_autoptr(MosaicPicture) drawn = draw(result);
  assert_int_equal(drawn->bands, 4);
  for (gsize i = 3; i < mosaic_picture_bytes(drawn); i += 4)
    assert_int_equal(drawn->pixels[i], 255);
}

static void assert_unstretched(const MosaicResult *result) {
  for (int cell = 0; cell < result->scene.plan->count; cell++) {
    const MosaicPhoto *photo = mosaic_library_photo(result->scene.library, photo_in(result, cell));
    MosaicArea box = box_of(result, cell), crop = result->scene.plan->placements[cell].crop;
    assert_true(fabs(crop.width * photo->width / (crop.height * photo->height) / (box.width / box.height) - 1) < 0.011);
  }
}

/* From the boxes, as the manual words it. */
static void assert_distance(const MosaicResult *result, int distance) {
  const double slack = 1e-6;
  for (int cell = 0; cell < result->scene.plan->count; cell++)
    for (int other = 0; other < cell; other++) {
      MosaicArea one = box_of(result, cell), two = box_of(result, other);
      double across = MAX(one.x - two.x - two.width, two.x - one.x - one.width) / MIN(one.width, two.width);
      double down = MAX(one.y - two.y - two.height, two.y - one.y - one.height) / MIN(one.height, two.height);
      assert_true(photo_in(result, cell) != photo_in(result, other) || MAX(across, down) + slack >= distance);
    }
}

static void cells_fill_the_picture_once_at_any_number_across(void **state) {
  for (int layout = 0; layout < TILED_LAYOUTS; layout++)
    for (int columns = 1; columns < 30; columns += 1 + columns / 3) {
      g_autofree char *settings = g_strdup_printf("columns=%d background=transparent", columns);
      g_autoptr(MosaicResult) result = make(layouts[layout], settings);
      double area = 0, height = 0;
      for (int cell = 0; cell < result->scene.plan->count; cell++) {
        area += mosaic_area_size(box_of(result, cell));
        height += box_of(result, cell).height;
      }
      assert_float_equal(area, MAIN_WIDTH * MAIN_HEIGHT, 1e-3);
      assert_float_equal(height / MAIN_HEIGHT, columns, 1);
      assert_no_gap(result);
      assert_unstretched(result);
    }
}

static void every_photo_appears_in_cells_of_its_own_shape(void **state) {
  static const double least_shown[TILED_LAYOUTS] = {0.88, 0.95};
  for (int layout = 0; layout < TILED_LAYOUTS; layout++) {
    g_autoptr(MosaicResult) result = make(layouts[layout], "columns=28");
    int cells = result->scene.plan->count, upright = 0;
    double shown = 0;
    for (int cell = 0; cell < cells; cell++) {
      int photo = photo_in(result, cell);
      gboolean is_upright = box_of(result, cell).width < 0.85 * box_of(result, cell).height;
      assert_true(photo % 8 == 5 || is_upright == (photo % 4 == 2));
      upright += photo % 4 == 2;
      shown += mosaic_area_size(result->scene.plan->placements[cell].crop) / cells;
    }
    assert_true(shown >= least_shown[layout]);
    assert_float_equal((double)upright / cells, 0.25, 0.06);
    assert_int_equal(mosaic_result_count_used(result), SHAPED_PHOTO_COUNT);
  }
}

static void an_upright_library_mixes_too(void **state) {
  for (int photo = 0; photo < 12; photo++) {
    g_autofree char *path = g_strdup_printf("upright/%02d.png", photo);
    write_picture(path, test_picture_smooth(photo, photo % 4 ? 48 : 64, photo % 4 ? 64 : 48));
  }
  g_autoptr(MosaicResult) result =
      make_mosaic("main.png", "upright", "layout=mixed columns=20 background=transparent", NULL);
  for (int cell = 0; cell < result->scene.plan->count; cell++)
    assert_int_equal(box_of(result, cell).width > box_of(result, cell).height, photo_in(result, cell) % 4 == 0);
  assert_no_gap(result);
}

static void limits_hold_round_pins_of_another_shape_and_featured_photos(void **state) {
  static const char *const styles[] = {"style=album", "style=texture", "classic=yes"};
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts); layout++)
    for (gsize style = 0; style < G_N_ELEMENTS(styles) && !strstr(layouts[layout], "shape="); style++) {
      g_autofree char *settings = g_strconcat(styles[style], " columns=16 min-distance=2 max-uses=14 focus=none", NULL);
      g_autoptr(MosaicDocument) document = document_of(layouts[layout], settings);
      g_autoptr(MosaicResult) free = run_document(document, NULL);
      MosaicCellId first = mosaic_grid_cell(free->scene.grid, 0)->name;
      pin(document, first, box_of(free, 0).width > box_of(free, 0).height ? "02.png" : "00.png");
      feature(document, "09.png", 3);
      g_autoptr(MosaicResult) result = run_document(document, NULL);
      assert_int_equal(photo_in(result, 0), 9);
      assert_int_equal(photo_in(result, mosaic_grid_find(result->scene.grid, first)) % 2, 0);
      assert_distance(result, 2);
      assert_unstretched(result);
      g_autofree int *uses = mosaic_plan_count_uses(result->scene.plan, SHAPED_PHOTO_COUNT);
      for (int photo = 0; photo < SHAPED_PHOTO_COUNT; photo++)
        assert_true(uses[photo] <= 14);
    }
}

static void featured_photos_are_large_and_off_the_focus(void **state) {
  const MosaicArea focus = {45, 25, 30, 30};
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts); layout++) {
    g_autoptr(MosaicDocument) document =
        document_of(layouts[layout], "columns=24 focus=45,25,30,30 background=transparent");
    feature(document, "00.png", 3);
    feature(document, "02.png", 2);
    g_autoptr(MosaicResult) result = run_document(document, NULL);
    for (int cell = 0; cell < 2; cell++) {
      assert_int_equal(photo_in(result, cell), 2 * cell);
      assert_float_equal(box_of(result, cell).width, (3 - cell) * mosaic_grid_tile_width(result->scene.grid), 0.3);
      assert_true(mosaic_area_size(mosaic_area_overlap(box_of(result, cell), focus)) == 0);
      MosaicArea box = box_of(result, cell);
      assert_int_equal(mosaic_grid_cell_at(result->scene.grid, box.x + box.width / 2, box.y + box.height / 2), cell);
    }
    assert_int_equal(mosaic_result_count_used(result), SHAPED_PHOTO_COUNT);
    assert_no_gap(result);
  }
}

static void a_pinned_photo_is_featured_at_its_pin(void **state) {
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts); layout++) {
    g_autoptr(MosaicDocument) document = document_of(layouts[layout], "columns=20 focus=45,25,30,30");
    g_autoptr(MosaicResult) plain = run_document(document, NULL);
    MosaicCellId name = mosaic_grid_cell(plain->scene.grid, mosaic_grid_cell_at(plain->scene.grid, 61, 41))->name;
    pin(document, name, "04.png");
    feature(document, "04.png", 4);
    g_autoptr(MosaicResult) result = run_document(document, NULL);
    assert_int_equal(mosaic_grid_find(result->scene.grid, name), 0);
    assert_int_equal(mosaic_grid_cell_at(result->scene.grid, 61, 41), 0);
    assert_int_equal(photo_in(result, 0), 4);
  }
}

static int cell_in_middle_of(const MosaicResult *result, MosaicArea box) {
  return mosaic_result_cell_at(result, box.x + box.width / 2, box.y + box.height / 2);
}

/* Where "04.png" goes when nothing is in its way. */
static MosaicArea favourite_place(const char *layout, const char *settings) {
  g_autoptr(MosaicDocument) document = document_of(layout, settings);
  feature(document, "04.png", 3);
  g_autoptr(MosaicResult) result = run_document(document, NULL);
  return box_of(result, 0);
}

static void an_earlier_swap_makes_way_for_a_featured_photo(void **state) {
  const char *settings = "columns=20 focus=none";
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts); layout++) {
    g_autoptr(MosaicDocument) document = document_of(layouts[layout], settings);
    g_autoptr(MosaicResult) plain = run_document(document, NULL);
    int cell = cell_in_middle_of(plain, favourite_place(layouts[layout], settings));
    mosaic_document_hold_cell(document, plain, MOSAIC_HOLD_SWAP, cell, (MosaicPlacement){.photo = 9});
    feature(document, "04.png", 3);
    g_autoptr(MosaicResult) result = run_document(document, NULL);
    assert_int_equal(photo_in(result, 0), 4);

    mosaic_document_hold_cell(document, result, MOSAIC_HOLD_SWAP, 0, (MosaicPlacement){.photo = 8});
    g_autoptr(MosaicResult) swapped = run_document(document, NULL);
    assert_int_equal(photo_in(swapped, 0), 8);
  }
}

static void a_featured_photo_keeps_off_cells_that_are_turned_off(void **state) {
  const char *settings = "columns=20 focus=none";
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts) && !strstr(layouts[layout], "size-steps"); layout++) {
    g_autoptr(MosaicDocument) document = document_of(layouts[layout], settings);
    g_autoptr(MosaicResult) plain = run_document(document, NULL);
    MosaicArea off = favourite_place(layouts[layout], settings);
    mosaic_document_toggle_cells(document, plain, 0, off.x + 1, off.y + 1, off.x + off.width - 1,
                                 off.y + off.height - 1);
    feature(document, "04.png", 3);
    g_autoptr(MosaicResult) result = run_document(document, NULL);
    assert_int_equal(cell_in_middle_of(result, off), -1);
  }
}

static void a_click_does_not_turn_off_a_featured_cell(void **state) {
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts); layout++) {
    g_autoptr(MosaicDocument) document = document_of(layouts[layout], "columns=20 focus=none");
    feature(document, "04.png", 3);
    g_autoptr(MosaicResult) result = run_document(document, NULL);
    MosaicArea box = box_of(result, 0);
    double x = box.x + box.width / 2, y = box.y + box.height / 2;
    mosaic_document_toggle_cells(document, result, 0, x, y, x, y);
    assert_false(mosaic_document_has_turned_cells(document));
  }
}

static void a_feature_with_no_room_is_refused(void **state) {
  g_autoptr(MosaicDocument) document = document_of("layout=rows", "columns=10 focus=20,10,80,60");
  feature(document, "04.png", 6);
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(NULL);
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_pipeline_run(pipeline, document, NULL, &error));
  assert_error(error, MOSAIC_ERROR_LIMIT, "“04.png” 6 cells wide");
}

static void with_size_steps_the_focus_gets_the_small_cells(void **state) {
  g_autoptr(MosaicResult) result = make("size-steps=2", "columns=6 split=8 focus=45,25,20,20");
  const MosaicGrid *grid = result->scene.grid;
  assert_int_equal(mosaic_grid_cell(grid, mosaic_grid_cell_at(grid, 54, 34))->name.step, 2);
  assert_int_equal(mosaic_grid_cell(grid, mosaic_grid_cell_at(grid, 115, 75))->name.step, 0);
}

static void a_project_draws_the_same_when_the_library_has_grown(void **state) {
  for (gsize layout = 0; layout < G_N_ELEMENTS(layouts); layout++) {
    g_autoptr(MosaicDocument) document = document_of(layouts[layout], "columns=11 focus=none");
    feature(document, "06.png", 2);
    g_autoptr(MosaicResult) result = run_document(document, NULL);
    assert_true(mosaic_project_save(document, result, "p.mosaic", NULL, NULL));
    write_picture("shaped/new.png", test_picture_smooth(7, 20, 60));
    g_autoptr(MosaicDocument) opened = mosaic_project_open("p.mosaic", NULL);
    g_autoptr(MosaicResult) again = run_document(opened, NULL);
    assert_int_equal(remove("shaped/new.png"), 0);
    assert_null(again->backend);
    g_autoptr(MosaicPicture) drawn = draw(result), drawn_again = draw(again);
    assert_memory_equal(drawn->pixels, drawn_again->pixels, mosaic_picture_bytes(drawn));
  }
}

static void assert_backend_agrees(const char *backend) {
  static const char *const cases[] = {"columns=20", "columns=20 style=texture variants=mirror",
                                      "columns=20 classic=yes min-distance=2 repeat-range=4 repeat-addition=90"};
  for (int layout = 0; layout < TILED_LAYOUTS; layout++)
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
      g_autofree char *slow = g_strconcat(cases[i], " backend=reference", NULL);
      g_autofree char *fast = g_strconcat(cases[i], " backend=", backend, NULL);
      g_autoptr(MosaicResult) defined = make(layouts[layout], slow), result = make(layouts[layout], fast);
      assert_same_plans(result, defined);
    }
}

static void the_cpu_gives_the_plan_of_the_reference(void **state) {
  assert_backend_agrees("cpu");
}

static void the_gpu_gives_the_plan_of_the_reference(void **state) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicBackend) gpu = mosaic_backend_open(MOSAIC_BACKEND_CUDA, NULL, &error);
  if (!gpu) {
    print_message("Skipped: %s\n", error->message);
    g_clear_error(&error);
    skip();
  }
  assert_backend_agrees("cuda");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cells_fill_the_picture_once_at_any_number_across),
      cmocka_unit_test(every_photo_appears_in_cells_of_its_own_shape),
      cmocka_unit_test(an_upright_library_mixes_too),
      cmocka_unit_test(limits_hold_round_pins_of_another_shape_and_featured_photos),
      cmocka_unit_test(featured_photos_are_large_and_off_the_focus),
      cmocka_unit_test(a_pinned_photo_is_featured_at_its_pin),
      cmocka_unit_test(an_earlier_swap_makes_way_for_a_featured_photo),
      cmocka_unit_test(a_featured_photo_keeps_off_cells_that_are_turned_off),
      cmocka_unit_test(a_click_does_not_turn_off_a_featured_cell),
      cmocka_unit_test(a_feature_with_no_room_is_refused),
      cmocka_unit_test(with_size_steps_the_focus_gets_the_small_cells),
      cmocka_unit_test(a_project_draws_the_same_when_the_library_has_grown),
      cmocka_unit_test(the_cpu_gives_the_plan_of_the_reference),
      cmocka_unit_test(the_gpu_gives_the_plan_of_the_reference),
  };
  return cmocka_run_group_tests(tests, set_up, NULL);
}
