/* Pins, swaps and cells that are turned off keep their places, and held photos their crops and heads. */
#include "cli/program.h"

#include "library/variants.h"
#include "support/photos.h"

static const MapLine *line_at(const GArray *map, double x, double y) {
  for (guint i = 0; i < map->len; i++) {
    const MapLine *line = &g_array_index(map, MapLine, i);
    if (x >= line->x && x < line->x + line->width && y >= line->y && y < line->y + line->height)
      return line;
  }
  return NULL;
}

static void holds_and_holes_keep_their_places_in_any_grid(void **state) {
  static const char *const grids[] = {"--columns 36",
                                      "--columns 5",
                                      "--cell-size 7",
                                      "--print 5x5cm",
                                      "--reset print",
                                      "--cell-aspect 4:3",
                                      "--reset cell-aspect --columns 12"};
  assert_runs(GENERATE "--pin 8,1=3 --swap 3,6=4 --cell-off 4..7,3..4 --project p.mosaic --map first.tsv");
  for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
    assert_runs("generate p.mosaic %s --project p.mosaic --map made.tsv", grids[i]);
    g_autoptr(GArray) map = read_map("made.tsv");
    assert_int_equal(line_at(map, 85, 15)->photo, 3);
    assert_int_equal(line_at(map, 35, 65)->photo, 4);
    assert_null(line_at(map, 60, 40));
    assert_runs("render p.mosaic --map drawn.tsv");
    assert_true(same_contents("made.tsv", "drawn.tsv"));
  }
  assert_true(same_contents("made.tsv", "first.tsv"));
}

static void a_pin_of_version_1_keeps_its_place_too(void **state) {
  write_text("old.mosaic", "{\"format\": \"mosaic-project\", \"version\": 1, \"main\": \"main.png\", \"libraries\": "
                           "[\"photos.mil\"], \"settings\": {\"columns\": 12}, "
                           "\"pins\": [{\"col\": 8, \"row\": 1, \"name\": \"03.png\"}]}");
  assert_runs("generate old.mosaic --columns 36 --map old.tsv");
  g_autoptr(GArray) map = read_map("old.tsv");
  assert_int_equal(line_at(map, 85, 15)->photo, 3);
}

static void pins_that_meet_in_one_cell_stand_side_by_side(void **state) {
  assert_runs(GENERATE "--pin 0,0=3 --pin 1,0=4 --swap 1,1=5 --project p.mosaic");
  assert_runs("generate p.mosaic --columns 3 --project p.mosaic --map made.tsv");
  assert_runs("render p.mosaic --map drawn.tsv");
  assert_true(same_contents("made.tsv", "drawn.tsv"));
  g_autoptr(GArray) map = read_map("made.tsv");
  assert_true(map_find(map, 0, 0)->photo == 3 && map_find(map, 1, 0)->photo == 4 && map_find(map, 0, 1)->photo == 5);

  assert_runs("generate p.mosaic --pin 1,0=6 --project p.mosaic");
  assert_runs("generate p.mosaic --release 0,1 --project p.mosaic");
  g_autofree char *text = read_text("p.mosaic");
  assert_null(strstr(text, "\"name\" : \"04.png\""));
  assert_null(strstr(text, "\"name\" : \"05.png\""));
}

static void a_photo_pinned_where_it_stands_keeps_its_crop(void **state) {
  assert_runs("generate main.png -l photos --columns 12 --style texture --project p.mosaic --map before.tsv");
  g_autoptr(GArray) before = read_map("before.tsv");
  const MapLine *stood = map_find(before, 4, 4);
  assert_runs("generate p.mosaic --pin 4,4=%s --variants none --crop entropy --map after.tsv", stood->name);
  g_autoptr(GArray) after = read_map("after.tsv");
  assert_int_not_equal(stood->variant, 0);
  assert_true(mosaic_area_equal(map_find(after, 4, 4)->crop, stood->crop));
}

static void a_crop_by_hand_is_part_of_the_project(void **state) {
  assert_runs("generate main.png -l photos --columns 12 --pin 0,0=03.png --project p.mosaic --map plain.tsv");
  assert_runs("render p.mosaic --crop-photo 03.png=8,6,12 --project p.mosaic -o cropped.png --map cropped.tsv");
  g_autoptr(GArray) map = read_map("cropped.tsv");
  assert_true(mosaic_area_equal(map_find(map, 0, 0)->crop, (MosaicArea){0.25, 0.25, 0.375, 0.5}));
  assert_runs("render p.mosaic -o again.png");
  assert_true(same_contents("cropped.png", "again.png"));
  g_autofree char *files = list_folder(".");
  assert_null(strstr(files, "p.mosaic."));
  assert_runs("render p.mosaic --crop-photo 03.png=auto --map auto.tsv");
  assert_true(same_contents("plain.tsv", "auto.tsv"));
  assert_fails(2, "32 × 24", "render p.mosaic --crop-photo 03.png=30,0,12 -o no.png");
  assert_fails(2, "PHOTO=X,Y,SIDE", "render p.mosaic --crop-photo 03.png -o no.png");
}

static gboolean shows(MosaicArea crop, MosaicArea head) {
  const double hair = 0.02;
  return head.x + hair >= crop.x && head.y + hair >= crop.y && head.x + head.width <= crop.x + crop.width + hair &&
         head.y + head.height <= crop.y + crop.height + hair;
}

/* Of the cells of the first row, those that cut the largest head of their photo. */
static int count_cut_heads(const MosaicLibrary *library, const char *arguments) {
  assert_runs("generate main.png -l people --columns 12 %s --map heads.tsv", arguments);
  g_autoptr(GArray) map = read_map("heads.tsv");
  int cut = 0;
  for (int col = 0; col < 12; col++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, map_find(map, col, 0)->photo);
    MosaicArea whole = mosaic_variant_area(photo, 0, (MosaicFraming){1, TRUE});
    cut += photo->head_count > 0 && photo->heads[0].certainty >= 0.5 && shows(whole, photo->heads[0].area) &&
           !shows(map_find(map, col, 0)->crop, photo->heads[0].area);
  }
  return cut;
}

static void a_held_photo_keeps_its_heads(void **state) {
  test_need_face_model();
  g_autofree char *source = test_data_path("photos/portraits");
  test_make_link(source, "people");
  g_autoptr(MosaicLibrary) library = test_open_library("people", (MosaicLibraryOptions){0}, NULL);
  g_autoptr(GString) pins = g_string_new("--style texture"), tight = g_string_new("--style texture");
  for (int col = 0; col < 12; col++) {
    int photo = col % mosaic_library_count(library);
    g_string_append_printf(pins, " --%s %d,0=%d", col % 4 ? "pin" : "swap", col, photo);
    g_string_append_printf(tight, " --pin %d,0,0,22=%d", col, photo);
  }
  assert_int_not_equal(count_cut_heads(library, tight->str), 0);
  assert_int_equal(count_cut_heads(library, pins->str), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(holds_and_holes_keep_their_places_in_any_grid),
      cmocka_unit_test(a_pin_of_version_1_keeps_its_place_too),
      cmocka_unit_test(pins_that_meet_in_one_cell_stand_side_by_side),
      cmocka_unit_test(a_photo_pinned_where_it_stands_keeps_its_crop),
      cmocka_unit_test(a_crop_by_hand_is_part_of_the_project),
      cmocka_unit_test(a_held_photo_keeps_its_heads),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
