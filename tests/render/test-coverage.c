/* Which pixels belong to cells, and which to the background. */
#include "render/scenes.h"

#include "layout/bleed.h"
#include "layout/grid-private.h"
#include "layout/shape.h"
#include "render/lines.h"

#include <math.h>

enum { WIDTH = 131, HEIGHT = 89 };

static const guint8 orange[4] = {250, 140, 20, 255};
static MosaicLibrary *oranges;
static MosaicPicture *half_busy;

static int set_up(void **state) {
  oranges = library_of((MosaicPicture *[]){test_picture_flat(16, 16, orange[0], orange[1], orange[2])}, 1, 16);
  half_busy = test_picture_noise(1, WIDTH, HEIGHT);
  for (int y = 0; y < HEIGHT; y++)
    memset(mosaic_picture_at(half_busy, 0, y), 90, 3 * y);
  return 0;
}

static int tear_down(void **state) {
  mosaic_library_unref(oranges);
  mosaic_picture_unref(half_busy);
  return 0;
}

static MosaicScene clear_scene(MosaicPicture *picture, const char *shape, MosaicGridOptions options) {
  MosaicScene scene = scene_new(picture, oranges, shape, options);
  scene.look.background[3] = 0;
  return scene;
}

static void assert_all_orange(MosaicRenderer *renderer, int width, MosaicRect region) {
  int height = MAX(1, width * HEIGHT / WIDTH);
  region.width = MIN(region.width, width - region.x);
  region.height = MIN(region.height, height - region.y);
  g_autoptr(MosaicPicture) drawn = draw_region(renderer, width, height, region);
  const MosaicGrid *grid = mosaic_renderer_scene(renderer)->grid;
  for (int i = 0; i < region.width * region.height; i++)
    if (memcmp(drawn->pixels + 4 * i, orange, 4) != 0)
      fail_msg("%s of %g px in %d steps, %d px wide: alpha %d at %d, %d", grid->lattice->shape->name,
               mosaic_grid_tile_width(grid), mosaic_grid_step_count(grid), width, drawn->pixels[4 * i + 3],
               region.x + i % region.width, region.y + i / region.width);
}

static void assert_no_speck(const char *shape) {
  static const int sizes[] = {3, 7, 17, 32, 33, 64};
  static const int widths[] = {9, 50, WIDTH, 307};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
    for (int steps = 0; steps <= 2; steps += 2) {
      MosaicGridOptions options = {
          .cell_size = sizes[i], .aspect = i == 2 ? 4.0 / 3 : 1, .size_steps = steps, .split_bits = 3};
      g_auto(MosaicScene) scene = clear_scene(half_busy, shape, options);
      g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(&scene, NULL);
      for (gsize j = 0; j < G_N_ELEMENTS(widths); j++)
        assert_all_orange(renderer, widths[j], (MosaicRect){0, 0, 307, 307});
      /* So large that the mask is smoothed. */
      if (sizes[i] == 33)
        assert_all_orange(renderer, 1601, (MosaicRect){0, 0, 700, 700});
    }
}

static void our_tiling_shapes_leave_no_speck(void **state) {
  for (const char *const *name = mosaic_shape_names(); *name; name++)
    if (!g_str_equal(*name, "circle") && !g_str_equal(*name, "star"))
      assert_no_speck(*name);
}

static void magnifiques_tiling_shapes_leave_no_speck(void **state) {
  static const char *const names[] = {"Hexagon", "Puzzle", "IsocelesTriangle", "IsocelesTriangle-45deg"};
  g_autofree char *folder = test_data_path("magnifique/shapes");
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = g_strdup_printf("%s/%s.mcs", folder, names[i]);
    assert_no_speck(path);
  }
}

/* It also checks that no pixel that shows is darkened. */
static double covered_pixels(const MosaicPicture *drawn) {
  double covered = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(drawn); i += 4) {
    if (drawn->pixels[i + 3])
      assert_memory_equal(drawn->pixels + i, orange, 3);
    covered += drawn->pixels[i + 3] / 255.0;
  }
  return covered;
}

/* Each pixel near the edge of a disc in the top left corner is covered as far as it lies inside. */
static void assert_smooth_disc(const MosaicPicture *drawn, double centre, double radius, double tolerance) {
  int partial = 0;
  for (int y = 0; y < drawn->height; y++)
    for (int x = 0; x < drawn->width; x++) {
      double inside = radius - hypot(x + 0.5 - centre, y + 0.5 - centre), alpha = mosaic_picture_at(drawn, x, y)[3];
      assert_in_range(alpha, 255 * CLAMP(inside - tolerance + 0.5, 0, 1),
                      ceil(255 * CLAMP(inside + tolerance + 0.5, 0, 1)));
      partial += alpha > 20 && alpha < 235;
    }
  assert_true(partial > 3 * radius);
}

