/* What the window does with projects whose files have changed, and with exports. */
#include "ui/studio.h"

#include "model/edits.h"
#include "model/export.h"
#include "model/inputs.h"
#include "model/project.h"

#include <glib/gstdio.h>

enum { COLUMNS = 12 };

static AppSession *session;
static AppProject *project;
static const AppState *now;
static int failures, conflicts, openings;

static void count(int *counter) {
  ++*counter;
}

static int start_session(void **state) {
  session = app_session_new();
  project = app_project_new(session);
  now = app_session_state(session);
  failures = conflicts = 0;
  g_signal_connect_swapped(session, "failure", G_CALLBACK(count), &failures);
  g_signal_connect_swapped(project, "conflict", G_CALLBACK(count), &conflicts);
  g_signal_connect_swapped(project, "opened", G_CALLBACK(count), &openings);
  app_set_number(session, MOSAIC_SETTING_COLUMNS, COLUMNS);
  app_set_number(session, MOSAIC_SETTING_PHOTO_SIZE, 64);
  app_take_files(session, (const char *[]){studio_path("photos"), studio_path(STUDIO_MAIN), NULL}, FALSE);
  studio_settle(session);
  return 0;
}

static int end_session(void **state) {
  app_project_close(project);
  app_session_stop(session);
  app_jobs_drain();
  g_clear_object(&project);
  g_clear_object(&session);
  return 0;
}

static void save(const char *name) {
  app_project_save(project, studio_path(name));
  WAIT_UNTIL(!app_project_is_saving(project));
}

static void open_project(const char *name) {
  int before = openings;
  app_project_open(project, studio_path(name));
  WAIT_UNTIL(openings > before && !app_session_is_busy(session));
}

static void move(const char *path, const char *new_path) {
  assert_int_equal(g_rename(path, new_path), 0);
}

static MosaicResult *keep_result(void) {
  return mosaic_result_ref(studio_settle(session));
}

static guint64 id_in(const MosaicResult *result, int cell) {
  int photo = result->scene.plan->placements[cell].photo;
  return photo == MOSAIC_NO_PHOTO ? 0 : mosaic_library_photo(result->scene.library, photo)->id;
}

static int count_changed_cells(const MosaicResult *before) {
  const MosaicPlan *plan = now->result->scene.plan;
  assert_int_equal(plan->count, before->scene.plan->count);
  assert_memory_equal(&now->result->crop, &before->crop, sizeof before->crop);
  int changed = 0;
  for (int cell = 0; cell < plan->count; cell++)
    changed += id_in(now->result, cell) != id_in(before, cell) ||
               !mosaic_area_equal(plan->placements[cell].crop, before->scene.plan->placements[cell].crop);
  return changed;
}

static double setting_in(const char *name, MosaicSettingId id) {
  g_autoptr(MosaicDocument) document = mosaic_project_open(studio_path(name), NULL);
  return mosaic_settings_number(&document->settings, id);
}

static void what_waits_for_one_project_never_gets_the_next(void **state) {
  save("second.mosaic");
  app_set_number(session, MOSAIC_SETTING_PHOTO_SIZE, 1500);
  app_project_save(project, studio_path("first.mosaic"));
  app_export(session, studio_path("first.png"), MOSAIC_EXPORT_MOSAIC, session);
  open_project("second.mosaic");
  WAIT_UNTIL(!app_project_is_saving(project));
  assert_int_equal(setting_in("first.mosaic", MOSAIC_SETTING_PHOTO_SIZE), 1500);
  assert_string_equal(app_project_path(project), studio_path("second.mosaic"));
  assert_int_equal(failures, 1);
  assert_false(g_file_test(studio_path("first.png"), G_FILE_TEST_EXISTS));
}

static void a_gone_photo_leaves_its_cells_empty_until_they_are_refilled(void **state) {
  save("gone.mosaic");
  g_autoptr(MosaicResult) before = keep_result();
  int photo = studio_photo_in(session, 40), uses = app_count_uses(session, photo);
  const char *path = mosaic_library_photo(before->scene.library, photo)->path;
  move(path, studio_path("away.png"));
  open_project("gone.mosaic");
  assert_int_equal(studio_settle(session)->gone->len, uses);
  assert_int_equal(count_changed_cells(before), uses);
  assert_false(app_project_is_modified(project));
  app_export(session, studio_path("gone.png"), MOSAIC_EXPORT_MOSAIC, session);
  WAIT_UNTIL(failures == 1);

  app_session_refill(session);
  WAIT_UNTIL(app_project_is_modified(project));
  assert_int_equal(studio_settle(session)->gone->len, 0);
  assert_int_equal(count_changed_cells(before), uses);
  app_session_undo(session);
  assert_int_equal(studio_settle(session)->gone->len, uses);

  save("gone.mosaic");
  open_project("gone.mosaic");
  move(studio_path("away.png"), path);
  app_session_retry(session);
  studio_settle(session);
  assert_int_equal(count_changed_cells(before), 0);
}

