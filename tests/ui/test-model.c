/* What the window does, without a window. */
#include "ui/studio.h"

#include "model/edits.h"
#include "model/export.h"
#include "model/inputs.h"
#include "model/painters.h"
#include "model/photo-list.h"
#include "model/project.h"
#include "model/shape-draft.h"

#include <glib/gstdio.h>

enum { COLUMNS = 12, CELLS = COLUMNS * 8, CELL_SIDE = STUDIO_WIDTH / COLUMNS };

static AppSession *session;
static const AppState *now;
static int failures;

static void count(int *counter) {
  ++*counter;
}

static void count_signal(gpointer object, const char *signal, int *counter) {
  *counter = 0;
  g_signal_connect_swapped(object, signal, G_CALLBACK(count), counter);
}

static int start_session(void **state) {
  session = app_session_new();
  now = app_session_state(session);
  count_signal(session, "failure", &failures);
  app_set_number(session, MOSAIC_SETTING_COLUMNS, COLUMNS);
  app_set_number(session, MOSAIC_SETTING_TILE_PIXELS, 16);
  app_take_files(session, (const char *[]){studio_path("photos"), studio_path(STUDIO_MAIN), NULL}, FALSE);
  studio_settle(session);
  return 0;
}

static int end_session(void **state) {
  app_session_stop(session);
  app_jobs_drain();
  g_clear_object(&session);
  return 0;
}

static int differences(const MosaicPlan *plan, const MosaicPlan *other) {
  assert_int_equal(plan->count, other->count);
  int found = 0;
  for (int cell = 0; cell < plan->count; cell++)
    found += plan->placements[cell].photo != other->placements[cell].photo;
  return found;
}

static MosaicPlan *keep_plan(void) {
  return mosaic_plan_ref(studio_settle(session)->scene.plan);
}

static void a_picture_and_a_folder_give_a_mosaic(void **state) {
  assert_int_equal(mosaic_library_count(now->library), STUDIO_PHOTOS);
  assert_int_equal(now->result->scene.plan->count, CELLS);
  assert_true(now->result->finished);
}

static void a_look_shows_at_once_and_matches_nothing(void **state) {
  g_autoptr(MosaicResult) before = mosaic_result_ref(now->result);
  app_set_number(session, MOSAIC_SETTING_OVERLAY, 40);
  assert_float_equal(now->result->scene.look.correction.overlay, 0.4, 1e-6);
  assert_memory_equal(studio_settle(session)->matched->placements, before->matched->placements,
                      CELLS * sizeof(MosaicPlacement));
}

static void the_last_of_many_changes_wins(void **state) {
  for (int columns = 40; columns >= 6; columns--) {
    app_set_number(session, MOSAIC_SETTING_COLUMNS, columns);
    g_main_context_iteration(NULL, FALSE);
  }
  assert_int_equal(studio_settle(session)->scene.plan->count, 6 * 4);
  assert_int_equal(app_setting_value(session, MOSAIC_SETTING_CELL_SIZE).number, STUDIO_WIDTH / 6);
}

static void a_rule_that_cannot_be_met_keeps_the_mosaic_and_can_be_undone(void **state) {
  app_set_number(session, MOSAIC_SETTING_MAX_USES, 1);
  WAIT_UNTIL(now->problem);
  assert_non_null(now->result);
  app_export(session, studio_path("stale.png"), MOSAIC_EXPORT_MOSAIC, session);
  assert_int_equal(failures, 1);
  assert_false(g_file_test(studio_path("stale.png"), G_FILE_TEST_EXISTS));
  app_session_undo(session);
  assert_true(studio_settle(session)->finished);
}

static void cancel_job(AppSession *source, AppJob *job) {
  app_job_cancel(job);
}

static void a_cancelled_import_can_be_tried_again(void **state) {
  gulong canceller = g_signal_connect(session, "job", G_CALLBACK(cancel_job), NULL);
  app_set_number(session, MOSAIC_SETTING_PHOTO_SIZE, 1000);
  WAIT_UNTIL(now->problem);
  assert_false(app_session_is_busy(session));
  assert_int_equal(failures, 0);
  g_signal_handler_disconnect(session, canceller);
  app_session_retry(session);
  assert_int_equal(mosaic_library_options(studio_settle(session)->scene.library).side, 1000);
}

