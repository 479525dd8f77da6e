/* From a blank window to a framed print and a page, in the real window. Each test goes on from where the last one
 * ended, and any warning ends the program. */
#include "ui/driver.h"

#include "canvas/canvas-private.h"
#include "canvas/framer.h"
#include "model/edits.h"
#include "support/photos.h"
#include "views/export-dialog.h"
#include "widgets/thumbnail.h"
#include "window/window.h"

#include <math.h>

#define CMYK_PROFILE "/usr/share/color/icc/ghostscript/default_cmyk.icc"

static AppWindow *window;
static AppSession *session;

static AppCanvas *canvas(void) {
  WAIT_UNTIL(app_session_settled_result(session) && find_type(window, APP_TYPE_CANVAS) &&
             app_canvas_is_current(find_type(window, APP_TYPE_CANVAS)));
  return find_type(window, APP_TYPE_CANVAS);
}

static const char *text_of(MosaicSettingId id) {
  return mosaic_settings_text(app_session_settings(session), id);
}

static MosaicRect crop(void) {
  return mosaic_result_crop(studio_settle(session));
}

static void choose(gpointer root, const char *row, const char *label) {
  click(find_named(root, row));
  click_text(find_named(root, row), label);
}

static void letters_alone_make_a_mosaic(void **state) {
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 12);
  app_window_take_files(window, (const char *[]){studio_path("photos"), NULL});
  WAIT_UNTIL(find_named(window, "letters") && !app_session_is_busy(session));
  type_into(find_named(window, "letters"), "<O>");
  canvas();
  MosaicRect all = crop();
  assert_int_equal(mosaic_result_cell_at(studio_settle(session), all.width / 2.0, all.height / 2.0), -1);
  assert_true(mosaic_result_cell_count(studio_settle(session)) > 12);
  press(window, "ctrl+z");
  WAIT_UNTIL(find_named(window, "letters"));
}

static void the_paper_comes_first_and_turns(void **state) {
  app_window_take_files(window, (const char *[]){studio_path(STUDIO_MAIN), NULL});
  canvas();
  choose(window, "paper", "40 × 60 cm");
  assert_string_equal(text_of(MOSAIC_SETTING_PRINT), "60x40cm");
  WAIT_UNTIL(find_text(window, "5.0 cm"));
  click_text(window, "Upright");
  assert_string_equal(text_of(MOSAIC_SETTING_PRINT), "40x60cm");
  assert_int_equal(crop().width, STUDIO_HEIGHT * 2 / 3);
  type_into(find_named(window, "print"), "4x6cm");
  WAIT_UNTIL(
      find_text(window, "Another size") &&
      find_text(window,
                "Photos under about a centimetre are hard to make out: choose larger paper, or put fewer across."));
  type_into(find_named(window, "print"), "20x30cm");
}

static void the_picture_is_framed_by_pointer_and_keys(void **state) {
  MosaicRect whole = crop();
  click_text(find_named(window, "frame"), "Adjust");
  WAIT_UNTIL(find_type(window, APP_TYPE_FRAMER));
  AppFramer *framer = find_type(window, APP_TYPE_FRAMER);
  drag(framer, (AppPoint){0.5, 0.5}, (AppPoint){0.6, 0.6});
  MosaicRect moved = crop();
  assert_true(moved.x < whole.x && moved.y == 0 && moved.width == whole.width);
  turn_wheel_up(framer, (AppPoint){0.5, 0.5});
  press(window, "plus");
  MosaicRect closer = crop();
  assert_in_range(closer.height, whole.height / 1.21 - 2, whole.height / 1.21 + 2);
  assert_true(fabs(1.5 * closer.width - closer.height) <= 2);
  press(window, "Right Return");
  assert_true(crop().x > closer.x);
  assert_null(find_type(window, APP_TYPE_FRAMER));
  type_into(find_named(window, "turn"), "-2.5");
  assert_true(mosaic_settings_number(mosaic_result_settings(studio_settle(session)), MOSAIC_SETTING_TURN) == -2.5);
  type_into(find_named(window, "turn"), "90");
  assert_null(text_of(MOSAIC_SETTING_FRAME));
  assert_int_equal(mosaic_result_uncropped(studio_settle(session)).width, STUDIO_HEIGHT);
  while (!text_of(MOSAIC_SETTING_FRAME))
    app_session_undo(session);
}

