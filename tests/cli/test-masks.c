/* What --mask takes for the figure, and what for its background. */
#include "cli/program.h"

#include "support/photos.h"

#include <stdio.h>

enum { FIGURE_CELLS = 4 * 2, ALL_CELLS = 12 * 8 };

/* A figure of 4 × 2 cells. Colours are 0xRRGGBBAA. */
static void write_mask(const char *path, guint32 figure, guint32 background) {
  int bands = (figure & background & 255) == 255 ? 3 : 4;
  MosaicPicture *mask = mosaic_picture_new(MAIN_WIDTH, MAIN_HEIGHT, bands);
  for (int y = 0; y < MAIN_HEIGHT; y++)
    for (int x = 0; x < MAIN_WIDTH; x++) {
      guint32 colour = GUINT32_TO_BE(x >= 42 && x < 78 && y >= 32 && y < 48 ? figure : background);
      memcpy(mosaic_picture_at(mask, x, y), &colour, bands);
    }
  test_write_photo(".", path, mask);
}

static int count_cells(const char *command) {
  assert_runs("%s --map mask.tsv", command);
  g_autoptr(GArray) map = read_map("mask.tsv");
  return (int)map->len;
}

static void a_mask_is_what_stands_out(void **state) {
  static const guint32 cases[][2] = {
      {0xE01020FF, 0xFFFFFFFF}, {0x000000FF, 0x00000000}, {0xFFFFFFFF, 0xFFFFFF00},
      {0xFFFFFFFF, 0x000000FF}, {0x000060FF, 0x000000FF}, {0xFFF0A0FF, 0xFFFFFFFF},
      {0xC0C0C0FF, 0xFFFFFFFF}, {0xFFFFFFFF, 0x2080E0FF}, {0x20C020FF, 0xE02020FF},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_mask("mask.png", cases[i][0], cases[i][1]);
    assert_int_equal(count_cells(GENERATE "--mask mask.png"), FIGURE_CELLS);
  }
  write_mask("mask.jpg", 0xE01020FF, 0xFFFFFFFF);
  assert_int_equal(count_cells(GENERATE "--mask mask.jpg"), FIGURE_CELLS);
}

static void opaque_black_is_left_empty_wherever_it_is(void **state) {
  write_mask("mask.png", 0x000000FF, 0xFFFFFFFF);
  assert_runs(GENERATE "--mask mask.png --background red --width 120 -o holed.png");
  g_autoptr(MosaicPicture) holed = read_picture("holed.png");
  assert_memory_equal(mosaic_picture_at(holed, 60, 40), "\xFF\0\0", 3);
  assert_memory_not_equal(mosaic_picture_at(holed, 5, 5), "\xFF\0\0", 3);
  write_mask("mask.png", 0xFFFFFFFF, 0xFFFFFFFF);
  assert_int_equal(count_cells(GENERATE "--mask mask.png"), ALL_CELLS);
  write_mask("mask.png", 0x000000FF, 0x000000FF);
  assert_fails(1, "no cells", GENERATE "--mask mask.png");
}

static void an_svg_is_a_mask(void **state) {
  write_text("mask.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 12 8'>"
                         "<rect x='4.2' y='3.2' width='3.6' height='1.6'/></svg>");
  assert_int_equal(count_cells(GENERATE "--mask mask.svg --project svg.mosaic"), FIGURE_CELLS);
  assert_int_equal(count_cells("render svg.mosaic"), FIGURE_CELLS);
}

static void a_stored_project_reads_its_mask_as_it_did(void **state) {
  write_mask("red.png", 0xE01020FF, 0xFFFFFFFF);
  write_text("old.mosaic", "{\"format\": \"mosaic-project\", \"version\": 1, \"main\": \"main.png\", \"libraries\": "
                           "[\"photos.mil\"], \"settings\": {\"columns\": 12, \"mask\": \"red.png\"}}");
  assert_int_equal(count_cells("generate old.mosaic --project new.mosaic"), ALL_CELLS);
  assert_int_equal(rename("red.png", "moved.png"), 0);
  assert_int_equal(count_cells("render new.mosaic --mask moved.png"), ALL_CELLS);
  assert_int_equal(count_cells("generate new.mosaic --mask moved.png --project new.mosaic"), ALL_CELLS);
  write_mask("another.png", 0xE01020FF, 0xFFFFFFFF);
  assert_int_equal(count_cells("generate new.mosaic --mask another.png"), FIGURE_CELLS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_mask_is_what_stands_out),
      cmocka_unit_test(opaque_black_is_left_empty_wherever_it_is),
      cmocka_unit_test(an_svg_is_a_mask),
      cmocka_unit_test(a_stored_project_reads_its_mask_as_it_did),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