static void a_swap_changes_one_cell_and_is_undone(void **state) {
  g_autoptr(MosaicPlan) before = keep_plan();
  app_session_select(session, 20);
  WAIT_UNTIL(now->alternatives);
  assert_int_equal(now->alternatives->len, APP_ALTERNATIVES);
  MosaicPlacement *best = &g_array_index(now->alternatives, MosaicPlacement, 0);
  MosaicPlacement other = best[best->photo == app_selected_photo(session)];
  app_swap(session, 20, other);
  assert_int_equal(studio_photo_in(session, 20), other.photo);
  assert_int_equal(differences(before, now->result->scene.plan), 1);
  app_session_undo(session);
  assert_int_equal(differences(before, studio_settle(session)->scene.plan), 0);
  app_session_redo(session);
  assert_int_equal(studio_photo_in(session, 20), other.photo);
}

static void the_selection_keeps_its_place_when_a_cell_is_enlarged(void **state) {
  const int cell = 3 * COLUMNS + 4;
  int photo = studio_photo_in(session, cell);
  app_session_select(session, cell);
  app_set_large(session, cell, TRUE);
  studio_settle(session);
  assert_int_equal(app_selected_photo(session), photo);
  assert_true(app_is_large(session, app_session_selected(session)));
  assert_true(app_set_text(session, MOSAIC_SETTING_LAYOUT, "rows", NULL));
  studio_settle(session);
  assert_int_equal(app_selected_photo(session), photo);
  app_set_large(session, app_session_selected(session), FALSE);
  studio_settle(session);
  assert_int_equal(app_selected_photo(session), photo);
  assert_false(app_is_large(session, app_session_selected(session)));
}

static void a_pin_outlasts_a_new_match_but_not_an_exclusion(void **state) {
  int photo = (studio_photo_in(session, 30) + 1) % STUDIO_PHOTOS;
  app_set_pinned(session, 30, TRUE);
  app_swap(session, 30, (MosaicPlacement){.photo = photo});
  assert_true(app_set_text(session, MOSAIC_SETTING_METRIC, "rgb", NULL));
  assert_int_equal(studio_photo_in(session, 30), photo);
  assert_true(app_is_pinned(session, 30));
  app_set_excluded(session, now->library, &photo, 1, TRUE);
  studio_settle(session);
  assert_int_equal(app_count_uses(session, photo), 0);
  assert_false(app_is_pinned(session, 30));
}

static void cells_of_each_step_turn_off_and_on(void **state) {
  AppPoint from = {5, 5}, to = {3 * CELL_SIDE - 5, 2 * CELL_SIDE - 5};
  app_toggle_cells(session, 0, from, to);
  assert_int_equal(studio_settle(session)->scene.plan->count, CELLS - 6);
  app_toggle_cells(session, 0, from, from);
  assert_int_equal(studio_settle(session)->scene.plan->count, CELLS - 5);
  app_restore_cells(session);
  app_set_number(session, MOSAIC_SETTING_SIZE_STEPS, 1);
  app_set_number(session, MOSAIC_SETTING_SPLIT, 0);
  assert_int_equal(studio_settle(session)->scene.plan->count, 4 * CELLS);
  app_toggle_cells(session, 1, from, from);
  assert_int_equal(studio_settle(session)->scene.plan->count, 4 * CELLS - 1);
}

static void photos_are_removed_added_cropped_and_cleared(void **state) {
  app_remove_photos(session, (int[]){0, 5}, 2);
  WAIT_UNTIL(mosaic_library_count(now->library) == STUDIO_PHOTOS - 2);
  app_take_files(session, (const char *[]){studio_path("extra.png"), NULL}, TRUE);
  WAIT_UNTIL(mosaic_library_count(now->library) == STUDIO_PHOTOS - 1);
  app_crop_photo(session, 3, &(MosaicArea){0, 0, 1.0 / 3, 0.5});
  WAIT_UNTIL(mosaic_library_photo(now->library, 3)->cropped_by_hand);
  app_set_number(session, MOSAIC_SETTING_PHOTO_SIZE, 48);
  studio_settle(session);
  assert_true(app_photos_lag_settings(session));
  app_prepare_photos_again(session);
  WAIT_UNTIL(mosaic_library_options(now->library).side == 48);
  app_set_photos(session, (const char *[]){NULL});
  WAIT_UNTIL(!now->library && !now->result);
  app_session_undo(session);
  assert_int_equal(mosaic_library_count(studio_settle(session)->scene.library), STUDIO_PHOTOS - 1);
}

static guint count_listed(AppPhotoList *list, AppPhotoFilter filter, const char *text) {
  app_photo_list_search(list, filter, text);
  app_jobs_drain();
  return g_list_model_get_n_items(G_LIST_MODEL(list));
}