static void a_main_picture_that_was_overwritten_is_matched_only_when_asked(void **state) {
  g_autoptr(GFile) main = g_file_new_for_path(studio_path(STUDIO_MAIN));
  g_autoptr(GFile) copy = g_file_new_for_path(studio_path("overwritten.png"));
  assert_true(g_file_copy(main, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  app_set_main_picture(session, studio_path("overwritten.png"));
  save("overwritten.mosaic");
  studio_write_picture("overwritten.png", 77, STUDIO_WIDTH, STUDIO_HEIGHT);
  open_project("overwritten.mosaic");
  assert_true(now->plan_is_stale);
  app_match_again(session);
  assert_non_null(studio_settle(session)->backend);
  app_session_undo(session);
  app_set_main_picture(session, studio_path(STUDIO_MAIN));
  assert_null(studio_settle(session)->backend);
  app_set_main_picture(session, studio_path("extra.png"));
  assert_non_null(studio_settle(session)->backend);
}

static void a_project_with_an_unmet_rule_opens_as_it_was_left(void **state) {
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 9);
  app_set_number(session, MOSAIC_SETTING_MAX_USES, 1);
  g_autoptr(MosaicResult) before = keep_result();
  app_set_text(session, MOSAIC_SETTING_COLUMNS, NULL, NULL);
  save("unmet.mosaic");
  open_project("unmet.mosaic");
  assert_non_null(strstr(now->problem, "“Most uses of a photo: 1”"));
  assert_null(strstr(now->problem, "--"));
  assert_null(app_session_settled_result(session));
  assert_int_equal(count_changed_cells(before), 0);
  assert_int_equal(app_setting_value(session, MOSAIC_SETTING_MAX_USES).number, 1);
  assert_true(app_setting_value(session, MOSAIC_SETTING_COLUMNS).number > 1);
  app_session_undo(session);
  assert_null(studio_settle(session)->backend);
  assert_int_equal(count_changed_cells(before), 0);
}

static void one_that_never_had_a_plan_shows_a_mosaic_too(void **state) {
  g_autoptr(MosaicDocument) document = mosaic_document_copy(app_session_document(session));
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_MAX_USES, 1);
  assert_true(mosaic_project_save(document, NULL, studio_path("planless.mosaic"), NULL, NULL));
  open_project("planless.mosaic");
  assert_true(now->problem && now->result->finished);
}

static void a_stale_recovery_copy_does_not_replace_newer_work(void **state) {
  save("stale.mosaic");
  const char *path = studio_path("stale.mosaic");
  AppRecovery *copy = app_recovery_new();
  AppOrigin origin = {(char *)path, mosaic_project_edition(path)};
  assert_true(app_recovery_save(copy, app_session_document(session), NULL, &origin, NULL, NULL));
  app_recovery_free(copy);
  app_set_number(session, MOSAIC_SETTING_GAP, 7);
  save("stale.mosaic");

  copy = app_recovery_claim();
  assert_true(app_recovery_is_stale(copy));
  app_project_restore(project, copy);
  WAIT_UNTIL(app_project_is_modified(project));
  save("stale.mosaic");
  assert_int_equal(conflicts, 1);
  assert_int_equal(setting_in("stale.mosaic", MOSAIC_SETTING_GAP), 7);
}

static void a_recovery_copy_that_cannot_be_written_is_reported_once(void **state) {
  save("unsafe.mosaic");
  app_jobs_drain();
  g_rmdir(studio_path("mosaic/unsaved"));
  assert_true(g_file_set_contents(studio_path("mosaic/unsaved"), "in the way", -1, NULL));
  app_set_number(session, MOSAIC_SETTING_GAP, 7);
  WAIT_UNTIL(failures > 0);
  app_set_number(session, MOSAIC_SETTING_GAP, 8);
  gint64 retried = g_get_monotonic_time() + 3 * G_USEC_PER_SEC / 2;
  WAIT_UNTIL(g_get_monotonic_time() > retried);
  app_jobs_drain();
  assert_int_equal(failures, 1);
  g_unlink(studio_path("mosaic/unsaved"));
}

static void a_crop_by_hand_stays_with_its_photo_and_the_project_with_its_folder(void **state) {
  const char *name = g_intern_string(mosaic_library_photo(now->library, 9)->name);
  app_crop_photo(session, 9, &(MosaicArea){0, 0, 1.0 / 3, 0.5});
  save("cropped.mosaic");
  studio_write_picture("photos/0-new.png", 78, 96, 64);
  move(studio_path("photos"), studio_path("renamed"));
  open_project("cropped.mosaic");
  assert_non_null(now->problem);
  app_set_photos(session, (const char *[]){studio_path("renamed"), NULL});
  assert_null(studio_settle(session)->backend);
  assert_int_equal(mosaic_library_count(now->library), STUDIO_PHOTOS + 1);
  assert_true(mosaic_library_photo(now->library, mosaic_library_find(now->library, name, NULL))->cropped_by_hand);
  move(studio_path("renamed"), studio_path("photos"));
  g_unlink(studio_path("photos/0-new.png"));
}

