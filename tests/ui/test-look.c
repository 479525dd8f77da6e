/* Styles, the focus, relighting and the count of used photos, without a window. */
#include "ui/studio.h"

#include "model/edits.h"
#include "model/export.h"
#include "model/focus.h"
#include "model/inputs.h"
#include "model/photo-list.h"
#include "model/project.h"
#include "model/styles.h"
#include "model/usage.h"

enum { COLUMNS = 12 };

static AppSession *session;
static const AppState *now;

static int start_session(void **state) {
  session = app_session_new();
  now = app_session_state(session);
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

static const MosaicSettings *settings(void) {
  return &app_session_document(session)->settings;
}

static const char *focus(void) {
  return mosaic_settings_text(settings(), MOSAIC_SETTING_FOCUS);
}

static void finish_all_work(void) {
  studio_settle(session);
  app_jobs_drain();
}

static void a_style_is_one_step_that_keeps_only_what_does_not_hide_it(void **state) {
  app_set_number(session, MOSAIC_SETTING_CLASSIC, TRUE);
  app_set_number(session, MOSAIC_SETTING_RELIGHT, 50);
  app_set_number(session, MOSAIC_SETTING_GAP, 10);
  app_set_focus_box(session, 0, (MosaicRect){1, 2, 30, 40}, APP_NO_GESTURE);
  app_choose_style(session, MOSAIC_STYLE_NATURAL);
  assert_int_equal(mosaic_settings_style(&studio_settle(session)->settings), MOSAIC_STYLE_NATURAL);
  assert_true(now->result->scene.look.correction.relight == 0);
  assert_int_equal(mosaic_settings_integer(settings(), MOSAIC_SETTING_GAP), 10);
  assert_string_equal(focus(), "1,2,30,40");
  app_session_undo(session);
  assert_int_equal(mosaic_settings_style(settings()), MOSAIC_STYLE_CLASSIC);
  assert_int_equal(mosaic_settings_integer(settings(), MOSAIC_SETTING_RELIGHT), 50);
}

static void no_style_asks_for_the_photos_to_be_prepared_again(void **state) {
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++) {
    app_choose_style(session, style);
    studio_settle(session);
    assert_false(app_photos_lag_settings(session));
  }
}

static guint look_of(AppStylePreviews *previews, MosaicStyleId style) {
  GdkTexture *texture = app_style_preview(previews, style);
  assert_non_null(texture);
  g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(texture);
  return g_bytes_hash(png);
}

static void previews_differ_and_follow_only_the_inputs(void **state) {
  g_autoptr(AppStylePreviews) previews = app_style_previews_new(session);
  finish_all_work();
  for (MosaicStyleId style = 0; style < APP_STYLE_COUNT; style++)
    assert_int_not_equal(look_of(previews, style), look_of(previews, (style + 1) % APP_STYLE_COUNT));

  g_autoptr(GdkTexture) first = g_object_ref(app_style_preview(previews, MOSAIC_STYLE_ALBUM));
  app_choose_style(session, MOSAIC_STYLE_TEXTURE);
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 9);
  finish_all_work();
  assert_ptr_equal(app_style_preview(previews, MOSAIC_STYLE_ALBUM), first);

  guint of_first_picture = look_of(previews, MOSAIC_STYLE_ALBUM);
  app_set_main_picture(session, studio_path("extra.png"));
  studio_settle(session);
  assert_null(app_style_preview(previews, MOSAIC_STYLE_ALBUM));
  finish_all_work();
  assert_int_not_equal(look_of(previews, MOSAIC_STYLE_ALBUM), of_first_picture);
}