static void edges_are_smooth_and_unfringed_at_any_size(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(10, 10, 0, 0, 0);
  const MosaicGridEdit others[] = {{{0, -1, -1}, FALSE}, {{0, 0, -1}, FALSE}, {{0, -1, 1}, FALSE}, {{0, 0, 1}, FALSE}};
  g_auto(MosaicScene) scene =
      clear_scene(picture, "circle", (MosaicGridOptions){.cell_size = 10, .edits = others, .edit_count = 4});
  for (int side = 15; side < 1300; side *= 3) {
    g_autoptr(MosaicPicture) drawn = draw(&scene, side, side);
    assert_float_equal(covered_pixels(drawn) / side / side, G_PI / 4, 0.004);
    assert_smooth_disc(drawn, side / 2.0, side / 2.0, 0.2 + side / 1200.0);
  }
}

static void the_gap_is_as_wide_as_asked(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(111, 96, 0, 0, 0);
  /* The picture holds whole periods of each. */
  static const struct {
    const char *shape;
    double cell_size, aspect, left;
  } cases[] = {
      {"square", 37, 37.0 / 32, (1 - 3.2 / 37) * 0.9},
      {"hexagon", 32, 1, (1 - 3.2 / 27.75) * (1 - 3.2 / 27.75)},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    for (int scale = 1; scale <= 10; scale += 9) {
      g_auto(MosaicScene) scene = clear_scene(
          picture, cases[i].shape, (MosaicGridOptions){.cell_size = cases[i].cell_size, .aspect = cases[i].aspect});
      scene.look.gap = 0.1;
      g_autoptr(MosaicPicture) drawn = draw(&scene, 111 * scale, 96 * scale);
      assert_float_equal(covered_pixels(drawn) / drawn->width / drawn->height, cases[i].left,
                         scale == 1 ? 0.015 : 0.004);
    }
}

static void a_gap_shows_in_every_shape_however_small_its_cells(void **state) {
  for (const char *const *name = mosaic_shape_names(); *name; name++) {
    g_auto(MosaicScene) scene = clear_scene(half_busy, *name, (MosaicGridOptions){.cell_size = 4});
    scene.look.gap = 0.1;
    g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(&scene, NULL);
    g_autoptr(MosaicPicture) near =
        draw_region(renderer, 4 * WIDTH, 4 * HEIGHT, (MosaicRect){0, 0, 4 * WIDTH, 4 * HEIGHT});
    g_autoptr(MosaicPicture) far = draw_region(renderer, 53, 36, (MosaicRect){0, 0, 53, 36});
    double share = covered_pixels(near) / near->width / near->height;
    assert_true(share > 0.3 && share < 0.85);
    assert_float_equal(covered_pixels(far) / far->width / far->height, share, 0.03);
  }
}

enum { DISC_SIDE = 70, DISC_RADIUS = 26 };

/* Orange, on transparent black. */
static MosaicPicture *disc(void) {
  MosaicPicture *picture = mosaic_picture_new(DISC_SIDE, DISC_SIDE, 4);
  for (int y = 0; y < DISC_SIDE; y++)
    for (int x = 0; x < DISC_SIDE; x++) {
      double inside = DISC_RADIUS - hypot(x + 0.5 - DISC_SIDE / 2.0, y + 0.5 - DISC_SIDE / 2.0);
      if (inside > -0.5)
        memcpy(mosaic_picture_at(picture, x, y),
               (guint8[]){orange[0], orange[1], orange[2], (guint8)(255 * MIN(inside + 0.5, 1))}, 4);
    }
  return picture;
}

static void assert_draws_the_disc(const MosaicScene *scene, int scale) {
  g_autoptr(MosaicPicture) drawn = draw(scene, DISC_SIDE * scale, DISC_SIDE * scale);
  assert_float_equal(covered_pixels(drawn) / scale / scale, G_PI * DISC_RADIUS * DISC_RADIUS, 12);
  assert_smooth_disc(drawn, DISC_SIDE / 2.0 * scale, DISC_RADIUS * scale, scale == 1 ? 0.5 : 1.2);
}

static void a_disc_on_transparency_gives_a_disc_with_no_dark_rim(void **state) {
  g_autoptr(MosaicPicture) picture = disc();
  mosaic_picture_bleed(picture);
  for (int hexagons = 0; hexagons < 2; hexagons++) {
    g_auto(MosaicScene) scene =
        clear_scene(picture, hexagons ? "hexagon" : "square", (MosaicGridOptions){.cell_size = 7});
    scene.look.correction.overlay = scene.look.correction.colour_adjust = 0.5;
    assert_draws_the_disc(&scene, 1);
    assert_draws_the_disc(&scene, 5);
  }
}

static void a_small_mask_gives_a_smooth_edge(void **state) {
  g_autoptr(MosaicPicture) keep = disc(), picture = test_picture_flat(5 * DISC_SIDE, 5 * DISC_SIDE, 0, 0, 0);
  g_auto(MosaicScene) scene = clear_scene(picture, "square", (MosaicGridOptions){.cell_size = 30, .keep = keep});
  assert_draws_the_disc(&scene, 5);
}

static void a_cell_turned_on_shows_where_nothing_is_visible(void **state) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(40, 40, 4);
  const MosaicGridEdit on = {{0, 1, 1}, TRUE};
  for (int bricks = 0; bricks < 2; bricks++) {
    g_auto(MosaicScene) scene = clear_scene(picture, bricks ? "brick" : "square",
                                            (MosaicGridOptions){.cell_size = 12, .edits = &on, .edit_count = 1});
    g_autoptr(MosaicPicture) drawn = draw(&scene, 40, 40);
    assert_float_equal(covered_pixels(drawn), bricks ? 72 : 144, 0.01);
  }
}