static void the_canvas_shows_the_sheet(void **state) {
  type_into(find_named(window, "border"), "2cm");
  type_into(find_named(window, "caption"), "<b>Us & you");
  assert_string_equal(text_of(MOSAIC_SETTING_CAPTION), "<b>Us & you");
  MosaicArea sheet = mosaic_result_sheet(studio_settle(session)).paper;
  MosaicArea seen = app_viewport_to_view(&canvas()->goal, sheet);
  assert_true(seen.y > 0 && seen.y + seen.height < canvas()->goal.height);
  assert_true(fabs(sheet.width / sheet.height - 2.0 / 3) < 0.01 && fabs(sheet.x / sheet.width + 0.1) < 0.01);
}

static guint32 shown_colours(void) {
  GtkWidget *widget = GTK_WIDGET(canvas());
  GtkSnapshot *snapshot = gtk_snapshot_new();
  GTK_WIDGET_GET_CLASS(widget)->snapshot(widget, snapshot);
  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(window)), node, NULL);
  g_autoptr(GBytes) bytes = gdk_texture_save_to_png_bytes(texture);
  return g_bytes_hash(bytes);
}

static void a_soft_proof_changes_only_what_is_shown(void **state) {
  if (!g_file_test(CMYK_PROFILE, G_FILE_TEST_EXISTS)) {
    print_message("Skipped: it needs %s.\n", CMYK_PROFILE);
    skip();
  }
  click_text(find_named(window, "profile"), "Choose a Profile");
  choose_file(CMYK_PROFILE);
  WAIT_UNTIL(find_named(window, "soft-proof"));
  guint32 plain = shown_colours();
  click(find_type(find_named(window, "soft-proof"), GTK_TYPE_SWITCH));
  WAIT_UNTIL(shown_colours() != plain);
  click(find_type(find_named(window, "soft-proof"), GTK_TYPE_SWITCH));
  WAIT_UNTIL(shown_colours() == plain);
}

static int middle_cell(void) {
  const AppViewport *view = &canvas()->goal;
  AppPoint spot = app_viewport_to_picture(view, (AppPoint){0.52 * view->width, 0.52 * view->height});
  return mosaic_result_cell_at(studio_settle(session), spot.x, spot.y);
}

static void a_cell_has_a_menu(void **state) {
  right_click_at(canvas(), (AppPoint){0.52, 0.52});
  WAIT_UNTIL(find_type(window, GTK_TYPE_POPOVER_MENU));
  click_text(find_type(window, GTK_TYPE_POPOVER_MENU), "Pin");
  WAIT_UNTIL(app_is_pinned(session, middle_cell()));
  press(window, "ctrl+z");
  assert_false(app_is_pinned(session, middle_cell()));
}

static void a_photo_has_a_menu_and_is_dragged_onto_a_cell(void **state) {
  int cell = middle_cell();
  assert_int_not_equal(studio_photo_in(session, cell), 0);
  GtkWidget *target = GTK_WIDGET(canvas());
  press(window, "alt+2");
  WAIT_UNTIL(find_type(window, GTK_TYPE_GRID_VIEW) &&
             find_type(find_type(window, GTK_TYPE_GRID_VIEW), APP_TYPE_THUMBNAIL));
  assert_non_null(find_text(window, "60 of 60 photos used."));
  GtkWidget *photo = find_type(find_type(window, GTK_TYPE_GRID_VIEW), APP_TYPE_THUMBNAIL);
  drag_to(photo, target, (AppPoint){0.52, 0.52});
  WAIT_UNTIL(app_session_settled_result(session) && studio_photo_in(session, cell) == 0);

  press(window, "alt+2");
  WAIT_UNTIL(gtk_widget_get_mapped(photo));
  right_click_at(photo, (AppPoint){0.5, 0.5});
  WAIT_UNTIL(find_type(window, GTK_TYPE_POPOVER_MENU));
  click_text(find_type(window, GTK_TYPE_POPOVER_MENU), "Show Where This Photo Is Used");
  WAIT_UNTIL(find_text(window, "Stop Showing Uses"));
  press(window, "Escape");
}

static GtkWidget *open_export(const char *format) {
  canvas();
  press(window, "ctrl+e");
  WAIT_UNTIL(find_window(APP_TYPE_EXPORT_DIALOG));
  choose(find_window(APP_TYPE_EXPORT_DIALOG), "format", format);
  return find_window(APP_TYPE_EXPORT_DIALOG);
}

static void export_to(GtkWidget *dialog, const char *name) {
  click_text(dialog, "Export…");
  choose_file(studio_path(name));
  WAIT_UNTIL(g_file_test(studio_path(name), G_FILE_TEST_EXISTS));
}

