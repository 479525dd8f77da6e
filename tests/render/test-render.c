/* What the cells show. */
#include "render/scenes.h"

#include "base/parallel.h"
#include "colour/lab.h"
#include "layout/shape.h"
#include "render/tile-cache.h"

enum { PHOTOS = 5, SIDE = 32 };

static MosaicLibrary *library;

static int set_up(void **state) {
  MosaicPicture *photos[PHOTOS];
  for (int i = 0; i < PHOTOS; i++)
    photos[i] = test_picture_smooth(i, SIDE, SIDE);
  library = library_of(photos, PHOTOS, SIDE);
  return 0;
}

static int tear_down(void **state) {
  mosaic_library_unref(library);
  return 0;
}

static void assert_same_picture(const MosaicPicture *picture, const MosaicPicture *other) {
  assert_int_equal(mosaic_picture_bytes(picture), mosaic_picture_bytes(other));
  assert_true(memcmp(picture->pixels, other->pixels, mosaic_picture_bytes(picture)) == 0);
}

static void photos_are_untouched_and_mirrored_only_by_their_variant(void **state) {
  static const char *const shapes[] = {"square", "triangle"};
  g_autoptr(MosaicPicture) picture = test_picture_noise(1, 100, 70);
  for (gsize shape = 0; shape < G_N_ELEMENTS(shapes); shape++) {
    g_auto(MosaicScene) scene = scene_new(picture, library, shapes[shape], (MosaicGridOptions){.cell_size = SIDE});
    for (int i = 0; i < scene.plan->count; i++)
      scene.plan->placements[i].variant = i % 3 == 0;
    g_autoptr(MosaicPicture) drawn = draw(&scene, 100, 70);
    int checked = 0;
    for (int y = 0; y < 70; y += 3)
      for (int x = 0; x < 100; x += 3) {
        int cell = mosaic_grid_cell_at(scene.grid, x + 0.5, y + 0.5), corners = 0;
        for (int corner = 0; corner < 4; corner++)
          corners += cell == mosaic_grid_cell_at(scene.grid, x + 0.999 * (corner & 1), y + 0.999 * (corner >> 1));
        if (corners < 4)
          continue;
        MosaicArea box = mosaic_grid_cell(scene.grid, cell)->box;
        g_autoptr(MosaicPicture) tile = mosaic_library_stored(library, cell % PHOTOS, NULL);
        int across = x - (int)box.x, down = y - (int)rint(box.y);
        assert_memory_equal(mosaic_picture_at(drawn, x, y),
                            mosaic_picture_at(tile, cell % 3 ? across : SIDE - 1 - across, down), 3);
        checked++;
      }
    assert_true(checked > 600);
  }
}

/* Its left half is red, and its right half transparent. */
static void a_cut_out_shows_the_background(void **state) {
  MosaicPicture *photo = mosaic_picture_new(SIDE, SIDE, 4);
  for (int i = 0; i < SIDE * SIDE; i++)
    memcpy(photo->pixels + 4 * i, (guint8[]){200, 0, 0, i % SIDE < SIDE / 2 ? 255 : 0}, 4);
  g_autoptr(MosaicLibrary) cut_outs = library_of(&photo, 1, SIDE);
  g_autoptr(MosaicPicture) picture = test_picture_flat(4 * SIDE, 4 * SIDE, 90, 90, 90);
  static const char *const shapes[] = {"square", "hexagon"};
  static const guint8 backgrounds[][4] = {{0, 0, 255, 255}, {255, 255, 255, 255}, {0, 0, 0, 0}};
  for (int trial = 0; trial < 12; trial++) {
    g_auto(MosaicScene) scene = scene_new(picture, cut_outs, shapes[trial % 2], (MosaicGridOptions){.cell_size = SIDE});
    memcpy(scene.look.background, backgrounds[trial / 2 % 3], 4);
    gboolean is_relit = trial >= 6;
    scene.look.correction.relight = is_relit ? 0.7 : 0;
    int cell = mosaic_grid_cell_at(scene.grid, 2 * SIDE + 1, 2 * SIDE + 1);
    MosaicArea box = mosaic_grid_cell(scene.grid, cell)->box;
    for (int scale = 1; scale <= 40; scale += 39) {
      g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(&scene, NULL);
      MosaicRect middle = {(int)((box.x + box.width / 4) * scale), (int)((box.y + box.height / 2) * scale),
                           SIDE / 2 * scale, 1};
      g_autoptr(MosaicPicture) row = draw_region(renderer, 4 * SIDE * scale, 4 * SIDE * scale, middle);
      assert_memory_equal(mosaic_picture_at(row, row->width - 1, 0), scene.look.background, row->bands);
      assert_true(row->bands == 3 || row->pixels[3] == 255);
      assert_true(is_relit || memcmp(row->pixels, (guint8[]){200, 0, 0}, 3) == 0);
    }
    g_autoptr(MosaicPicture) specks = draw(&scene, 4, 4);
    assert_true(specks->bands == 3 || abs(mosaic_picture_at(specks, 2, 2)[3] - 128) < 8);
  }
}

