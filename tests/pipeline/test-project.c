#include "pipeline/workshop.h"

#include "colour/distance.h"
#include "mosaic.h"
#include "pipeline/project-format.h"

#include <glib/gstdio.h>
#include <stdio.h>

/* Each must open in every later release. Do not write them again. */
static char *kept_file(const char *name) {
  g_autofree char *path = g_build_path("/", g_getenv("G_TEST_SRCDIR"), "pipeline", name, NULL);
  return read_text(path);
}

static char *version_1(void) {
  return kept_file("version-1.mosaic");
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
  test_need_any_names();
  g_autofree char *here = g_get_current_dir();
  g_autoptr(MosaicDocument) document = mosaic_document_new();
  document->main = g_build_path("/", here, "caf\xE9 \"\\\t\x1F%41.png", NULL);
  g_ptr_array_add(document->libraries, g_strdup(here));
  g_ptr_array_add(document->libraries, g_strdup("/"));
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->maximum > 0 && mosaic_setting(id)->group != MOSAIC_GROUP_RUN)
      mosaic_settings_set_number(&document->settings, id, mosaic_setting(id)->type == MOSAIC_TYPE_SWITCH ? 1 : 7.125);
  g_autofree char *shape = g_build_path("/", here, "hexagon", NULL);
  assert_true(mosaic_settings_parse(&document->settings, MOSAIC_SETTING_SHAPE, shape, NULL));
  MosaicArea place = {-0.125, 0.333333333, 0.25, 0.000000007}, crop = {0.1, 1.0 / 3, 0.9, 0.5};
  g_array_append_vals(document->edits, (MosaicCellEdit[]){{{1, -2, 3}, TRUE, place}, {{0, 4, -1}, .on = FALSE}}, 2);
  document->grid_print = g_intern_string("A1");
  document->mask_keeps_light = TRUE;
  MosaicPhotoKey odd = {4, g_intern_string("\xFF'/#.jpg"), g_intern_string("/gone/\xFF.jpg"), 0};
  mosaic_document_hold(document, (MosaicHold){MOSAIC_HOLD_SWAP, {2, -1, 9}, odd, 31, place, crop});
  mosaic_document_hold(document,
                       (MosaicHold){MOSAIC_HOLD_PIN, {0, 1, 1}, mosaic_photo_key_typed("cat.jpg"), .variant = -1});
  g_array_append_vals(document->crops, (MosaicHandCrop[]){{odd, crop}, {.photo = odd}}, 2);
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
  g_autoptr(MosaicResult) lacking = draw(document, NULL);
  assert_string_equal(mosaic_result_gone_photo(lacking, 0)->name, "15.png");
  assert_false(mosaic_result_export(lacking, "lacking.png", MOSAIC_EXPORT_MOSAIC, NULL, &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "no longer in the library: “15.png”");
}

static int compare_names(gconstpointer name, gconstpointer other) {
  return strcmp(*(char *const *)name, *(char *const *)other);
}

static char *side_libraries_in(const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  g_autoptr(GPtrArray) owners = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  for (const char *name; (name = g_dir_read_name(entries));)
    if (g_str_has_suffix(name, ".mil"))
      g_ptr_array_add(owners, g_strndup(name, strchr(name, '.') - name));
  g_ptr_array_sort(owners, compare_names);
  return owners->len ? g_strjoinv(" ", (GStrv)owners->pdata) : g_strdup("");
}

static void assert_side_libraries(const char *folder, const char *owners) {
  g_autofree char *found = side_libraries_in(folder);
  assert_string_equal(found, owners);
}

static int count_photos(const char *project) {
  g_autoptr(MosaicDocument) document = mosaic_project_open(project, NULL);
  assert_non_null(document->library);
  return mosaic_library_count(document->library);
}

static MosaicDocument *document_with_own_library(void) {
  MosaicDocument *document = mosaic_document_new();
  document->library =
      mosaic_library_open((const char *[]){"photos", NULL}, &(MosaicLibraryOptions){.side = 16}, NULL, NULL);
  return document;
}

static void remove_a_photo(MosaicDocument *document) {
  g_autoptr(MosaicLibrary) before = document->library;
  document->library = mosaic_library_remove(before, (int[]){0}, 1, NULL);
}

static void save(const MosaicDocument *document, const char *path) {
  g_autoptr(GError) error = NULL;
  mosaic_project_replace(document, NULL, path, &(guint32){mosaic_project_edition(path)}, NULL, &error);
  assert_no_error(error);
}

/* It sees the files as a crash would leave them. */
static void stop_once_the_library_is_written(const char *stage, gint64 done, gint64 total, gpointer task) {
  assert_int_equal(count_photos("whole/p.mosaic"), PHOTO_COUNT);
  if (done == total)
    g_cancellable_cancel(((MosaicTask *)task)->cancellable);
}

static void a_project_is_whole_at_every_moment_of_a_save(void **state) {
  enter_workshop(state);
  g_mkdir_with_parents("whole", 0777);
  g_autoptr(MosaicDocument) document = document_with_own_library();
  save(document, "whole/p.mosaic");
  g_autofree char *first = read_text("whole/p.mosaic");
  remove_a_photo(document);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  MosaicTask task = {.cancellable = cancellable, .progress = stop_once_the_library_is_written, .data = &task};
  assert_false(mosaic_project_save(document, NULL, "whole/p.mosaic", &task, NULL));
  assert_side_libraries("whole", "p");

  /* With the first library spared, and the first project put back, it is as if the second had not been renamed in. */
  write_text("whole/p.mosaic~", first);
  save(document, "whole/p.mosaic");
  assert_int_equal(count_photos("whole/p.mosaic"), PHOTO_COUNT - 1);
  assert_int_equal(g_rename("whole/p.mosaic~", "whole/p.mosaic"), 0);
  assert_int_equal(count_photos("whole/p.mosaic"), PHOTO_COUNT);
  assert_side_libraries("whole", "p p");
  save(document, "whole/p.mosaic");
  assert_side_libraries("whole", "p");
}

