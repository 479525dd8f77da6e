/* Sizes, the summary, and what is refused before any work. */
#include "export/scenes.h"

#include <sys/stat.h>

static MosaicExportSummary summary_of(const char *name, MosaicExportOptions options) {
  const char *folder = test_folder();
  g_autofree char *path = g_build_path("/", folder, name, NULL);
  g_autoptr(GError) error = NULL;
  MosaicExportSummary summary = {0};
  scene_summarise(scene_opaque(), path, options, &summary, &error);
  assert_no_error(error);
  g_autofree char *written = describe_folder(folder);
  assert_string_equal(written, "");
  return summary;
}

static void sizes_give_their_pixels(void **state) {
  const struct {
    MosaicExportOptions options;
    int width, height;
  } cases[] = {
      {{0}, SCENE_WIDTH, SCENE_HEIGHT},
      {{.width = 1000}, 1000, 667},
      {{.width = 1}, 1, 1},
      {{.tile_pixels = 90}, 900, 600},
      {{.print = paper("60x90cm"), .dpi = 300}, 7087, 10630},
      {{.print = paper("24x36in")}, 7200, 10800},
      {{.print = paper("A4"), .dpi = 300}, 3508, 2480},
      {{.print = paper("A0"), .dpi = 150}, 7022, 4967},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    MosaicExportSummary summary = summary_of("out.jpg", cases[i].options);
    assert_int_equal(summary.width, cases[i].width);
    assert_int_equal(summary.height, cases[i].height);
    assert_int_equal(summary.pages, 1);
  }
}

static void summary_gives_a_tiles_size_and_the_pages(void **state) {
  MosaicExportSummary summary =
      summary_of("out.pdf", (MosaicExportOptions){.print = paper("90x60cm"), .panel = paper("A4")});
  assert_float_equal(summary.tile_millimetres, 90, 0.05);
  assert_float_equal(summary.paper.width, 900, 1e-6);
  /* Upright sheets hold 190 × 277 mm, which makes 5 × 3; on their sides they would make 4 × 4. */
  assert_int_equal(summary.pages, 15);
  summary = summary_of("out.png", (MosaicExportOptions){.width = 3000, .dpi = 100});
  assert_float_equal(summary.paper.width, 762, 1e-3);
  assert_float_equal(summary.tile_millimetres, 76.2, 1e-3);
}

static void the_guess_at_bytes_is_within_a_factor_of_two_for_real_photos(void **state) {
  g_autofree char *folder = test_data_path("photos/tiles");
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  MosaicScene scene = *mosaic_renderer_scene(scene_opaque());
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(scene.plan->count);
  for (int cell = 0; cell < plan->count; cell++)
    g_ptr_array_add(paths, g_strdup_printf("%s/%04d.jpg", folder, cell));
  g_autoptr(MosaicLibrary) library =
      mosaic_library_open((const char *const *)paths->pdata, &(MosaicLibraryOptions){.keep_copies = TRUE}, NULL, NULL);
  assert_non_null(library);
  for (int cell = 0; cell < plan->count; cell++)
    plan->placements[cell].photo = cell;
  g_autoptr(MosaicRenderer) renderer =
      mosaic_renderer_new(&(MosaicScene){scene.picture, library, scene.grid, plan, .look = scene.look}, NULL);
  static const char *const names[] = {"out.jpg", "out.png", "out.tif", "out.webp", "out.pdf"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    MosaicExportOptions options = {.tile_pixels = 128};
    g_autofree char *path = scene_export(renderer, names[i], options, 0);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    guint64 guess = summary_of(names[i], options).bytes;
    assert_in_range(status.st_size, guess / 2, guess * 2);
  }
}

static void crops_the_middle_to_the_prints_ratio(void **state) {
  MosaicRect crop = mosaic_export_crop(&(MosaicExportOptions){.print = paper("60x90cm")}, 3000, 1500);
  assert_memory_equal(&crop, (&(MosaicRect){1000, 0, 1000, 1500}), sizeof crop);
  crop = mosaic_export_crop(&(MosaicExportOptions){.print = paper("A4")}, 2100, 4000);
  assert_memory_equal(&crop, (&(MosaicRect){0, 515, 2100, 2970}), sizeof crop);
  crop = mosaic_export_crop(&(MosaicExportOptions){.width = 10}, 30, 20);
  assert_memory_equal(&crop, (&(MosaicRect){0, 0, 30, 20}), sizeof crop);
}