static MosaicColour mean_colour(const MosaicPicture *picture, const MosaicPicture *stencil) {
  MosaicLight sum = {0};
  float count = 0;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (*mosaic_picture_at(stencil, x, y)) {
        const guint8 *rgb = mosaic_picture_at(picture, x, y);
        const float *linear = mosaic_linear_levels();
        sum = (MosaicLight){sum.red + linear[rgb[0]], sum.green + linear[rgb[1]], sum.blue + linear[rgb[2]]};
        count++;
      }
  return mosaic_lab_from_light((MosaicLight){sum.red / count, sum.green / count, sum.blue / count});
}

static void colour_adjust_moves_every_pixel_by_its_share_of_the_difference(void **state) {
  /* Stripes, whose mean in linear light is far from that of their levels; the corners lie outside a diamond. */
  g_autoptr(MosaicPicture) picture = test_picture_flat(SIDE, SIDE, 60, 70, 90),
                           tile = test_picture_noise(3, SIDE, SIDE);
  for (int y = 0; y < SIDE; y++)
    memset(mosaic_picture_at(picture, 0, y), 220, y % 2 ? 3 * SIDE : y < 12 ? 12 : 0);
  for (gsize i = 0; i < mosaic_picture_bytes(tile); i++)
    tile->pixels[i] = (i % 3 ? 70 : 100) + tile->pixels[i] / 8 + i / 64;
  g_autoptr(MosaicLibrary) one = library_of((MosaicPicture *[]){mosaic_picture_ref(tile)}, 1, SIDE);
  for (int diamonds = 0; diamonds < 2; diamonds++) {
    g_auto(MosaicScene) scene =
        scene_new(picture, one, diamonds ? "diamond" : "square", (MosaicGridOptions){.cell_size = SIDE});
    float share = diamonds ? 1.0f : 0.3f;
    scene.look.correction.colour_adjust = share;
    g_autoptr(MosaicPicture) drawn = draw(&scene, SIDE, SIDE), stencil = mosaic_picture_new(SIDE, SIDE, 1);
    mosaic_grid_stencil(scene.grid, mosaic_grid_find(scene.grid, (MosaicCellId){0}), stencil);
    MosaicColour wanted = mean_colour(picture, stencil), found = mean_colour(tile, stencil);
    assert_true(wanted.l - found.l > 10);
    for (int i = 0; i < 144; i++) {
      MosaicColour before = mosaic_lab_from_srgb(mosaic_picture_at(tile, 10 + i % 12, 10 + i / 12));
      MosaicColour after = mosaic_lab_from_srgb(mosaic_picture_at(drawn, 10 + i % 12, 10 + i / 12));
      assert_float_equal(after.l - before.l, share * (wanted.l - found.l), 0.3);
      assert_float_equal(after.a - before.a, share * (wanted.a - found.a), 0.7);
      assert_float_equal(after.b - before.b, share * (wanted.b - found.b), 0.7);
    }
  }
}

