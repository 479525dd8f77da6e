#include "support/support.h"

#include "layout/grid.h"
#include "layout/shape.h"

static MosaicGrid *grid_of(const MosaicPicture *picture, MosaicGridOptions options) {
  g_autoptr(GError) error = NULL;
  MosaicGrid *grid = mosaic_grid_new(picture, &options, NULL, &error);
  assert_no_error(error);
  return grid;
}

static void assert_refused(const MosaicPicture *picture, MosaicGridOptions options, MosaicError code,
                           const char *cause) {
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_grid_new(picture, &options, NULL, &error));
  assert_error(error, code, cause);
}

static gboolean has(const MosaicGrid *grid, int step, int col, int row) {
  return mosaic_grid_find(grid, (MosaicCellId){step, col, row}) >= 0;
}

static int stencil_area(const MosaicGrid *grid, MosaicCellId cell, int side) {
  g_autoptr(MosaicPicture) stencil = mosaic_picture_new(side, side, 1);
  mosaic_grid_stencil(grid, mosaic_grid_find(grid, cell), stencil);
  int area = 0;
  for (int i = 0; i < side * side; i++)
    area += stencil->pixels[i];
  return area;
}

static void plain_cells_start_at_the_top_left_and_may_be_partial(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(101, 43, 9, 9, 9);
  g_autoptr(MosaicGrid) grid = grid_of(picture, (MosaicGridOptions){.cell_size = 20});
  assert_int_equal(mosaic_grid_cell_count(grid), 6 * 3);
  assert_true(has(grid, 0, 0, 0) && !has(grid, 0, -1, 0) && !has(grid, 1, 0, 0));
  assert_int_equal(stencil_area(grid, (MosaicCellId){0, 4, 1}, 20), 400);
  assert_int_equal(stencil_area(grid, (MosaicCellId){0, 5, 2}, 20), 1 * 3);
  assert_int_equal(stencil_area(grid, (MosaicCellId){0, 5, 2}, 2), 1);
}

static void columns_give_just_that_many_at_any_width(void **state) {
  for (int width = 97; width < 130; width += 3)
    for (int columns = 1; columns < 60; columns++) {
      g_autoptr(MosaicPicture) picture = test_picture_flat(width, 1, 9, 9, 9);
      g_autoptr(MosaicGrid) grid = grid_of(picture, (MosaicGridOptions){.columns = columns});
      assert_int_equal(mosaic_grid_cell_count(grid), columns);
    }
}

static void an_aspect_changes_the_height(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(120, 90, 9, 9, 9);
  g_autoptr(MosaicGrid) grid = grid_of(picture, (MosaicGridOptions){.cell_size = 40, .aspect = 4.0 / 3});
  assert_int_equal(mosaic_grid_cell_count(grid), 9);
  assert_float_equal(mosaic_grid_class(grid, 0)->cell_height, 30, 1e-9);
}

/* The left cell has 64 greys, four pixels of each: just 6 bits. The right one is flat. */
static MosaicPicture *busy_beside_calm(void) {
  MosaicPicture *picture = test_picture_flat(32, 16, 9, 9, 9);
  for (int i = 0; i < 256; i++)
    memset(mosaic_picture_at(picture, i % 16, i / 16), i % 64, 3);
  return picture;
}

static void a_cell_splits_when_it_reaches_the_threshold(void **state) {
  g_autoptr(MosaicPicture) picture = busy_beside_calm();
  g_autoptr(MosaicGrid) split =
      grid_of(picture, (MosaicGridOptions){.cell_size = 16, .size_steps = 1, .split_bits = 6});
  assert_true(mosaic_grid_class(split, 0)->count == 1 && has(split, 0, 1, 0));
  assert_true(mosaic_grid_class(split, 1)->count == 4 && has(split, 1, 1, 1));
  g_autoptr(MosaicGrid) whole =
      grid_of(picture, (MosaicGridOptions){.cell_size = 16, .size_steps = 1, .split_bits = 6.001});
  assert_true(mosaic_grid_class(whole, 0)->count == 2 && mosaic_grid_class(whole, 1)->count == 0);
}

static MosaicGrid *edited(const MosaicGridEdit *edits, int count) {
  g_autoptr(MosaicPicture) picture = busy_beside_calm();
  return grid_of(picture, (MosaicGridOptions){
                              .cell_size = 16, .size_steps = 1, .split_bits = 6, .edits = edits, .edit_count = count});
}

static void edits_turn_cells_of_any_step_off_and_on(void **state) {
  g_autoptr(MosaicGrid) off = edited((MosaicGridEdit[]){{{0, 1, 0}, FALSE}, {{1, 0, 1}, FALSE}}, 2);
  assert_true(mosaic_grid_cell_count(off) == 3 && !has(off, 0, 1, 0) && !has(off, 1, 0, 1));
  assert_int_equal(mosaic_grid_cell_at(off, 20, 4), -1);
  MosaicCellId position;
  assert_true(mosaic_grid_position_at(off, 1, 20, 12, &position) && position.col == 2 && position.row == 1);

  g_autoptr(MosaicGrid) joined = edited((MosaicGridEdit[]){{{0, 0, 0}, TRUE}}, 1);
  assert_true(mosaic_grid_cell_count(joined) == 2 && has(joined, 0, 0, 0));

  g_autoptr(MosaicGrid) small = edited((MosaicGridEdit[]){{{0, 1, 0}, FALSE}, {{1, 3, 1}, TRUE}}, 2);
  assert_int_equal(mosaic_grid_cell_at(small, 30, 12), 4);
}