static void the_list_searches_filters_and_counts(void **state) {
  g_autoptr(AppPhotoList) list = app_photo_list_new(session);
  assert_int_equal(count_listed(list, APP_PHOTOS_ALL, "PHOTO-1"), 10);
  assert_int_equal(count_listed(list, APP_PHOTOS_ALL, "<b>&"), 1);
  guint unused = count_listed(list, APP_PHOTOS_UNUSED, ""), used = count_listed(list, APP_PHOTOS_MOST_USED, "");
  assert_int_equal(used + unused, STUDIO_PHOTOS);
  int uses = 0;
  for (guint i = 0; i < used; i++)
    uses += app_photo_list_get(list, i)->uses;
  assert_int_equal(uses, CELLS);
  assert_true(app_photo_list_get(list, 0)->uses > app_photo_list_get(list, used - 1)->uses);
  app_set_excluded(session, now->library, (int[]){4, 9}, 2, TRUE);
  assert_int_equal(count_listed(list, APP_PHOTOS_EXCLUDED, ""), 2);
  gtk_selection_model_select_item(GTK_SELECTION_MODEL(list), 1, TRUE);
  g_autoptr(GArray) selected = app_photo_list_selected(list);
  assert_int_equal(selected->len, 1);
  assert_int_equal(g_array_index(selected, int, 0), 9);
}

static void a_shape_reaches_the_mosaic_only_while_it_can_be_used(void **state) {
  g_autoptr(AppShapeDraft) draft = app_shape_draft_new(session);
  const AppShapeState *shown = app_shape_draft_state(draft);
  WAIT_UNTIL(shown->coverage == 1);
  const MosaicShapeField *rows = &mosaic_shape_fields()[0], *alternate_rows = &mosaic_shape_fields()[2];
  int side = shown->shape->mask->width;
  app_shape_draft_set(draft, rows, 3 * side);
  WAIT_UNTIL(shown->coverage >= 0);
  assert_float_equal(shown->coverage, 0.5, 0.01);
  assert_int_equal(studio_settle(session)->scene.plan->count, CELLS / 2);
  app_shape_draft_set(draft, alternate_rows, -3 * side);
  assert_non_null(shown->problem);
  assert_int_equal(app_session_document(session)->shape->alternate_row_spacing, side);
  app_session_undo(session);
  WAIT_UNTIL(!shown->problem && shown->built_in == 0);
  assert_int_equal(shown->shape->row_spacing, side);
}

static void save_project(AppProject *project, const char *name) {
  app_project_save(project, studio_path(name));
  WAIT_UNTIL(!app_project_is_saving(project) && !app_session_is_writing(session));
}

static void every_format_exports_what_the_saved_project_renders(void **state) {
  g_autoptr(AppProject) project = app_project_new(session);
  app_swap(session, 7, (MosaicPlacement){.photo = 1});
  app_crop_photo(session, 1, &(MosaicArea){0, 0, 1.0 / 3, 0.5});
  WAIT_UNTIL(mosaic_library_photo(now->library, 1)->cropped_by_hand);
  assert_true(app_set_text(session, MOSAIC_SETTING_SHAPE, "hexagon", NULL));
  assert_true(app_set_text(session, MOSAIC_SETTING_PRINT, "3x3cm", NULL));
  assert_true(app_set_text(session, MOSAIC_SETTING_VIDEO_SECONDS, "1", NULL));
  for (const AppFormat *format = app_formats(); format->suffix; format++) {
    g_autofree char *name = g_strconcat("exported", format->suffix, NULL);
    app_export(session, studio_path(name), MOSAIC_EXPORT_MOSAIC, session);
    save_project(project, "formats.mosaic");
    assert_true(g_file_test(studio_path(name), G_FILE_TEST_EXISTS));
    /* A page names its own files, and the statistics hold times. */
    if (!format->is_report && !g_str_equal(format->suffix, ".html"))
      assert_renders_to(studio_path("formats.mosaic"), studio_path(name));
  }
  app_project_close(project);
}

static void an_export_never_replaces_an_input(void **state) {
  app_export(session, studio_path(STUDIO_MAIN), MOSAIC_EXPORT_MOSAIC, session);
  app_export(session, studio_path("photos/Photo-42.png"), MOSAIC_EXPORT_MOSAIC, session);
  app_jobs_drain();
  assert_int_equal(failures, 2);
}

static void the_forecast_gives_the_size_of_a_tile(void **state) {
  app_set_text(session, MOSAIC_SETTING_TILE_PIXELS, NULL, NULL);
  assert_int_equal(app_setting_value(session, MOSAIC_SETTING_TILE_PIXELS).number, 64);
  app_session_undo(session);
  app_export_measure_by(session, MOSAIC_SETTING_WIDTH);
  assert_int_equal(app_setting_value(session, MOSAIC_SETTING_WIDTH).number, 16 * COLUMNS);
  app_export_measure_by(session, MOSAIC_SETTING_PRINT);
  studio_settle(session);
  g_auto(AppForecast) forecast = {0};
  assert_true(app_export_forecast(session, "a.jpg", MOSAIC_EXPORT_MOSAIC, &forecast, NULL));
  assert_string_equal(forecast.print, "90.0 × 60.0 cm");
  assert_string_equal(forecast.tile, "7.50 cm");
}