static void previews_show_no_excluded_photo(void **state) {
  g_autoptr(AppStylePreviews) previews = app_style_previews_new(session);
  int kept = mosaic_library_find(now->library, "Photo-42.png", NULL), others[STUDIO_PHOTOS - 1];
  for (int i = 0; i < STUDIO_PHOTOS - 1; i++)
    others[i] = i + (i >= kept);
  app_set_excluded(session, now->library, others, STUDIO_PHOTOS - 1, TRUE);
  finish_all_work();
  guint with_exclusions = look_of(previews, MOSAIC_STYLE_NATURAL);
  app_set_photos(session, (const char *[]){studio_path("photos/Photo-42.png"), NULL});
  finish_all_work();
  assert_int_equal(look_of(previews, MOSAIC_STYLE_NATURAL), with_exclusions);
  app_set_photos(session, (const char *[]){studio_path("extra.png"), NULL});
  finish_all_work();
  assert_int_not_equal(look_of(previews, MOSAIC_STYLE_NATURAL), with_exclusions);
}

static void previews_give_way_to_the_mosaic_and_then_go_on(void **state) {
  g_autoptr(AppStylePreviews) previews = app_style_previews_new(session);
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 9);
  finish_all_work();
  assert_non_null(app_style_preview(previews, MOSAIC_STYLE_TEXTURE));
}

static void boxes_are_added_changed_and_removed(void **state) {
  app_set_focus_box(session, 0, (MosaicRect){10, 20, 30, 40}, APP_NO_GESTURE);
  app_set_focus_box(session, 1, (MosaicRect){1, 1, 5, 5}, APP_NO_GESTURE);
  app_set_focus_box(session, 1, (MosaicRect){2, 2, 6, 6}, APP_NO_GESTURE);
  assert_string_equal(focus(), "faces;10,20,30,40;2,2,6,6");
  app_focus_on_faces(session, FALSE);
  app_remove_focus_box(session, 0);
  assert_string_equal(focus(), "2,2,6,6");
  app_remove_focus_box(session, 0);
  assert_string_equal(focus(), "none");
  assert_null(studio_settle(session)->scene.focus);
  app_focus_on_faces(session, TRUE);
  assert_false(mosaic_settings_is_given(settings(), MOSAIC_SETTING_FOCUS));
}

static void boxes_go_with_their_main_picture(void **state) {
  app_set_focus_box(session, 0, (MosaicRect){300, 200, 100, 100}, APP_NO_GESTURE);
  app_focus_on_faces(session, FALSE);
  app_set_main_picture(session, studio_path("extra.png"));
  assert_int_equal(studio_settle(session)->main_width, 64);
  assert_string_equal(focus(), "faces");
  app_session_undo(session);
  assert_int_equal(studio_settle(session)->main_width, STUDIO_WIDTH);
  assert_string_equal(focus(), "300,200,100,100");
}

static void assert_box(MosaicRect box, int x, int y, int width, int height) {
  assert_memory_equal(&box, (&(MosaicRect){x, y, width, height}), sizeof box);
}

static void boxes_keep_within_their_bounds(void **state) {
  const MosaicRect bounds = {100, 0, 200, 100};
  assert_box(app_box_between((AppPoint){250.4, 80}, (AppPoint){-1e12, 19.6}, bounds), 100, 20, 150, 60);
  assert_int_equal(app_box_between((AppPoint){0, 0}, (AppPoint){50, 50}, bounds).width, 0);
  assert_box(app_box_moved((MosaicRect){150, 10, 50, 50}, 500, -500, bounds), 250, 0, 50, 50);
  assert_box(app_box_moved((MosaicRect){20, 10, 50, 50}, -5, 5, bounds), 20, 15, 50, 50);
  assert_box(app_box_moved((MosaicRect){20, 10, 50, 50}, 5, 0, bounds), 25, 10, 50, 50);
}

static void assert_generates(const char *exported, const char *focus_flag, gboolean same) {
  studio_run((const char *[]){g_getenv("MOSAIC_PROGRAM"), "generate", studio_path(STUDIO_MAIN), "--library",
                              studio_path("photos"), "--columns=12", "--tile-pixels=16", "--focus=faces", focus_flag,
                              "--quiet", "-o", studio_path("generated.png"), NULL});
  g_autoptr(GFile) ours = g_file_new_for_path(exported), theirs = g_file_new_for_path(studio_path("generated.png"));
  g_autoptr(GBytes) our_bytes = g_file_load_bytes(ours, NULL, NULL, NULL);
  g_autoptr(GBytes) their_bytes = g_file_load_bytes(theirs, NULL, NULL, NULL);
  assert_int_equal(g_bytes_equal(our_bytes, their_bytes), same);
}

