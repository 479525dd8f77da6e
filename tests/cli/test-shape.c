#include "cli/program.h"

#include "layout/shape.h"

static void list_names_every_built_in_shape(void **state) {
  assert_runs("shape list");
  assert_holds(last_output(), "shape\tcoverage\nsquare\t100.0%\n");
  assert_holds(last_output(), "\ncircle\t90.5%\n");
  for (const char *const *name = mosaic_shape_names(); *name; name++)
    assert_holds(last_output(), *name);
}

/* Six pixels of an 8 × 4 picture are white. */
static void write_mask(void) {
  MosaicPicture *mask = test_picture_flat(8, 4, 0, 0, 0);
  memset(mask->pixels, 255, 3 * 6);
  write_picture("mask.png", mask);
}

static void import_takes_every_spacing_offset_and_flip(void **state) {
  write_mask();
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++) {
    assert_runs("shape import mask.png -o made.mcs --%s %s", field->name, field->is_flip ? "" : "11");
    assert_runs("shape info made.mcs");
    g_autofree char *line = g_strdup_printf("\n%s\t%s\n", field->name, field->is_flip ? "yes" : "11");
    assert_holds(last_output(), line);
  }
  assert_holds(last_output(), "name\tmade\nsize\t8\nrow-spacing\t4\ncolumn-spacing\t8\n");
  assert_holds(last_output(), "pixels-on\t6\n");

  assert_runs("shape import mask.png -o made.mcs --invert --name 'a\tb' --row-spacing 5 --odd-row-offset -3");
  assert_runs("shape info made.mcs");
  assert_holds(last_output(), "name\ta\\tb\n");
  assert_holds(last_output(), "alternate-row-spacing\t5\nalternate-column-spacing\t8\nodd-row-offset\t-3\n");
  assert_holds(last_output(), "pixels-on\t26\n");
}

static void an_exported_shape_makes_the_same_mosaic(void **state) {
  assert_runs("shape export puzzle -o whole.mcs");
  assert_runs("shape export whole.mcs -o piece.png");
  assert_runs("shape import piece.png --row-spacing 400 --column-spacing 400 -o again.mcs");
  assert_runs(GENERATE "--shape puzzle --width 200 -o built-in.png");
  assert_runs(GENERATE "--shape again.mcs --width 200 -o again.png");
  assert_true(same_contents("built-in.png", "again.png"));
  assert_runs("shape export puzzle --tiling -o tiling.png");
  assert_picture_size("tiling.png", 960, 640);
}

static void bad_shapes_and_outputs_are_refused(void **state) {
  write_mask();
  write_picture("black.png", test_picture_flat(8, 8, 0, 0, 0));
  assert_fails(1, "“black.png” as a shape. The shape's mask is empty", "shape import black.png -o no.mcs");
  assert_fails(1, "never advance", "shape import mask.png -o no.mcs --column-spacing 0");
  assert_fails(2, "--row-spacing", "shape import mask.png -o no.mcs --row-spacing wide");
  assert_fails(2, "-o FILE.mcs", "shape import mask.png");
  assert_fails(2, "also an input", "shape import mask.png -o mask.png");
  assert_fails(2, ".mcs or .png", "shape export star -o no.jpg");
  assert_fails(1, "mosaic shape import", GENERATE "--shape mask.png -o no.jpg");
  assert_false(g_file_test("no.mcs", G_FILE_TEST_EXISTS) || g_file_test("no.jpg", G_FILE_TEST_EXISTS));
}

static void write_cut_out(const char *path, guint8 hidden) {
  MosaicPicture *picture = mosaic_picture_new(MAIN_WIDTH, MAIN_HEIGHT, 4);
  for (int y = 0; y < MAIN_HEIGHT; y++)
    for (int x = 0; x < MAIN_WIDTH; x++)
      memcpy(mosaic_picture_at(picture, x, y),
             x + y < 93 ? (guint8[]){200, 99, 9, 255} : (guint8[]){hidden, hidden, hidden, 0}, 4);
  write_picture(path, picture);
}

static void colours_under_transparency_change_nothing(void **state) {
  const char *const options = "--library photos.mil --columns 7 --shape hexagon --overlay 40 --background transparent";
  write_cut_out("on-black.png", 0);
  write_cut_out("on-white.png", 255);
  assert_runs("generate on-black.png %s -o from-black.png", options);
  assert_runs("generate on-white.png %s -o from-white.png", options);
  assert_true(same_contents("from-black.png", "from-white.png"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(list_names_every_built_in_shape),
      cmocka_unit_test(import_takes_every_spacing_offset_and_flip),
      cmocka_unit_test(an_exported_shape_makes_the_same_mosaic),
      cmocka_unit_test(bad_shapes_and_outputs_are_refused),
      cmocka_unit_test(colours_under_transparency_change_nothing),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