static void a_failed_save_leaves_the_work_unsaved(void **state) {
  g_autoptr(AppProject) project = app_project_new(session);
  save_project(project, "missing/work.mosaic");
  assert_int_equal(failures, 1);
  assert_true(app_project_is_modified(project));
  save_project(project, "work.mosaic");
  assert_false(app_project_is_modified(project));
  app_set_number(session, MOSAIC_SETTING_GAP, 5);
  assert_true(app_project_is_modified(project));
  app_session_undo(session);
  assert_false(app_project_is_modified(project));
  app_project_close(project);
}

static void only_abandoned_work_is_offered_back(void **state) {
  app_remove_photos(session, (int[]){2}, 1);
  WAIT_UNTIL(mosaic_library_count(now->library) == STUDIO_PHOTOS - 1);
  g_autoptr(MosaicShape) shape = mosaic_shape_open("triangle", NULL);
  app_set_shape(session, shape, APP_NO_GESTURE);
  g_autoptr(MosaicPlan) before = keep_plan();
  AppRecovery *copy = app_recovery_new();
  assert_true(app_recovery_save(copy, app_session_document(session), NULL, &(AppOrigin){"/a/b.mosaic", 7}, NULL, NULL));
  assert_null(app_recovery_claim());
  app_recovery_free(copy);

  app_session_start(session, mosaic_document_new());
  g_autoptr(AppProject) project = app_project_new(session);
  app_project_restore(project, app_recovery_claim());
  assert_int_equal(differences(before, studio_settle(session)->scene.plan), 0);
  assert_string_equal(app_project_path(project), "/a/b.mosaic");
  assert_true(app_project_is_modified(project));
  app_project_close(project);
  app_jobs_drain();
  assert_null(app_recovery_claim());
}

static int painted_pixels;

static APP_PAINTER(paint_and_count) {
  g_atomic_int_add(&painted_pixels, region.width * region.height);
  return app_paint_mosaic(subject, width, height, region, task, error);
}

static void six_gigapixels_cost_only_what_is_in_view(void **state) {
  g_autoptr(AppLayer) layer = app_layer_new(paint_and_count, FALSE);
  app_layer_set_subject(layer, (AppSubject){.result = now->result});
  app_layer_request(layer, (AppRaster){96000, 64000, {51200, 25600, 512, 512}});
  WAIT_UNTIL(app_layer_is_current(layer));
  assert_int_equal(painted_pixels, 512 * 512);
  app_layer_request(layer, (AppRaster){96000, 64000, {51300, 25600, 512, 512}});
  WAIT_UNTIL(app_layer_is_current(layer));
  assert_int_equal(painted_pixels, 768 * 512);
}

#define IN_SESSION(test) cmocka_unit_test_setup_teardown(test, start_session, end_session)

int main(void) {
  studio_open();
  const struct CMUnitTest tests[] = {
      IN_SESSION(a_picture_and_a_folder_give_a_mosaic),
      IN_SESSION(a_look_shows_at_once_and_matches_nothing),
      IN_SESSION(the_last_of_many_changes_wins),
      IN_SESSION(a_rule_that_cannot_be_met_keeps_the_mosaic_and_can_be_undone),
      IN_SESSION(a_cancelled_import_can_be_tried_again),
      IN_SESSION(a_swap_changes_one_cell_and_is_undone),
      IN_SESSION(the_selection_keeps_its_place_when_a_cell_is_enlarged),
      IN_SESSION(a_pin_outlasts_a_new_match_but_not_an_exclusion),
      IN_SESSION(cells_of_each_step_turn_off_and_on),
      IN_SESSION(photos_are_removed_added_cropped_and_cleared),
      IN_SESSION(the_list_searches_filters_and_counts),
      IN_SESSION(a_shape_reaches_the_mosaic_only_while_it_can_be_used),
      IN_SESSION(every_format_exports_what_the_saved_project_renders),
      IN_SESSION(an_export_never_replaces_an_input),
      IN_SESSION(the_forecast_gives_the_size_of_a_tile),
      IN_SESSION(a_failed_save_leaves_the_work_unsaved),
      IN_SESSION(only_abandoned_work_is_offered_back),
      IN_SESSION(six_gigapixels_cost_only_what_is_in_view),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
