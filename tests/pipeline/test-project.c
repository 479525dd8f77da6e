#include "pipeline/workshop.h"

#include "colour/distance.h"
#include "mosaic.h"

#include <stdio.h>

/* It was written by release 1.0, and must open in every later one. Do not write it again. */
static char *version_1(void) {
  g_autofree char *path = g_build_filename(g_getenv("G_TEST_SRCDIR"), "pipeline", "version-1.mosaic", NULL);
  return read_text(path);
}

static MosaicResult *draw(const MosaicDocument *document, GError **error) {
  g_autoptr(MosaicPipeline) pipeline =
      mosaic_pipeline_new(&(MosaicPipelineOptions){.strict = TRUE, .never_match = TRUE});
  return mosaic_pipeline_run(pipeline, document, NULL, error);
}

static const char *name_at(const MosaicResult *result, int col, int row) {
  int cell = mosaic_grid_find(result->scene.grid, (MosaicCellId){0, col, row});
  assert_true(cell >= 0);
  return mosaic_library_photo(result->scene.library, result->scene.plan->placements[cell].photo)->name;
}

static void assert_is_version_1(const char *bytes, gsize length) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicDocument) document = mosaic_project_parse(bytes, length, "kept.mosaic", &error);
  assert_no_error(error);
  g_autoptr(MosaicResult) result = draw(document, &error);
  assert_no_error(error);
  assert_int_equal(result->scene.plan->count, 8);
  assert_int_equal(mosaic_grid_find(result->scene.grid, (MosaicCellId){0, 2, 2}), -1);
  assert_int_equal(result->crop.x, 20);
  assert_string_equal(name_at(result, 1, 0), "05.png");
  assert_string_equal(name_at(result, 0, 1), "06.png");
  assert_string_equal(g_array_index(document->excluded, MosaicPhotoKey, 0).name, "07.png");
  assert_true(result->scene.look.gap == 0.025 && result->scene.look.correction.colour_adjust == 0.3);
  assert_memory_equal(result->scene.look.background, "\x1E\x90\xFF\xFF", 4);
  MosaicPlacement first = result->scene.plan->placements[0];
  assert_int_equal(first.photo, 15);
  assert_int_equal(first.variant, 24);
  assert_int_equal(first.cost, 1568.0703125 * MOSAIC_UNIT);
}

static void version_1_opens(void **state) {
  g_autofree char *text = version_1();
  assert_is_version_1(text, strlen(text));
}

static void a_project_that_windows_saved_again_opens(void **state) {
  g_autofree char *text = version_1();
  g_autoptr(GString) windows = g_string_prepend(g_string_new(text), "\xEF\xBB\xBF");
  g_string_replace(windows, "\n", "\r\n", 0);
  assert_is_version_1(windows->str, windows->len);
  gsize length;
  g_autofree char *wide = g_convert(windows->str, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL);
  assert_is_version_1(wide, length);
}

static MosaicDocument *parse_changed(const char *old, const char *new, GError **error) {
  g_autofree char *text = version_1();
  g_autoptr(GString) changed = g_string_new(text);
  assert_int_equal(g_string_replace(changed, old, new, 1), 1);
  return mosaic_project_parse(changed->str, changed->len, "kept.mosaic", error);
}

static void a_default_that_has_changed_keeps_its_old_value(void **state) {
  g_autoptr(MosaicDocument) document = parse_changed("\"overlay\" : 0", "\"overlay\" : 12.5", NULL);
  assert_true(mosaic_settings_number(&document->settings, MOSAIC_SETTING_OVERLAY) == 12.5);
  assert_false(mosaic_settings_is_given(&document->settings, MOSAIC_SETTING_DPI));
}

