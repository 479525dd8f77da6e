/* Grids of random shapes, against the rules worked out pixel by pixel. */
#include "support/support.h"

#include "layout/grid.h"

#include <math.h>

/* A pixel of the mask is 4, 2 and 1 pixels of the picture in the three steps, so no edge cuts a pixel. */
enum { STEPS = 3, LARGEST_UNIT = 1 << (STEPS - 1), FIRST = -2, POSITIONS = 40, TRIALS = 40 };

static const double split_bits = 4.5;

typedef struct {
  MosaicShape *shape;
  MosaicPicture *picture;
  MosaicGrid *grid;
} Trial;

static MosaicShape *random_shape(GRand *random) {
  int side = g_rand_int_range(random, 3, 8);
  g_autoptr(MosaicPicture) mask = mosaic_picture_new(side, side, 1);
  for (int i = 0; i < side * side; i++)
    mask->pixels[i] = i == side + 1 ? 128 : g_rand_int_range(random, 60, 256);
  MosaicShape *shape = mosaic_shape_new("random", mask);
  shape->row_spacing = g_rand_int_range(random, 3, side + 2);
  shape->column_spacing = g_rand_int_range(random, 3, side + 2);
  shape->alternate_row_spacing = g_rand_int_range(random, 0, side + 2);
  shape->alternate_column_spacing = g_rand_int_range(random, 0, side + 2);
  shape->odd_row_offset = g_rand_int_range(random, -2, side);
  shape->odd_column_offset = g_rand_int_range(random, -2, side);
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
    if (field->is_flip)
      mosaic_shape_set(shape, field, g_rand_boolean(random));
  return shape;
}

/* Noise on the left, and calm on the right. */
static Trial trial_new(guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  int width = g_rand_int_range(random, 30, 50), height = g_rand_int_range(random, 20, 50);
  Trial trial = {random_shape(random), test_picture_noise(seed, width, height), NULL};
  for (int y = 0; y < height; y++)
    memset(mosaic_picture_at(trial.picture, width / 2, y), 90, 3 * (width - width / 2));
  MosaicGridOptions options = {trial.shape, LARGEST_UNIT * trial.shape->mask->width, .size_steps = STEPS - 1,
                               .split_bits = split_bits};
  trial.grid = mosaic_grid_new(trial.picture, &options, NULL, NULL);
  assert_non_null(trial.grid);
  return trial;
}

static void trial_clear(Trial *trial) {
  mosaic_shape_unref(trial->shape);
  mosaic_picture_unref(trial->picture);
  mosaic_grid_unref(trial->grid);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static int walk(int number, int spacing, int alternate) {
  int place = -spacing - alternate;
  for (int i = FIRST; i < number; i++)
    place += i % 2 == 0 ? alternate : spacing;
  return place;
}

static MosaicRect box_of(const MosaicShape *shape, MosaicCellId cell) {
  int unit = LARGEST_UNIT >> cell.step, side = unit * shape->mask->width;
  int x = walk(cell.col, shape->column_spacing, shape->alternate_column_spacing);
  int y = walk(cell.row, shape->row_spacing, shape->alternate_row_spacing);
  return (MosaicRect){unit * (x + (cell.row % 2 ? shape->odd_row_offset : 0)),
                      unit * (y + (cell.col % 2 ? shape->odd_column_offset : 0)), side, side};
}

static gboolean covers(const MosaicShape *shape, MosaicCellId cell, MosaicRect box, int x, int y) {
  if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height)
    return FALSE;
  int unit = LARGEST_UNIT >> cell.step, last = shape->mask->width - 1;
  int across = (x - box.x) / unit, down = (y - box.y) / unit;
  across = cell.col % 2 && shape->odd_column_flips_horizontally ? last - across : across;
  across = cell.row % 2 && shape->odd_row_flips_horizontally ? last - across : across;
  down = cell.col % 2 && shape->odd_column_flips_vertically ? last - down : down;
  down = cell.row % 2 && shape->odd_row_flips_vertically ? last - down : down;
  return *mosaic_picture_at(shape->mask, across, down) > 127;
}

static gboolean shows(const Trial *trial, MosaicCellId cell, MosaicRect box, int x, int y) {
  return x >= 0 && y >= 0 && x < trial->picture->width && y < trial->picture->height &&
         covers(trial->shape, cell, box, x, y);
}