static void the_overlay_blends_in_the_main_picture(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_noise(1, 100, 70);
  g_auto(MosaicScene) scene = scene_new(picture, library, "hexagon", (MosaicGridOptions){.cell_size = 20});
  g_autoptr(MosaicPicture) bare = draw(&scene, 100, 70);
  scene.look.correction.overlay = 0.25;
  g_autoptr(MosaicPicture) blended = draw(&scene, 100, 70);
  for (gsize i = 0; i < mosaic_picture_bytes(bare); i++)
    assert_float_equal(blended->pixels[i], 0.75 * bare->pixels[i] + 0.25 * picture->pixels[i], 0.51);
  scene.look.correction.overlay = 1;
  g_autoptr(MosaicPicture) covered = draw(&scene, 100, 70);
  assert_same_picture(covered, picture);
}

static void cells_with_no_photo_yet_show_the_main_picture(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_noise(1, 100, 70);
  for (int size = 2; size < 30; size += 11) {
    g_auto(MosaicScene) scene =
        scene_new(picture, library, size > 20 ? "square" : "puzzle", (MosaicGridOptions){.cell_size = size});
    for (int i = 0; i < scene.plan->count; i++)
      scene.plan->placements[i].photo = MOSAIC_NO_PHOTO;
    g_autoptr(MosaicPicture) drawn = draw(&scene, 100, 70);
    assert_same_picture(drawn, picture);
  }
}

static void large_tiles_come_from_the_originals(void **state) {
  g_autoptr(MosaicPicture) original = test_picture_noise(1, 300, 300), picture = test_picture_flat(8, 8, 0, 0, 0);
  g_autoptr(MosaicLibrary) small = library_of((MosaicPicture *[]){mosaic_picture_ref(original)}, 1, SIDE);
  g_auto(MosaicScene) scene = scene_new(picture, small, "square", (MosaicGridOptions){.cell_size = 8});
  g_autoptr(MosaicPicture) drawn = draw(&scene, 300, 300);
  assert_same_picture(drawn, original);
}

typedef struct {
  MosaicRenderer *renderer;
  int width, height;
  MosaicRect view;
  const MosaicPicture *whole;
} Cutting;

static gboolean piece_matches(gint64 seed, int worker, gpointer data, GError **error) {
  const Cutting *cutting = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  MosaicRect view = cutting->view;
  int x = g_rand_int_range(random, 0, view.width), y = g_rand_int_range(random, 0, view.height);
  MosaicRect piece = {view.x + x, view.y + y, g_rand_int_range(random, 1, view.width - x + 1),
                      g_rand_int_range(random, 1, view.height - y + 1)};
  g_autoptr(MosaicPicture) drawn =
      mosaic_render(cutting->renderer, cutting->width, cutting->height, piece, NULL, error);
  for (int row = 0; drawn && row < piece.height; row++)
    if (memcmp(mosaic_picture_at(drawn, 0, row), mosaic_picture_at(cutting->whole, x, y + row),
               (gsize)piece.width * drawn->bands) != 0)
      return mosaic_fail(error, MOSAIC_ERROR_OUTPUT, "row %d of %d × %d at %d, %d differs, %d wide", row, piece.width,
                         piece.height, piece.x, piece.y, cutting->width);
  return drawn != NULL;
}

static MosaicPicture *picture_with_a_clear_corner(void) {
  g_autoptr(MosaicPicture) noise = test_picture_noise(1, 90, 60);
  MosaicPicture *picture = mosaic_picture_new(90, 60, 4);
  for (int y = 0; y < 60; y++)
    for (int x = 0; x < 90; x++) {
      memcpy(mosaic_picture_at(picture, x, y), mosaic_picture_at(noise, x < 45 ? 0 : x, x < 45 ? 0 : y), 3);
      mosaic_picture_at(picture, x, y)[3] = x + y < 30 ? 0 : 255;
    }
  return picture;
}

static MosaicLook random_look(GRand *random) {
  return (MosaicLook){{0.8 * g_rand_boolean(random), 0.4 * g_rand_boolean(random), 0.2 * g_rand_boolean(random),
                       g_rand_int_range(random, 0, 3)},
                      0.13 * g_rand_boolean(random),
                      {9, 99, 199, 255 - 200 * g_rand_boolean(random)}};
}

