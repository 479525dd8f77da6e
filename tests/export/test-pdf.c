/* PDFs as Poppler draws them and qpdf checks them. */
#include "export/scenes.h"

#include <locale.h>

/* Drawn at five pixels a millimetre, as they were made, so that pixels compare. */
#define DPI 127
#define PIXELS_A_MILLIMETRE 5

static char *run(const char *const *command) {
  g_autofree char *program = g_find_program_in_path(command[0]);
  if (!program) {
    print_message("Skipped: %s is not installed.\n", command[0]);
    skip();
  }
  char *output = NULL;
  g_autofree char *complaints = NULL;
  int status = 0;
  assert_true(
      g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaints, &status, NULL));
  assert_string_equal(complaints, "");
  assert_int_equal(status, 0);
  return output;
}

static char *export_checked(MosaicExportOptions options) {
  char *path = scene_export(scene_opaque(), "out.pdf", options, 0);
  g_free(run((const char *[]){"qpdf", "--check", path, NULL}));
  return path;
}

/* `unit` is the page's own, in points. */
static void assert_box(const char *path, int page, const char *name, double unit, MosaicArea millimetres) {
  g_autofree char *number = g_strdup_printf("%d", page);
  g_autofree char *info = run((const char *[]){"pdfinfo", "-box", "-f", number, "-l", number, path, NULL});
  char *next = strstr(info, name);
  assert_non_null(next);
  next += strlen(name) + 1;
  double edges[] = {millimetres.x, millimetres.y, millimetres.x + millimetres.width,
                    millimetres.y + millimetres.height};
  for (gsize i = 0; i < G_N_ELEMENTS(edges); i++) {
    double found = g_ascii_strtod(next, &next) * unit / 72 * MOSAIC_INCH;
    assert_float_equal(found, edges[i], 0.01);
  }
}

static MosaicPicture *draw_page(const char *path, int page) {
  g_autofree char *number = g_strdup_printf("%d", page), *png = g_strconcat(path, ".png", NULL);
  g_free(
      run((const char *[]){"pdftoppm", "-png", "-r", G_STRINGIFY(DPI), "-f", number, "-singlefile", path, path, NULL}));
  return read_picture(png);
}

static MosaicRect in_pixels(MosaicRect area) {
  const int scale = PIXELS_A_MILLIMETRE;
  return (MosaicRect){area.x * scale, area.y * scale, area.width * scale, area.height * scale};
}

static MosaicPicture *part_of(const MosaicPicture *page, MosaicRect millimetres) {
  MosaicRect area = in_pixels(millimetres);
  MosaicPicture *part = mosaic_picture_new(area.width, area.height, 3);
  mosaic_picture_average(page, (MosaicArea){area.x, area.y, area.width, area.height}, part);
  return part;
}

/* Of a print that is 150 mm wide. Poppler may stretch a picture by a pixel; a slip of a millimetre differs by 10. */
static void assert_shows(const MosaicPicture *page, int left, int top, MosaicRect of_print) {
  g_autoptr(MosaicPicture) found = part_of(page, (MosaicRect){left, top, of_print.width, of_print.height});
  g_autoptr(MosaicPicture) expected = scene_draw(scene_opaque(), 150 * PIXELS_A_MILLIMETRE, in_pixels(of_print));
  assert_float_equal(mean_difference(found, expected), 0, 5);
}

static double ink_in(const MosaicPicture *page, MosaicRect millimetres) {
  g_autoptr(MosaicPicture) part = part_of(page, millimetres);
  g_autoptr(MosaicPicture) white = test_picture_flat(part->width, part->height, 255, 255, 255);
  return mean_difference(part, white);
}

static void one_page_has_the_prints_size(void **state) {
  g_autofree char *path = export_checked((MosaicExportOptions){.print = paper("15x10cm"), .dpi = DPI});
  assert_box(path, 1, "MediaBox", 1, (MosaicArea){0, 0, 150, 100});
  g_autoptr(MosaicPicture) page = draw_page(path, 1);
  assert_shows(page, 0, 0, (MosaicRect){0, 0, 150, 100});
  g_autofree char *pictures = run((const char *[]){"pdfimages", "-list", path, NULL});
  assert_true(g_regex_match_simple(" 750 +500 +icc .* 127 +127 ", pictures, 0, 0));
}