static void a_cell_turned_off_shows_the_background(void **state) {
  const MosaicGridEdit off = {{0, 1, 1}, FALSE};
  g_auto(MosaicScene) scene =
      scene_new(half_busy, oranges, "hexagon", (MosaicGridOptions){.cell_size = 32, .edits = &off, .edit_count = 1});
  memcpy(scene.look.background, (guint8[]){1, 2, 3, 255}, 4);
  g_autoptr(MosaicPicture) drawn = draw(&scene, WIDTH, HEIGHT);
  assert_int_equal(drawn->bands, 3);
  assert_memory_equal(mosaic_picture_at(drawn, 58, 40), scene.look.background, 3);
  assert_memory_equal(mosaic_picture_at(drawn, 30, 40), orange, 3);
}

static void grid_lines_lie_where_the_cell_changes(void **state) {
  static const char *const shapes[] = {"square", "puzzle", "star"};
  enum { SCALE = 4 };
  MosaicRect region = {37, 21, 300, 280};
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_auto(MosaicScene) scene =
        clear_scene(half_busy, shapes[i], (MosaicGridOptions){.cell_size = 32, .size_steps = 2, .split_bits = 3});
    g_autoptr(MosaicPicture) lines = mosaic_render_grid_lines(scene.grid, SCALE * WIDTH, SCALE * HEIGHT, region);
    for (int y = 0; y < region.height; y++)
      for (int x = 0; x < region.width; x++) {
        double across = (region.x + x + 0.5) / SCALE, down = (region.y + y + 0.5) / SCALE;
        int cell = mosaic_grid_cell_at(scene.grid, across, down);
        gboolean edge = cell != mosaic_grid_cell_at(scene.grid, across + 1.0 / SCALE, down) ||
                        cell != mosaic_grid_cell_at(scene.grid, across, down + 1.0 / SCALE);
        assert_int_equal(*mosaic_picture_at(lines, x, y), edge ? 255 : 0);
      }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(our_tiling_shapes_leave_no_speck),
      cmocka_unit_test(magnifiques_tiling_shapes_leave_no_speck),
      cmocka_unit_test(edges_are_smooth_and_unfringed_at_any_size),
      cmocka_unit_test(the_gap_is_as_wide_as_asked),
      cmocka_unit_test(a_gap_shows_in_every_shape_however_small_its_cells),
      cmocka_unit_test(a_disc_on_transparency_gives_a_disc_with_no_dark_rim),
      cmocka_unit_test(a_small_mask_gives_a_smooth_edge),
      cmocka_unit_test(a_cell_turned_on_shows_where_nothing_is_visible),
      cmocka_unit_test(a_cell_turned_off_shows_the_background),
      cmocka_unit_test(grid_lines_lie_where_the_cell_changes),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