static void no_cut_thread_or_cache_changes_a_byte(void **state) {
  static const int widths[] = {13, 71, 290, 2999, 20011, 1000000};
  const MosaicGridEdit edits[] = {{{0, 1, 2}, FALSE}, {{0, 0, 0}, TRUE}};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(MosaicPicture) picture = picture_with_a_clear_corner();
  for (const char *const *name = mosaic_shape_names(); *name; name++) {
    MosaicGridOptions options = {.cell_size = 13,
                                 .aspect = g_rand_boolean(random) ? 1 : 1.5,
                                 .size_steps = 2,
                                 .split_bits = 2,
                                 .edits = edits,
                                 .edit_count = 2};
    g_auto(MosaicScene) scene = scene_new(picture, library, *name, options);
    for (int i = 0; i < scene.plan->count; i++)
      scene.plan->placements[i].variant = g_rand_int_range(random, 0, 4);
    g_autoptr(MosaicRenderer) used = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
      scene.look = random_look(random);
      g_autoptr(MosaicRenderer) fresh = mosaic_renderer_new(&scene, NULL), previous = used;
      used = mosaic_renderer_new(&scene, previous);
      int width = widths[i], height = width * 2 / 3;
      MosaicRect view = {0, 0, MIN(width, 290), MIN(height, 270)};
      view.x = g_rand_int_range(random, 0, width - view.width + 1);
      view.y = g_rand_int_range(random, 0, height - view.height + 1);
      g_autoptr(MosaicPicture) whole = draw_region(fresh, width, height, view);
      g_autoptr(GError) error = NULL;
      mosaic_parallel_for(&(MosaicTask){.threads = 3}, 6, piece_matches, &(Cutting){used, width, height, view, whole},
                          &error);
      assert_no_error(error);
    }
  }
}

static void a_full_cache_drops_the_tile_used_longest_ago(void **state) {
  g_autoptr(MosaicTileCache) cache = mosaic_tile_cache_new(library, 2 * 3 * 50 * 50 + 1000);
  MosaicPicture *tiles[6];
  static const int order[] = {0, 1, 0, 2, 0, 1};
  for (int i = 0; i < 6; i++)
    tiles[i] = mosaic_tile_cache_get(cache, (MosaicTileKey){{0, 0, 1, 1}, order[i], 50, 50, FALSE}, NULL, NULL);
  assert_ptr_equal(tiles[4], tiles[0]);
  assert_ptr_not_equal(tiles[5], tiles[1]);
  assert_same_picture(tiles[5], tiles[1]);
  for (int i = 0; i < 6; i++)
    mosaic_picture_unref(tiles[i]);
}

static void drawing_can_be_cancelled(void **state) {
  g_autoptr(MosaicPicture) picture = test_picture_flat(8, 8, 0, 0, 0);
  g_auto(MosaicScene) scene = scene_new(picture, library, "square", (MosaicGridOptions){.cell_size = 8});
  g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(&scene, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_autoptr(GError) error = NULL;
  assert_null(
      mosaic_render(renderer, 8, 8, (MosaicRect){0, 0, 8, 8}, &(MosaicTask){.cancellable = cancellable}, &error));
  assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(photos_are_untouched_and_mirrored_only_by_their_variant),
      cmocka_unit_test(a_cut_out_shows_the_background),
      cmocka_unit_test(colour_adjust_moves_every_pixel_by_its_share_of_the_difference),
      cmocka_unit_test(the_overlay_blends_in_the_main_picture),
      cmocka_unit_test(cells_with_no_photo_yet_show_the_main_picture),
      cmocka_unit_test(large_tiles_come_from_the_originals),
      cmocka_unit_test(no_cut_thread_or_cache_changes_a_byte),
      cmocka_unit_test(a_full_cache_drops_the_tile_used_longest_ago),
      cmocka_unit_test(drawing_can_be_cancelled),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