static void a_side_library_stays_while_any_project_needs_it(void **state) {
  enter_workshop(state);
  g_autoptr(MosaicDocument) document = document_with_own_library();
  save(document, "a.mosaic");
  g_autofree char *text = read_text("a.mosaic");
  write_text("copy.mosaic", text);
  remove_a_photo(document);
  save(document, "a.mosaic");
  assert_int_equal(count_photos("copy.mosaic"), PHOTO_COUNT);

  g_autoptr(MosaicDocument) copy = mosaic_project_open("copy.mosaic", NULL);
  save(copy, "copy.mosaic");
  /* Windows may list a deleted file for as long as it is open. */
  g_clear_pointer(&copy, mosaic_document_free);
  assert_side_libraries(".", "a copy");
}

static void side_files_of_version_1_are_copied_and_never_touched(void **state) {
  enter_workshop(state);
  g_autoptr(MosaicDocument) parts = document_with_own_library();
  g_autoptr(MosaicShape) star = mosaic_shape_open("star", NULL);
  assert_true(mosaic_library_save(parts->library, "old.mosaic.mil", NULL, NULL));
  assert_true(mosaic_shape_save(star, "old.mosaic.mcs", NULL));
  write_text("old.mosaic", "{\"format\": \"mosaic-project\", \"version\": 1, \"libraries\": [\"old.mosaic.mil\"], "
                           "\"settings\": {\"shape\": \"old.mosaic.mcs\"}}");
  g_autoptr(MosaicDocument) document = mosaic_project_open("old.mosaic", NULL);
  save(document, "new.mosaic");
  g_autofree char *text = read_text("new.mosaic");
  assert_null(strstr(text, "old.mosaic"));
  remove_a_photo(document);
  save(document, "old.mosaic");
  g_autoptr(MosaicLibrary) untouched = mosaic_library_open_file("old.mosaic.mil", NULL, NULL);
  assert_int_equal(mosaic_library_count(untouched), PHOTO_COUNT);
  g_autoptr(MosaicDocument) again = mosaic_project_open("new.mosaic", NULL);
  assert_int_equal(mosaic_shape_area(again->shape), mosaic_shape_area(star));
}

static void a_newer_file_is_not_replaced(void **state) {
  g_autoptr(MosaicDocument) ours = mosaic_document_new(), theirs = mosaic_document_new();
  guint32 edition = 0;
  assert_true(mosaic_project_replace(ours, NULL, "shared.mosaic", &edition, NULL, NULL));
  assert_true(mosaic_project_replace(ours, NULL, "shared.mosaic", &edition, NULL, NULL));
  mosaic_settings_set_number(&theirs->settings, MOSAIC_SETTING_GAP, 5);
  save(theirs, "shared.mosaic");
  g_autoptr(GError) error = NULL;
  assert_false(mosaic_project_replace(ours, NULL, "shared.mosaic", &edition, NULL, &error));
  assert_error(error, MOSAIC_ERROR_NEWER, "shared.mosaic");
}

/* The photos' files may be of other bytes than those that it was made of, and then their looks tell them. */
static void version_2_opens(void **state) {
  enter_workshop(state);
  g_autofree char *text = kept_file("version-2.mosaic");
  write_text("kept.mosaic", text);
  write_text("mask.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 2'><path d='M0 0H3V1H2V2H0Z'/></svg>");
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicDocument) document = mosaic_project_open("kept.mosaic", &error);
  assert_no_error(error);
  assert_true(mosaic_document_plan_is_behind(document));
  assert_int_equal(mosaic_settings_integer(&document->settings, MOSAIC_SETTING_COLUMNS), 30);
  g_autoptr(MosaicDocument) earlier = mosaic_document_of_plan(document);
  g_autoptr(MosaicResult) result = draw(earlier, &error);
  assert_no_error(error);
  assert_int_equal(result->gone->len, 0);
  assert_int_equal(result->scene.plan->count, 4);
  assert_int_equal(result->crop.width, MAIN_WIDTH);
  assert_int_equal(mosaic_result_shown_part(result).width, MAIN_HEIGHT);
  assert_string_equal(earlier->shape->name, "block");
  assert_string_equal(name_at(result, 1, 0), "05.png");
  assert_string_equal(name_at(result, 0, 1), "06.png");
  assert_true(mosaic_area_equal(result->scene.plan->placements[1].crop, (MosaicArea){0.25, 0.25, 0.375, 0.5}));
  assert_int_equal(result->excluded_count, 1);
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
      cmocka_unit_test(a_project_is_whole_at_every_moment_of_a_save),
      cmocka_unit_test(a_side_library_stays_while_any_project_needs_it),
      cmocka_unit_test(side_files_of_version_1_are_copied_and_never_touched),
      cmocka_unit_test(a_newer_file_is_not_replaced),
      cmocka_unit_test(version_2_opens),
  };
  return cmocka_run_group_tests(tests, enter_workshop, NULL);
}