static void faults_are_named(void **state) {
  static const char *const cases[][3] = {
      {"\"version\" : 1", "\"version\" : 3", "newer Mosaic"},
      {"mosaic-project", "other", "“format”"},
      {"\"gap\"", "\"gaps\"", "“gaps” is not known"},
      {"\"pins\"", "\"pin\"", "“pin” is not known"},
      {"\"2.5\"", "\"200\"", "“gap”"},
      {"\"columns\" : 3", "\"columns\" : 3, \"cell-size\" : 4", "conflict"},
      {"\"main.png\"", "7", "“main”"},
      {"\"main.png\",", "\"main.png\"", "is not valid JSON"},
      {"{", "489{", "is not valid JSON"},
      {"{", "{}{", "is not valid JSON"},
      {"2 off", "2 of", "item 1 of “edits”"},
      {"\"20 0 80 80\"", "\"41 0 80 80\"", "“crop”"},
      {"\"0 1 0 5 ", "\"0 1 0 99 ", "item 2 of “cells”"},
      {"\"edits\" : [", "\"edits\" : [[", "cut short"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    assert_null(parse_changed(cases[i][0], cases[i][1], &error));
    assert_error(error, MOSAIC_ERROR_INPUT, cases[i][2]);
    assert_error(error, MOSAIC_ERROR_INPUT, "kept.mosaic");
  }
}

static void no_part_of_a_project_passes_for_the_whole(void **state) {
  g_autofree char *text = g_strchomp(version_1());
  for (gsize length = 0; length < strlen(text); length++)
    assert_null(mosaic_project_parse(text, length, "kept.mosaic", NULL));
}

static void any_document_comes_back_equal(void **state) {
  g_autofree char *here = g_get_current_dir();
  g_autoptr(MosaicDocument) document = mosaic_document_new();
  document->main = g_build_filename(here, "caf\xE9 \"\\\t\x1F%41.png", NULL);
  g_ptr_array_add(document->libraries, g_strdup(here));
  g_ptr_array_add(document->libraries, g_strdup("/"));
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->maximum > 0 && mosaic_setting(id)->group != MOSAIC_GROUP_RUN)
      mosaic_settings_set_number(&document->settings, id, mosaic_setting(id)->type == MOSAIC_TYPE_SWITCH ? 1 : 7.125);
  g_autofree char *shape = g_build_filename(here, "hexagon", NULL);
  assert_true(mosaic_settings_parse(&document->settings, MOSAIC_SETTING_SHAPE, shape, NULL));
  g_array_append_vals(document->edits, (MosaicGridEdit[]){{{1, -2, 3}, TRUE}, {{0, 4, -1}, FALSE}}, 2);
  MosaicPhotoKey odd = {4, g_intern_string("\xFF'/#.jpg"), g_intern_string("/gone/\xFF.jpg"), 0};
  mosaic_document_hold(document, (MosaicHold){MOSAIC_HOLD_SWAP, {2, -1, 9}, odd, 31});
  mosaic_document_hold(document, (MosaicHold){MOSAIC_HOLD_PIN, {0, 1, 1}, mosaic_photo_key_typed("cat.jpg"), -1});
  g_array_append_val(document->excluded, odd);

  g_autoptr(GError) error = NULL;
  assert_true(mosaic_project_save(document, NULL, "any.mosaic", NULL, &error));
  g_autoptr(MosaicDocument) again = mosaic_project_open("any.mosaic", &error);
  assert_no_error(error);
  assert_int_equal(mosaic_document_changes(document, again), 0);
}

static void a_plan_follows_its_photos(void **state) {
  enter_workshop(state);
  g_autofree char *text = version_1();
  g_autoptr(MosaicDocument) kept = mosaic_project_parse(text, strlen(text), "kept.mosaic", NULL);
  /* Saved again, it knows the photos as this system's PNG library has written them. */
  g_autoptr(MosaicResult) before = draw(kept, NULL);
  assert_true(mosaic_project_save(kept, before, "again.mosaic", NULL, NULL));
  g_autoptr(MosaicDocument) document = mosaic_project_open("again.mosaic", NULL);
  write_picture("photos/0-new.png", test_picture_noise(1, 32, 24));
  assert_int_equal(rename("photos/15.png", "photos/renamed.png"), 0);
  g_autoptr(MosaicResult) result = draw(document, NULL);
  assert_string_equal(name_at(result, 0, 0), "renamed.png");
  assert_string_equal(name_at(result, 1, 0), "05.png");

  g_autoptr(GError) error = NULL;
  assert_int_equal(remove("photos/renamed.png"), 0);
  assert_null(draw(document, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "no longer in the library");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(version_1_opens),
      cmocka_unit_test(a_project_that_windows_saved_again_opens),
      cmocka_unit_test(a_default_that_has_changed_keeps_its_old_value),
      cmocka_unit_test(faults_are_named),
      cmocka_unit_test(no_part_of_a_project_passes_for_the_whole),
      cmocka_unit_test(any_document_comes_back_equal),
      cmocka_unit_test(a_plan_follows_its_photos),
  };
  return cmocka_run_group_tests(tests, enter_workshop, NULL);
}