static void no_size_changes_the_mosaic(void **state) {
  static const struct {
    MosaicSettingId id;
    const char *text;
  } sizes[] = {{MOSAIC_SETTING_PRINT, "3x6cm"}, {MOSAIC_SETTING_WIDTH, "300"}, {MOSAIC_SETTING_PRINT, "6x2cm"}};
  g_autoptr(MosaicResult) before = keep_result();
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    assert_true(app_set_text(session, sizes[i].id, sizes[i].text, NULL));
    studio_settle(session);
    assert_int_equal(count_changed_cells(before), 0);
  }
  save("sized.mosaic");
  open_project("sized.mosaic");
  app_match_again(session);
  assert_non_null(studio_settle(session)->backend);
  assert_int_equal(count_changed_cells(before), 0);
  g_auto(AppForecast) forecast = {0};
  assert_true(app_export_forecast(session, "a.jpg", MOSAIC_EXPORT_MOSAIC, &forecast, NULL));
  assert_non_null(strstr(forecast.cut, "50%"));
}

static void a_bleed_blocks_no_picture_and_a_refusal_names_no_other_file(void **state) {
  app_set_number(session, MOSAIC_SETTING_BLEED, 3);
  g_auto(AppForecast) forecast = {0};
  assert_true(app_export_forecast(session, "ours.jpg", MOSAIC_EXPORT_MOSAIC, &forecast, NULL));
  app_export(session, studio_path("bled.jpg"), MOSAIC_EXPORT_MOSAIC, session);
  WAIT_UNTIL(g_file_test(studio_path("bled.jpg"), G_FILE_TEST_EXISTS));
  app_set_text(session, MOSAIC_SETTING_BACKGROUND, "transparent", NULL);
  app_set_number(session, MOSAIC_SETTING_GAP, 5);
  g_autoptr(GError) error = NULL;
  assert_false(app_export_forecast(session, "ours.jpg", MOSAIC_EXPORT_MOSAIC, &forecast, &error));
  assert_error(error, MOSAIC_ERROR_USAGE, "“ours.jpg”");
}

static void a_pin_keeps_its_place_and_its_crop(void **state) {
  const int cell = 5 * COLUMNS + 9;
  app_set_text(session, MOSAIC_SETTING_STYLE, "texture", NULL);
  MosaicPlacement pinned = studio_settle(session)->scene.plan->placements[cell];
  app_pin(session, cell, pinned.photo);
  app_set_text(session, MOSAIC_SETTING_STYLE, "album", NULL);
  static const int columns[] = {36, 3, COLUMNS};
  for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
    app_set_number(session, MOSAIC_SETTING_COLUMNS, columns[i]);
    const MosaicScene *scene = &studio_settle(session)->scene;
    int there = mosaic_grid_cell_at(scene->grid, 9.5 * STUDIO_WIDTH / COLUMNS, 5.5 * STUDIO_WIDTH / COLUMNS);
    assert_true(app_is_pinned(session, there));
    assert_int_equal(scene->plan->placements[there].photo, pinned.photo);
    assert_true(mosaic_area_equal(scene->plan->placements[there].crop, pinned.crop));
  }
}

#define IN_SESSION(test) cmocka_unit_test_setup_teardown(test, start_session, end_session)

int main(void) {
  studio_open();
  const struct CMUnitTest tests[] = {
      IN_SESSION(what_waits_for_one_project_never_gets_the_next),
      IN_SESSION(a_gone_photo_leaves_its_cells_empty_until_they_are_refilled),
      IN_SESSION(a_main_picture_that_was_overwritten_is_matched_only_when_asked),
      IN_SESSION(a_project_with_an_unmet_rule_opens_as_it_was_left),
      IN_SESSION(one_that_never_had_a_plan_shows_a_mosaic_too),
      IN_SESSION(a_stale_recovery_copy_does_not_replace_newer_work),
      IN_SESSION(a_recovery_copy_that_cannot_be_written_is_reported_once),
      IN_SESSION(a_crop_by_hand_stays_with_its_photo_and_the_project_with_its_folder),
      IN_SESSION(no_size_changes_the_mosaic),
      IN_SESSION(a_bleed_blocks_no_picture_and_a_refusal_names_no_other_file),
      IN_SESSION(a_pin_keeps_its_place_and_its_crop),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
