/* Styles, the focus and relighting in the real window, and without the face model. Each test goes on from where the
 * last one ended, and any warning ends the program. */
#include "ui/driver.h"

#include "canvas/canvas-private.h"
#include "model/edits.h"
#include "model/focus.h"
#include "window/window.h"

static AppWindow *window;
static AppSession *session;
static const AppState *now;
static int model_warnings;

static AppCanvas *shown_canvas(void) {
  WAIT_UNTIL(app_session_settled_result(session) && find_type(window, APP_TYPE_CANVAS) &&
             app_canvas_is_current(find_type(window, APP_TYPE_CANVAS)));
  return find_type(window, APP_TYPE_CANVAS);
}

static const MosaicSettings *settings(void) {
  return &app_session_document(session)->settings;
}

static const char *focus(void) {
  return mosaic_settings_text(settings(), MOSAIC_SETTING_FOCUS);
}

static GtkWidget *style_button(const char *name) {
  return gtk_widget_get_ancestor(find_text(find_named(window, "style"), name), GTK_TYPE_CHECK_BUTTON);
}

static const char *const style_names[] = {"Album", "Natural", "Texture"};

static void assert_style(MosaicStyleId chosen) {
  assert_int_equal(mosaic_settings_style(settings()), chosen);
  for (MosaicStyleId style = 0; style < G_N_ELEMENTS(style_names); style++)
    assert_int_equal(gtk_check_button_get_active(GTK_CHECK_BUTTON(style_button(style_names[style]))), style == chosen);
}

static void count_warning(AppSession *source, const char *message) {
  model_warnings += strstr(message, "The face model is missing") != NULL;
}

static void the_styles_have_previews_and_names(void **state) {
  g_signal_connect(session, "message", G_CALLBACK(count_warning), NULL);
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 12);
  app_window_take_files(window, (const char *[]){studio_path(STUDIO_MAIN), studio_path("photos"), NULL});
  shown_canvas();
  WAIT_UNTIL(find_named(window, "style") && find_text(window, "60 of 60 photos used."));
  for (gsize i = 0; i < G_N_ELEMENTS(style_names); i++) {
    GtkWidget *button = style_button(style_names[i]);
    WAIT_UNTIL(gtk_picture_get_paintable(find_type(button, GTK_TYPE_PICTURE)));
    gtk_test_accessible_assert_role(button, GTK_ACCESSIBLE_ROLE_RADIO);
    gtk_test_accessible_assert_property(button, GTK_ACCESSIBLE_PROPERTY_LABEL, style_names[i]);
  }
  assert_style(MOSAIC_STYLE_ALBUM);
}

static void a_style_is_chosen_by_click_or_key(void **state) {
  click(style_button("Natural"));
  assert_style(MOSAIC_STYLE_NATURAL);
  press(window, "Right");
  assert_style(MOSAIC_STYLE_TEXTURE);
  press(window, "ctrl+z");
  assert_style(MOSAIC_STYLE_NATURAL);

  click_text(window, "Matching");
  WAIT_UNTIL(find_named(window, "classic"));
  click(find_type(find_named(window, "classic"), GTK_TYPE_SWITCH));
  WAIT_UNTIL(mosaic_settings_number(settings(), MOSAIC_SETTING_CLASSIC));
  assert_style(MOSAIC_STYLE_CLASSIC);
  click(style_button("Album"));
  assert_style(MOSAIC_STYLE_ALBUM);
  assert_false(gtk_switch_get_active(find_type(find_named(window, "classic"), GTK_TYPE_SWITCH)));
}

static const char *text_in(const char *setting) {
  return gtk_editable_get_text(find_type(find_named(window, setting), GTK_TYPE_TEXT));
}

static void chosen_values_show_as_such(void **state) {
  click_text(find_named(window, "advanced"), "Uses and crops");
  WAIT_UNTIL(find_named(window, "max-uses"));
  shown_canvas();
  assert_null(find_text(find_named(window, "columns"), "Automatic"));
  assert_non_null(find_text(find_named(window, "max-uses"), "Automatic"));
  assert_int_equal(g_ascii_strtoll(text_in("max-uses"), NULL, 10),
                   mosaic_settings_integer(&now->result->settings, MOSAIC_SETTING_MAX_USES));
  click(style_button("Texture"));
  shown_canvas();
  assert_string_equal(text_in("max-uses"), "No limit");
  assert_null(find_text(find_named(window, "max-uses"), "Automatic"));
  assert_non_null(find_text(find_named(window, "variants"), "Automatic"));
  app_focus_on_faces(session, TRUE);
  assert_non_null(find_text(find_named(window, "focus"), "Needs relighting"));
  press(window, "ctrl+z ctrl+z");
  assert_style(MOSAIC_STYLE_ALBUM);
}

static void the_relighting_slider_redraws_the_mosaic(void **state) {
  shown_canvas();
  drag(find_type(find_named(window, "relight"), GTK_TYPE_SCALE), (AppPoint){0.8, 0.5}, (AppPoint){0.3, 0.5});
  assert_in_range(100 * now->result->scene.look.correction.relight, 20, 40);
  assert_true(now->result->finished);
  click_text(find_named(window, "relight"), "Reset to Default");
  assert_false(mosaic_settings_is_given(settings(), MOSAIC_SETTING_RELIGHT));
}