static void a_box_gives_the_bytes_of_the_flag_and_is_saved(void **state) {
  g_autoptr(AppProject) project = app_project_new(session);
  app_set_focus_box(session, 0, (MosaicRect){40, 60, 120, 90}, APP_NO_GESTURE);
  app_export(session, studio_path("boxed.png"), MOSAIC_EXPORT_MOSAIC, session);
  app_project_save(project, studio_path("boxed.mosaic"));
  WAIT_UNTIL(!app_session_is_writing(session));
  assert_generates(studio_path("boxed.png"), "--focus=40,60,120,90", TRUE);
  assert_generates(studio_path("boxed.png"), "--focus=240,60,120,90", FALSE);
  assert_renders_to(studio_path("boxed.mosaic"), studio_path("boxed.png"));
}

static void expect_finished(void) {
  assert_true(now->result->finished);
}

static void relighting_shows_at_once_and_the_new_plan_in_one_go(void **state) {
  /* Matching must take long enough to have something to show on the way. */
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 60);
  g_autoptr(MosaicPlan) plan = mosaic_plan_ref(studio_settle(session)->scene.plan);
  g_signal_connect(session, "changed", expect_finished, NULL);
  app_set_number(session, MOSAIC_SETTING_RELIGHT, 25);
  assert_float_equal(now->result->scene.look.correction.relight, 0.25, 1e-6);
  assert_ptr_equal(now->result->scene.plan, plan);
  assert_ptr_not_equal(studio_settle(session)->scene.plan, plan);
}

static void the_count_agrees_with_the_unused_filter(void **state) {
  g_autoptr(AppUsage) usage = app_usage_new(session);
  g_autoptr(AppPhotoList) list = app_photo_list_new(session);
  app_photo_list_search(list, APP_PHOTOS_UNUSED, NULL);
  finish_all_work();
  assert_string_equal(app_usage_text(usage), "60 of 60 photos used.");
  assert_int_equal(g_list_model_get_n_items(G_LIST_MODEL(list)), 0);

  /* 4 × 3 whole cells, and 8 more that the edges cut. */
  app_set_number(session, MOSAIC_SETTING_CELL_SIZE, 100);
  app_set_number(session, MOSAIC_SETTING_MAX_USES, 1);
  app_choose_style(session, MOSAIC_STYLE_TEXTURE);
  finish_all_work();
  assert_true(g_str_has_prefix(app_usage_text(usage), "12 of 60 photos used. 8 are only in cells that are cut off."));
  assert_int_equal(g_list_model_get_n_items(G_LIST_MODEL(list)), STUDIO_PHOTOS - 12);

  app_session_start(session, mosaic_document_new());
  assert_null(app_usage_text(usage));
}

#define SESSION_TEST(test) cmocka_unit_test_setup_teardown(test, start_session, end_session)

int main(void) {
  studio_open();
  const struct CMUnitTest tests[] = {
      SESSION_TEST(a_style_is_one_step_that_keeps_only_what_does_not_hide_it),
      SESSION_TEST(no_style_asks_for_the_photos_to_be_prepared_again),
      SESSION_TEST(previews_differ_and_follow_only_the_inputs),
      SESSION_TEST(previews_show_no_excluded_photo),
      SESSION_TEST(previews_give_way_to_the_mosaic_and_then_go_on),
      SESSION_TEST(boxes_are_added_changed_and_removed),
      SESSION_TEST(boxes_go_with_their_main_picture),
      cmocka_unit_test(boxes_keep_within_their_bounds),
      SESSION_TEST(a_box_gives_the_bytes_of_the_flag_and_is_saved),
      SESSION_TEST(relighting_shows_at_once_and_the_new_plan_in_one_go),
      SESSION_TEST(the_count_agrees_with_the_unused_filter),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