static void panels_bleed_into_their_neighbours(void **state) {
  MosaicExportOptions options = {.print = paper("15x10cm"), .dpi = DPI, .panel = paper("6x6cm"), .bleed = 4};
  g_autofree char *path = export_checked(options);
  assert_box(path, 2, "MediaBox", 1, (MosaicArea){0, 0, 88, 88});
  assert_box(path, 2, "BleedBox", 1, (MosaicArea){10, 10, 68, 68});
  assert_box(path, 2, "TrimBox", 1, (MosaicArea){14, 14, 60, 60});
  assert_box(path, 6, "TrimBox", 1, (MosaicArea){14, 14, 30, 40});
  g_autoptr(MosaicPicture) top_middle = draw_page(path, 2);
  g_autoptr(MosaicPicture) bottom_right = draw_page(path, 6);
  assert_shows(top_middle, 10, 14, (MosaicRect){56, 0, 68, 64});
  assert_shows(bottom_right, 10, 10, (MosaicRect){116, 56, 34, 44});
}

static void the_outer_bleed_mirrors_the_print_and_marks_show_the_cuts(void **state) {
  g_autofree char *path = export_checked((MosaicExportOptions){.print = paper("15x10cm"), .dpi = DPI, .bleed = 4});
  g_autoptr(MosaicPicture) page = draw_page(path, 1);
  assert_shows(page, 14, 14, (MosaicRect){0, 0, 150, 100});
  g_autoptr(MosaicPicture) edge = part_of(page, (MosaicRect){10, 10, 8, 108});
  g_autoptr(MosaicPicture) mirrored = mosaic_picture_new(edge->width, edge->height, 3);
  for (int y = 0; y < edge->height; y++)
    for (int x = 0; x < edge->width; x++)
      memcpy(mosaic_picture_at(mirrored, x, y), mosaic_picture_at(edge, edge->width - 1 - x, y), 3);
  assert_float_equal(mean_difference(edge, mirrored), 0, 3);

  for (int corner = 0; corner < 4; corner++) {
    int right = corner % 2, low = corner / 2;
    assert_true(ink_in(page, (MosaicRect){right ? 170 : 5, low ? 113 : 13, 3, 2}) > 5);
    assert_true(ink_in(page, (MosaicRect){right ? 163 : 13, low ? 120 : 5, 2, 3}) > 5);
  }
  assert_true(ink_in(page, (MosaicRect){15, 0, 148, 9}) == 0);
}

static void named_panels_are_whole_sheets(void **state) {
  g_autofree char *path =
      export_checked((MosaicExportOptions){.print = paper("50x18cm"), .dpi = 30, .panel = paper("A4")});
  assert_box(path, 2, "MediaBox", 1, (MosaicArea){0, 0, 297, 210});
  assert_box(path, 2, "TrimBox", 1, (MosaicArea){23.5, 15, 250, 180});
}

static void a_wall_has_a_larger_unit_and_several_pictures(void **state) {
  g_autofree char *path = export_checked((MosaicExportOptions){.print = paper("800x1cm"), .dpi = 60});
  assert_box(path, 1, "MediaBox", 2, (MosaicArea){0, 0, 8000, 10});
  g_autofree char *page = run((const char *[]){"qpdf", "--json", path, NULL});
  assert_non_null(strstr(page, "\"/UserUnit\": 2"));
  g_autofree char *pictures = run((const char *[]){"pdfimages", "-list", path, NULL});
  assert_true(g_regex_match_simple(" 16032 +24 .*\n.* 2898 +24 ", pictures, 0, 0));
}

static void a_decimal_comma_changes_no_byte(void **state) {
  const char *locales = test_folder();
  g_autofree char *german = g_build_path("/", locales, "de_DE", NULL);
  if (!g_file_test("/usr/share/i18n/locales/de_DE", G_FILE_TEST_EXISTS)) {
    print_message("Skipped: the locales' sources are not installed.\n");
    skip();
  }
  g_free(run((const char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", german, NULL}));
  MosaicExportOptions options = {.panel = paper("1x1cm"), .bleed = 0.5};
  g_autofree char *plain = scene_export(scene_opaque(), "out.pdf", options, 0);
  g_setenv("LOCPATH", locales, TRUE);
  assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
  g_autofree char *local = scene_export(scene_opaque(), "out.pdf", options, 0);
  setlocale(LC_NUMERIC, "C");
  g_free(run((const char *[]){"cmp", plain, local, NULL}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_page_has_the_prints_size),
      cmocka_unit_test(panels_bleed_into_their_neighbours),
      cmocka_unit_test(the_outer_bleed_mirrors_the_print_and_marks_show_the_cuts),
      cmocka_unit_test(named_panels_are_whole_sheets),
      cmocka_unit_test(a_wall_has_a_larger_unit_and_several_pictures),
      cmocka_unit_test(a_decimal_comma_changes_no_byte),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
