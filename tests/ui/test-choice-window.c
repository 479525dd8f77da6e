/* Leaving photos out in the real window. Each test goes on from where the last one ended. */
#include "ui/driver.h"

#include "model/edits.h"
#include "model/inputs.h"
#include "window/window.h"

static AppWindow *window;
static AppSession *session;

static int count_excluded(void) {
  MosaicResult *result = studio_settle(session);
  return result->excluded_count;
}

static void click_when_there(const char *text) {
  WAIT_UNTIL(find_text(window, text));
  app_jobs_drain();
  click_text(window, text);
}

static void screenshots_and_small_photos_go_with_one_click(void **state) {
  static const char *const names[] = {"trips/rome/20190601.png", "trips/rome/20200101.png", "trips/oslo/20210101.png",
                                      "trips/Screenshot.png",    "trips/tiny.png",          "trips/z.png"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *folder = g_path_get_dirname(studio_path(names[i]));
    g_mkdir_with_parents(folder, 0700);
    studio_write_picture(names[i], 100 + i, 40, i == 4 ? 12 : 30);
  }
  WAIT_UNTIL(find_named(window, "flap"));
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 6);
  app_set_number(session, MOSAIC_SETTING_TILE_PIXELS, 20);
  drop_files(find_named(window, "flap"), (const char *[]){studio_path(STUDIO_MAIN), studio_path("trips"), NULL});
  assert_int_equal(count_excluded(), 0);
  press(window, "alt+2");
  click_when_there("Leave Out the Screenshots");
  WAIT_UNTIL(!find_text(window, "1 screenshot"));
  click_when_there("Leave Out the Small Photos");
  WAIT_UNTIL(!find_text(window, "Leave Out the Small Photos"));
  assert_int_equal(count_excluded(), 2);
}

static void folders_are_ticked_off_and_on(void **state) {
  click_when_there("Folders");
  click_when_there("rome (2)");
  assert_int_equal(count_excluded(), 4);
  click_when_there("rome (2)");
  assert_int_equal(count_excluded(), 2);
  click_when_there("Folders");
}

static void years_are_ticked_off_and_undone(void **state) {
  click_when_there("Years");
  click_when_there("2019 (1)");
  click_when_there("2021 (1)");
  assert_string_equal(mosaic_settings_text(app_session_settings(session), MOSAIC_SETTING_TAKEN),
                      "..2018,2020,2022..,undated");
  assert_int_equal(count_excluded(), 4);
  app_session_undo(session);
  GtkWidget *button = gtk_widget_get_ancestor(find_text(window, "2021 (1)"), GTK_TYPE_CHECK_BUTTON);
  WAIT_UNTIL(gtk_check_button_get_active(GTK_CHECK_BUTTON(button)));
  click_when_there("2019 (1)");
  assert_false(mosaic_settings_is_given(app_session_settings(session), MOSAIC_SETTING_TAKEN));
}

static void an_archive_that_is_dropped_alone_gives_photos(void **state) {
  studio_run((const char *[]){"tar", "-cf", studio_path("more.tar"), "-C", studio_path("."), "extra.png", NULL});
  press(window, "alt+1");
  drop_files(find_named(window, "flap"), (const char *[]){studio_path("more.tar"), NULL});
  assert_int_equal(mosaic_library_count(mosaic_result_library(studio_settle(session))), 7);
}

int main(void) {
  studio_open();
  GtkApplication *application = start_application();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  window = app_window_new(application);
  session = app_window_session(window);
  gtk_window_present(GTK_WINDOW(window));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(screenshots_and_small_photos_go_with_one_click),
      cmocka_unit_test(folders_are_ticked_off_and_on),
      cmocka_unit_test(years_are_ticked_off_and_undone),
      cmocka_unit_test(an_archive_that_is_dropped_alone_gives_photos),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  app_jobs_drain();
  return failed;
}