static void the_last_edit_wins_and_stray_ones_do_nothing(void **state) {
  const MosaicGridEdit edits[] = {
      {{0, 1, 0}, FALSE}, {{0, 1, 0}, TRUE}, {{1, 3, 1}, TRUE}, {{1, 3, 1}, FALSE}, {{1, G_MAXINT, G_MININT}, TRUE},
      {{0, 9, 0}, TRUE},  {{5, 0, 0}, TRUE}};
  g_autoptr(MosaicGrid) grid = edited(edits, G_N_ELEMENTS(edits));
  assert_true(mosaic_grid_cell_count(grid) == 5 && has(grid, 0, 1, 0));
}

static void transparent_and_masked_parts_get_no_cells(void **state) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(40, 20, 4);
  for (int y = 0; y < 20; y++)
    memset(mosaic_picture_at(picture, 0, y), 255, 4 * 25);
  g_autoptr(MosaicGrid) grid = grid_of(picture, (MosaicGridOptions){.cell_size = 10});
  assert_true(mosaic_grid_cell_count(grid) == 6 && !has(grid, 0, 3, 0));
  assert_int_equal(stencil_area(grid, (MosaicCellId){0, 2, 0}, 10), 50);
  assert_true(mosaic_grid_cell_at(grid, 24, 1) == 2 && mosaic_grid_cell_at(grid, 26, 1) == -1);

  /* A mask of another size is stretched, and any bright colour counts as kept. */
  g_autoptr(MosaicPicture) keep = test_picture_flat(1, 2, 0, 0, 0);
  *mosaic_picture_at(keep, 0, 1) = 255;
  g_autoptr(MosaicGrid) masked = grid_of(picture, (MosaicGridOptions){.cell_size = 10, .keep = keep});
  assert_true(mosaic_grid_cell_count(masked) == 3 && has(masked, 0, 0, 1));
}

static void interior_cells_share_a_stencil(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(300, 300, 9, 9, 9);
  g_autoptr(MosaicShape) shape = mosaic_shape_open("hexagon", NULL);
  g_autoptr(MosaicGrid) grid = grid_of(picture, (MosaicGridOptions){shape, .cell_size = 23});
  g_autoptr(MosaicPicture) first = mosaic_picture_new(11, 11, 1), other = mosaic_picture_new(11, 11, 1);
  mosaic_grid_stencil(grid, mosaic_grid_find(grid, (MosaicCellId){0, 0, 0}), first);
  assert_true(!*mosaic_picture_at(first, 0, 0) && *mosaic_picture_at(first, 5, 5));
  for (int i = 0; i < 100; i++) {
    mosaic_grid_stencil(grid, mosaic_grid_find(grid, (MosaicCellId){0, i % 10, i / 10}), other);
    assert_memory_equal(first->pixels, other->pixels, mosaic_picture_bytes(first));
  }
}

static void impossible_grids_are_refused(void **state) {
  g_autoptr(MosaicPicture) large = mosaic_picture_new(2000, 1100, 3), clear = mosaic_picture_new(20, 20, 4);
  assert_refused(large, (MosaicGridOptions){.cell_size = 1}, MOSAIC_ERROR_LIMIT, "more than the limit");
  assert_refused(clear, (MosaicGridOptions){.cell_size = 5}, MOSAIC_ERROR_INPUT, "no cells");
  g_autoptr(MosaicPicture) small = mosaic_picture_new(30, 30, 3);
  assert_refused(small, (MosaicGridOptions){.cell_size = 1, .size_steps = 6}, MOSAIC_ERROR_LIMIT,
                 "more than the limit");
}

static void impossible_shapes_are_refused(void **state) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(20, 20, 3), mask = mosaic_picture_new(100, 100, 1);
  g_autoptr(MosaicShape) shape = mosaic_shape_new("bad", mask);
  MosaicGridOptions options = {shape, .cell_size = 5};
  mask->pixels[0] = 127;
  assert_refused(picture, options, MOSAIC_ERROR_INPUT, "empty");
  mask->pixels[0] = 128;
  shape->row_spacing = -shape->alternate_row_spacing;
  assert_refused(picture, options, MOSAIC_ERROR_INPUT, "never advance");
  shape->row_spacing++;
  assert_refused(picture, options, MOSAIC_ERROR_LIMIT, "more cells than the limit");
  shape->row_spacing = 100;
  shape->odd_row_offset = G_MININT;
  assert_refused(picture, options, MOSAIC_ERROR_LIMIT, "past the limit");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(plain_cells_start_at_the_top_left_and_may_be_partial),
      cmocka_unit_test(columns_give_just_that_many_at_any_width),
      cmocka_unit_test(an_aspect_changes_the_height),
      cmocka_unit_test(a_cell_splits_when_it_reaches_the_threshold),
      cmocka_unit_test(edits_turn_cells_of_any_step_off_and_on),
      cmocka_unit_test(the_last_edit_wins_and_stray_ones_do_nothing),
      cmocka_unit_test(transparent_and_masked_parts_get_no_cells),
      cmocka_unit_test(interior_cells_share_a_stencil),
      cmocka_unit_test(impossible_grids_are_refused),
      cmocka_unit_test(impossible_shapes_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