/* Where a pixel of the main picture is, in fractions of the canvas. */
static AppPoint place_of(int x, int y) {
  const AppViewport *view = &shown_canvas()->goal;
  MosaicArea spot = app_viewport_to_view(view, (MosaicArea){x - now->result->crop.x, y - now->result->crop.y, 0, 0});
  return (AppPoint){spot.x / view->width, spot.y / view->height};
}

static MosaicRect only_box(void) {
  g_auto(AppFocus) present = app_focus_of(settings());
  assert_int_equal(present.boxes->len, 1);
  return g_array_index(present.boxes, MosaicRect, 0);
}

/* The pointer goes only to whole pixels of the screen. */
static void assert_box_near(int x, int y, int width, int height) {
  MosaicRect box = only_box();
  assert_in_range(box.x, x - 2, x + 2);
  assert_in_range(box.y, y - 2, y + 2);
  assert_in_range(box.width, width - 2, width + 2);
  assert_in_range(box.height, height - 2, height + 2);
}

static void boxes_are_drawn_in_the_main_picture_when_it_is_cropped(void **state) {
  app_set_paper(session, "20x20cm", NULL);
  assert_int_equal(studio_settle(session)->crop.x, 80);
  click_text(find_named(window, "focus"), "Draw");
  drag(shown_canvas(), place_of(220, 140), place_of(120, 60));
  assert_box_near(120, 60, 100, 80);
  assert_non_null(find_text(window, "Faces and 1 box"));
  drag(shown_canvas(), place_of(170, 100), place_of(200, 120));
  assert_box_near(150, 80, 100, 80);
  drag(shown_canvas(), place_of(250, 160), place_of(415, 200));
  assert_box_near(150, 80, 250, 120);
  click_at(shown_canvas(), place_of(400, 80));
  assert_string_equal(focus(), "faces");
  press(window, "ctrl+z");
  assert_box_near(150, 80, 250, 120);
  click_text(window, "Remove Box 1");
  assert_string_equal(focus(), "faces");
  click_text(window, "Done");
  WAIT_UNTIL(!find_text(window, "Add a Box"));
}

static void boxes_need_no_pointer(void **state) {
  press(window, "ctrl+b Return");
  assert_box_near(200, 120, 80, 80);
  MosaicRect first = only_box();
  press(window, "Left Left shift+Down");
  assert_true(only_box().x < first.x && only_box().height > first.height);
  assert_true(only_box().y == first.y && only_box().width == first.width);
  press(window, "Escape");
  WAIT_UNTIL(!find_text(window, "Add a Box"));
  gtk_widget_grab_focus(gtk_widget_get_ancestor(find_text(window, "Box 1"), ADW_TYPE_ACTION_ROW));
  press(window, "Return");
  WAIT_UNTIL(find_text(window, "Add a Box"));
  press(window, "Delete");
  assert_string_equal(focus(), "faces");
  press(window, "Return Return space space Delete");
  assert_box_near(200, 120, 80, 80);
  click(find_type(find_named(window, "focus"), GTK_TYPE_SWITCH));
  WAIT_UNTIL(find_text(window, "1 box"));
}

static void one_kind_of_editing_ends_the_other(void **state) {
  press(window, "ctrl+t");
  WAIT_UNTIL(find_text(window, "Restore All Cells") && !find_text(window, "Add a Box"));
  press(window, "ctrl+b");
  WAIT_UNTIL(!find_text(window, "Restore All Cells") && find_text(window, "Add a Box"));
}

static void another_main_picture_drops_the_boxes(void **state) {
  drop_files(find_named(window, "flap"), (const char *[]){studio_path("extra.png"), NULL});
  assert_int_equal(studio_settle(session)->main_width, 64);
  assert_null(find_text(window, "Box 1"));
}

static void the_missing_model_was_told_once(void **state) {
  assert_int_equal(model_warnings, 1);
  assert_non_null(find_text(window, "Finding them needs the face model"));
}

int main(void) {
  studio_open();
  g_setenv("MOSAIC_MODELS", studio_path("no-models"), TRUE);
  GtkApplication *application = start_application();
  window = app_window_new(application);
  session = app_window_session(window);
  now = app_session_state(session);
  gtk_window_present(GTK_WINDOW(window));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_styles_have_previews_and_names),
      cmocka_unit_test(a_style_is_chosen_by_click_or_key),
      cmocka_unit_test(chosen_values_show_as_such),
      cmocka_unit_test(the_relighting_slider_redraws_the_mosaic),
      cmocka_unit_test(boxes_are_drawn_in_the_main_picture_when_it_is_cropped),
      cmocka_unit_test(boxes_need_no_pointer),
      cmocka_unit_test(one_kind_of_editing_ends_the_other),
      cmocka_unit_test(another_main_picture_drops_the_boxes),
      cmocka_unit_test(the_missing_model_was_told_once),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  app_jobs_drain();
  return failed;
}