static void takes_each_format_up_to_its_limit(void **state) {
  assert_int_equal(summary_of("out.JPEG", (MosaicExportOptions){.width = 65500}).width, 65500);
  assert_int_equal(summary_of("out.webp", (MosaicExportOptions){.width = 16383}).width, 16383);
  assert_int_equal(summary_of("out.tiff", (MosaicExportOptions){.width = 1000000}).width, 1000000);
}

static void refuses_before_the_work(void **state) {
  const struct {
    const char *name;
    MosaicExportOptions options;
    gboolean clear;
    MosaicError code;
    const char *message;
  } cases[] = {
      {"a.jpg", {.width = 65501}, FALSE, MOSAIC_ERROR_LIMIT, "at most 65500 a side. Save it as .tif"},
      {"a.webp", {.width = 16384}, FALSE, MOSAIC_ERROR_LIMIT, "at most 16383 a side. Save it as .jpg"},
      {"a.webp", {.width = 16384}, TRUE, MOSAIC_ERROR_LIMIT, "Save it as .tif"},
      {"a.webp", {.print = paper("1x700cm")}, FALSE, MOSAIC_ERROR_LIMIT, "Save it as .tif"},
      {"a.tif", {.width = 1000001}, FALSE, MOSAIC_ERROR_LIMIT, "the limit is 1000000 a side"},
      {"a.tif", {.tile_pixels = G_MAXINT}, FALSE, MOSAIC_ERROR_LIMIT, "the limit is 1000000 a side"},
      {"a.pdf", {.width = 200000}, FALSE, MOSAIC_ERROR_LIMIT, "at most 10000. Save it as .tif"},
      {"a.webp",
       {.print = paper("50x50in")},
       FALSE,
       MOSAIC_ERROR_LIMIT,
       "225 megapixels, and its format holds at most 205. Save it as .jpg"},
      {"a.pdf", {.print = paper("A0"), .panel = paper("5x5mm")}, FALSE, MOSAIC_ERROR_LIMIT, "more than 10000 pages"},
      {"a.pdf", {.panel = paper("A6"), .bleed = 60}, FALSE, MOSAIC_ERROR_LIMIT, "less bleed"},
      {"a.pdf", {.bleed = 101}, FALSE, MOSAIC_ERROR_USAGE, "at most 100 mm"},
      {"a.jpg", {0}, TRUE, MOSAIC_ERROR_USAGE, "transparent background"},
      {"a.gif", {0}, FALSE, MOSAIC_ERROR_USAGE, ".jpg, .tif, .png, .webp, .pdf"},
      {"a", {0}, FALSE, MOSAIC_ERROR_USAGE, "End its name in one of"},
      {"missing/a.jpg", {0}, FALSE, MOSAIC_ERROR_OUTPUT, "Create its folder"},
  };
  const char *folder = test_folder();
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    MosaicRenderer *scene = cases[i].clear ? scene_clear() : scene_opaque();
    g_autofree char *path = g_build_path("/", folder, cases[i].name, NULL);
    g_autoptr(GError) early = NULL;
    g_autoptr(GError) late = NULL;
    assert_false(scene_summarise(scene, path, cases[i].options, &(MosaicExportSummary){0}, &early));
    assert_error(early, cases[i].code, cases[i].message);
    assert_false(mosaic_export(scene, path, &cases[i].options, NULL, &late));
    assert_error(late, cases[i].code, cases[i].message);
  }
  g_autofree char *written = describe_folder(folder);
  assert_string_equal(written, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sizes_give_their_pixels),
      cmocka_unit_test(summary_gives_a_tiles_size_and_the_pages),
      cmocka_unit_test(the_guess_at_bytes_is_within_a_factor_of_two_for_real_photos),
      cmocka_unit_test(crops_the_middle_to_the_prints_ratio),
      cmocka_unit_test(takes_each_format_up_to_its_limit),
      cmocka_unit_test(refuses_before_the_work),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