/* −1 if the mask has no pixel in the picture. */
static double entropy_of(const Trial *trial, MosaicCellId cell) {
  MosaicRect box = box_of(trial->shape, cell);
  double counts[256] = {0}, total = 0, entropy = 0;
  for (int y = box.y; y < box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++)
      if (shows(trial, cell, box, x, y)) {
        counts[mosaic_grey(mosaic_picture_at(trial->picture, x, y))]++;
        total++;
      }
  for (int grey = 0; total > 0 && grey < 256; grey++)
    entropy -= counts[grey] > 0 ? counts[grey] / total * log2(counts[grey] / total) : 0;
  return total > 0 ? entropy : -1;
}

static gboolean overlaps_any(const MosaicShape *shape, MosaicCellId cell, const GArray *others) {
  MosaicRect box = box_of(shape, cell);
  for (guint i = 0; i < others->len; i++) {
    MosaicCellId other = g_array_index(others, MosaicCellId, i);
    MosaicRect large = box_of(shape, other);
    for (int y = MAX(box.y, large.y); y < MIN(box.y + box.height, large.y + large.height); y++)
      for (int x = box.x; x < box.x + box.width; x++)
        if (covers(shape, cell, box, x, y) && covers(shape, other, large, x, y))
          return TRUE;
  }
  return FALSE;
}

static GArray *expected_cells(const Trial *trial) {
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  g_autoptr(GArray) parents = NULL;
  for (int step = 0; step < STEPS; step++) {
    g_autoptr(GArray) before = parents;
    parents = g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
    int end = POSITIONS >> (STEPS - 1 - step);
    for (MosaicCellId cell = {step, 0, FIRST}; cell.row < end + 2; cell.row++)
      for (cell.col = FIRST; cell.col < end + 2; cell.col++) {
        double entropy = entropy_of(trial, cell);
        if (entropy >= 0 && (step == 0 || overlaps_any(trial->shape, cell, before)))
          g_array_append_val(step + 1 < STEPS && entropy > split_bits - 1e-9 ? parents : cells, cell);
      }
  }
  return cells;
}

static void cells_and_their_order_follow_the_rules(void **state) {
  int counts[STEPS] = {0};
  for (guint32 seed = 0; seed < TRIALS; seed++) {
    g_auto(Trial) trial = trial_new(seed);
    g_autoptr(GArray) expected = expected_cells(&trial);
    assert_int_equal(mosaic_grid_cell_count(trial.grid), expected->len);
    for (guint i = 0; i < expected->len; i++) {
      MosaicCellId cell = g_array_index(expected, MosaicCellId, i);
      MosaicArea found = mosaic_grid_cell(trial.grid, (int)i)->box;
      MosaicRect box = box_of(trial.shape, cell);
      assert_true(found.x == box.x && found.y == box.y && found.width == box.width && found.height == box.height);
      assert_int_equal(mosaic_grid_find(trial.grid, cell), i);
      counts[cell.step]++;
    }
  }
  for (int step = 0; step < STEPS; step++)
    assert_true(counts[step] > TRIALS);
}

static void stencils_are_the_flipped_mask_inside_the_picture(void **state) {
  for (guint32 seed = 0; seed < TRIALS; seed++) {
    g_auto(Trial) trial = trial_new(seed);
    for (int i = 0; i < mosaic_grid_cell_count(trial.grid); i++) {
      MosaicCellId cell = mosaic_grid_cell(trial.grid, i)->name;
      MosaicRect box = box_of(trial.shape, cell);
      g_autoptr(MosaicPicture) stencil = mosaic_picture_new(box.width, box.height, 1);
      mosaic_grid_stencil(trial.grid, i, stencil);
      for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
          assert_int_equal(*mosaic_picture_at(stencil, x, y), shows(&trial, cell, box, box.x + x, box.y + y));
    }
  }
}

static void larger_and_later_cells_are_on_top(void **state) {
  for (guint32 seed = 0; seed < TRIALS; seed++) {
    g_auto(Trial) trial = trial_new(seed);
    const MosaicCell *cells = mosaic_grid_cell(trial.grid, 0);
    for (int y = 0; y < trial.picture->height; y += 3)
      for (int x = 0; x < trial.picture->width; x += 3) {
        int top = -1;
        for (int i = 0;
             i < mosaic_grid_cell_count(trial.grid) && (top < 0 || cells[i].name.step == cells[top].name.step); i++)
          top = covers(trial.shape, cells[i].name, box_of(trial.shape, cells[i].name), x, y) ? i : top;
        assert_int_equal(mosaic_grid_cell_at(trial.grid, x + 0.5, y + 0.5), top);
      }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cells_and_their_order_follow_the_rules),
      cmocka_unit_test(stencils_are_the_flipped_mask_inside_the_picture),
      cmocka_unit_test(larger_and_later_cells_are_on_top),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