static void each_output_is_what_the_command_makes(void **state) {
  app_set_number(session, MOSAIC_SETTING_DPI, 40);
  export_to(open_export("TIFF"), "poster.tif");
  export_to(open_export("Test sheet at true size"), "try.pdf");
  export_to(open_export("Index of the photos"), "index.pdf");
  GtkWidget *dialog = open_export("Zoomable web page");
  click(find_named(dialog, "single-file"));
  export_to(dialog, "page.html");
  assert_false(g_file_test(studio_path("page_files"), G_FILE_TEST_EXISTS));
  press(window, "ctrl+s");
  choose_file(studio_path("poster.mosaic"));
  WAIT_UNTIL(g_str_equal(gtk_window_get_title(GTK_WINDOW(window)), "poster"));
  assert_renders_to(studio_path("poster.mosaic"), studio_path("poster.tif"));
  studio_run((const char *[]){g_getenv("MOSAIC_PROGRAM"), "render", studio_path("poster.mosaic"), "--test-sheet",
                              studio_path("try-too.pdf"), "--quiet", NULL});
  g_autoptr(GBytes) sheet = test_read_file(studio_path("try.pdf")), again = test_read_file(studio_path("try-too.pdf"));
  assert_true(g_bytes_equal(sheet, again));
}

static void a_picture_for_a_screen_leaves_the_poster_as_it_is(void **state) {
  GtkWidget *dialog = open_export("PNG");
  type_into(find_named(dialog, "print"), "300x200px");
  export_to(dialog, "screen.png");
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(studio_path("screen.png"), NULL, NULL);
  assert_true(picture->width == 300 && picture->height == 200);
  assert_string_equal(text_of(MOSAIC_SETTING_PRINT), "20x30cm");
  assert_true(mosaic_settings_number(app_session_settings(session), MOSAIC_SETTING_BORDER) == 20);
}

static GHashTable *titles;

static void check_title(GtkWidget *widget) {
  const char *title = NULL;
  if (ADW_IS_PREFERENCES_GROUP(widget))
    title = adw_preferences_group_get_title(ADW_PREFERENCES_GROUP(widget));
  else if (ADW_IS_EXPANDER_ROW(widget))
    title = adw_preferences_row_get_title(ADW_PREFERENCES_ROW(widget));
  if (title && *title)
    assert_true(g_hash_table_add(titles, (gpointer)title));
}

static void check_name(GtkWidget *widget) {
  gboolean is_control = GTK_IS_SWITCH(widget) || GTK_IS_SCALE(widget) || GTK_IS_SPIN_BUTTON(widget) ||
                        GTK_IS_DROP_DOWN(widget) || GTK_IS_ENTRY(widget) || GTK_IS_SEARCH_ENTRY(widget) ||
                        APP_IS_FRAMER(widget);
  if (is_control && gtk_widget_get_visible(widget) && !gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER) &&
      !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL) &&
      !gtk_test_accessible_has_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    fail_msg("A %s in a %s has no name.", G_OBJECT_TYPE_NAME(widget),
             G_OBJECT_TYPE_NAME(gtk_widget_get_ancestor(widget, ADW_TYPE_BIN)));
}

static void groups_and_controls_have_names_and_there_is_help(void **state) {
  titles = g_hash_table_new(g_str_hash, g_str_equal);
  visit_widgets(find_named(window, "settings_panel"), check_title);
  g_hash_table_unref(titles);
  visit_widgets(window, check_name);
  press(window, "F1");
  WAIT_UNTIL(find_window(ADW_TYPE_PREFERENCES_WINDOW) &&
             find_text(find_window(ADW_TYPE_PREFERENCES_WINDOW), "Share it"));
}

int main(void) {
  studio_open();
  window = app_window_new(start_application());
  session = app_window_session(window);
  gtk_window_present(GTK_WINDOW(window));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(letters_alone_make_a_mosaic),
      cmocka_unit_test(the_paper_comes_first_and_turns),
      cmocka_unit_test(the_picture_is_framed_by_pointer_and_keys),
      cmocka_unit_test(the_canvas_shows_the_sheet),
      cmocka_unit_test(a_soft_proof_changes_only_what_is_shown),
      cmocka_unit_test(a_cell_has_a_menu),
      cmocka_unit_test(a_photo_has_a_menu_and_is_dragged_onto_a_cell),
      cmocka_unit_test(each_output_is_what_the_command_makes),
      cmocka_unit_test(a_picture_for_a_screen_leaves_the_poster_as_it_is),
      cmocka_unit_test(groups_and_controls_have_names_and_there_is_help),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  app_jobs_drain();
  return failed;
}
