/* The real window, from an empty start to an export and back. Each test goes on from where the last one ended, and any
 * warning ends the program. */
#include "ui/driver.h"

#include "canvas/canvas-private.h"
#include "layout/grid-private.h"
#include "model/edits.h"
#include "model/names.h"
#include "views/crop-dialog.h"
#include "views/export-dialog.h"
#include "widgets/thumbnail.h"
#include "window/window.h"

#include <math.h>

#define PROJECT "<b>&%n.mosaic"

enum { COLUMNS = 12, CELLS = COLUMNS * 8 };

static GtkApplication *application;
static AppWindow *window;
static AppSession *session;
static const AppState *now;

static void adopt_window(void) {
  WAIT_UNTIL(find_window(APP_TYPE_WINDOW));
  window = find_window(APP_TYPE_WINDOW);
  session = app_window_session(window);
  now = app_session_state(session);
}

static void start_app(void) {
  g_application_activate(G_APPLICATION(application));
  adopt_window();
}

/* It waits until the mosaic is finished and shown. */
static AppCanvas *canvas(void) {
  studio_settle(session);
  WAIT_UNTIL(find_type(window, APP_TYPE_CANVAS));
  AppCanvas *found = find_type(window, APP_TYPE_CANVAS);
  WAIT_UNTIL(app_canvas_is_current(found));
  return found;
}

static int cell_count(void) {
  return studio_settle(session)->scene.plan->count;
}

static double setting(MosaicSettingId id) {
  return mosaic_settings_number(&app_session_document(session)->settings, id);
}

/* Where the middle of a cell is, in fractions of the canvas. */
static AppPoint place_of(int col, int row) {
  const AppViewport *viewport = &canvas()->goal;
  MosaicArea box =
      app_viewport_to_view(viewport, mosaic_grid_position_box(now->result->scene.grid, (MosaicCellId){0, col, row}));
  return (AppPoint){(box.x + box.width / 2) / viewport->width, (box.y + box.height / 2) / viewport->height};
}

/* The colour that the canvas paints at a point, as 0xRRGGBB. */
static guint32 colour_at(AppPoint point) {
  GtkWidget *widget = GTK_WIDGET(canvas());
  GtkSnapshot *snapshot = gtk_snapshot_new();
  GTK_WIDGET_GET_CLASS(widget)->snapshot(widget, snapshot);
  GskRenderNode *node = gtk_snapshot_free_to_node(snapshot);
  graphene_rect_t spot = GRAPHENE_RECT_INIT(floor(point.x * gtk_widget_get_width(widget)),
                                            floor(point.y * gtk_widget_get_height(widget)), 1, 1);
  g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(window)), node, &spot);
  gsk_render_node_unref(node);
  guint32 colour;
  gdk_texture_download(texture, (guchar *)&colour, sizeof colour);
  return colour & 0xFFFFFF;
}

static void a_picture_and_a_folder_become_a_mosaic(void **state) {
  start_app();
  WAIT_UNTIL(find_text(window, "Make a Mosaic"));
  /* The default of 6,000 cells is slow under the sanitizers. */
  app_set_number(session, MOSAIC_SETTING_COLUMNS, 2 * COLUMNS);
  drop_files(find_named(window, "flap"), (const char *[]){studio_path(STUDIO_DAMAGED), NULL});
  WAIT_UNTIL(now->problem && find_text(window, now->problem));
  click_text(window, "Main Picture");
  choose_file(studio_path(STUDIO_MAIN));
  WAIT_UNTIL(now->picture && find_text(window, STUDIO_MAIN));
  drop_files(find_named(window, "flap"), (const char *[]){studio_path("photos"), NULL});
  assert_non_null(canvas());
  WAIT_UNTIL(find_text(window, "60 photos"));
  assert_string_equal(gtk_window_get_title(GTK_WINDOW(window)), "• <i>&main%s");
}

static void the_mosaic_follows_the_settings(void **state) {
  type_into(find_named(window, "columns"), "12");
  assert_int_equal(cell_count(), CELLS);
  type_into(find_named(window, "overlay"), "0,5");
  WAIT_UNTIL(setting(MOSAIC_SETTING_OVERLAY) == 0.5);
  type_into(find_named(window, "overlay"), "1,200");
  WAIT_UNTIL(find_text(window, "“Overlay” cannot be “1,200”. That could be thousands or decimals. Write “1.2”."));
  assert_string_equal(gtk_editable_get_text(find_type(find_named(window, "overlay"), GTK_TYPE_TEXT)), "0.5%");
  type_into(find_named(window, "overlay"), "0");
  AppPoint middle = place_of(3, 3), edge = {(middle.x + place_of(4, 3).x) / 2, middle.y};
  assert_int_not_equal(colour_at(edge), 0xFFFFFF);
  drag(find_type(find_named(window, "gap"), GTK_TYPE_SCALE), (AppPoint){0.01, 0.5}, (AppPoint){0.5, 0.5});
  assert_in_range(setting(MOSAIC_SETTING_GAP), 10, 20);
  assert_int_equal(colour_at(edge), 0xFFFFFF);
  assert_int_not_equal(colour_at(middle), 0xFFFFFF);

  click_text(window, "Matching");
  WAIT_UNTIL(find_named(window, "metric"));
  click(find_named(window, "metric"));
  click_text(find_named(window, "metric"), "CIE76");
  assert_string_equal(mosaic_setting(MOSAIC_SETTING_METRIC)->choices[(int)setting(MOSAIC_SETTING_METRIC)].name,
                      "cie76");
}

static void the_canvas_zooms_pans_and_compares(void **state) {
  const AppViewport *view = &canvas()->goal;
  double fitted = view->scale;
  turn_wheel_up(canvas(), (AppPoint){0.5, 0.5});
  assert_true(view->scale > fitted);
  double left = view->centre.x;
  drag(canvas(), (AppPoint){0.6, 0.5}, (AppPoint){0.5, 0.5});
  assert_true(view->centre.x > left);
  left = view->centre.x;
  press(window, "Left");
  assert_true(view->centre.x < left);
  press(window, "ctrl+0");
  assert_true(view->fitted);
  gpointer pinch = find_controller(canvas(), GTK_TYPE_GESTURE_ZOOM);
  g_signal_emit_by_name(pinch, "begin", NULL);
  g_signal_emit_by_name(pinch, "scale-changed", 2.0);
  assert_float_equal(view->scale, (2 * fitted), 1e-3);
  click_text(window, "Fit to Window");
  assert_true(view->fitted);

  AppPoint edge = {(place_of(1, 3).x + place_of(2, 3).x) / 2, place_of(1, 3).y};
  click_text(window, "Compare with the Main Picture");
  WAIT_UNTIL(colour_at(edge) != 0xFFFFFF);
  press(window, "ctrl+m");
  assert_int_equal(colour_at(edge), 0xFFFFFF);
}

static void a_tile_is_swapped_and_the_swap_undone(void **state) {
  const int cell = 2 * COLUMNS + 5;
  int first = studio_photo_in(session, cell);
  click_at(canvas(), place_of(5, 2));
  assert_int_equal(app_session_selected(session), cell);
  WAIT_UNTIL(now->alternatives);
  click(gtk_flow_box_get_child_at_index(find_named(window, "alternatives"), 3));
  int second = studio_photo_in(session, cell);
  assert_int_not_equal(second, first);
  press(window, "ctrl+z");
  assert_int_equal(studio_photo_in(session, cell), first);
  press(window, "ctrl+shift+z");
  assert_int_equal(studio_photo_in(session, cell), second);

  click_text(window, "Pin");
  assert_true(app_is_pinned(session, cell));
  assert_true(gtk_toggle_button_get_active(find_named(window, "pin")));
  click_text(window, "Find");
  WAIT_UNTIL(find_text(window, "Stop Showing Uses"));
  click_at(canvas(), place_of(5, 5));
  int unwanted = app_selected_photo(session);
  press(window, "Delete");
  studio_settle(session);
  assert_int_equal(app_count_uses(session, unwanted), 0);
  press(window, "Escape");
  WAIT_UNTIL(!find_text(window, "Stop Showing Uses"));
}

static void hostile_names_stay_text(void **state) {
  app_session_select(session, 0);
  for (const char *const *name = studio_hostile_names; *name; name++) {
    int photo = mosaic_library_find(now->library, *name, NULL);
    app_set_excluded(session, now->library, &photo, 1, FALSE);
    app_swap(session, 0, (MosaicPlacement){.photo = photo});
    g_autofree char *shown = mosaic_printable(*name);
    WAIT_UNTIL(find_text(window, shown));
  }
  press(window, "Escape");
}

static void cells_turn_off_by_click_and_by_rectangle(void **state) {
  click_text(window, "Turn Cells Off and On");
  click_at(canvas(), place_of(10, 4));
  assert_int_equal(cell_count(), CELLS - 1);
  drag(canvas(), place_of(1, 4), place_of(3, 5));
  assert_int_equal(cell_count(), CELLS - 7);
  click_text(window, "Restore All Cells");
  assert_int_equal(cell_count(), CELLS);
  press(window, "ctrl+z Escape");
  assert_int_equal(cell_count(), CELLS - 7);
  WAIT_UNTIL(!find_text(window, "Restore All Cells"));
}

static GtkWidget *search_for(const char *name) {
  type_into(find_named(window, "search"), name);
  GtkGridView *grid = find_type(window, GTK_TYPE_GRID_VIEW);
  WAIT_UNTIL(g_list_model_get_n_items(G_LIST_MODEL(gtk_grid_view_get_model(grid))) == 1);
  WAIT_UNTIL(find_type(grid, APP_TYPE_THUMBNAIL));
  return find_type(grid, APP_TYPE_THUMBNAIL);
}

static void the_library_is_searched_edited_and_saved(void **state) {
  press(window, "ctrl+f");
  WAIT_UNTIL(find_text(window, "<u>&damaged.png") && find_text(window, "Missing Colours"));
  click(search_for("photo-42"));
  click_text(window, "Crop by Hand");
  WAIT_UNTIL(find_window(APP_TYPE_CROP_DIALOG));
  drag(find_named(find_window(APP_TYPE_CROP_DIALOG), "area"), (AppPoint){0.8, 0.5}, (AppPoint){0.1, 0.5});
  click_text(find_window(APP_TYPE_CROP_DIALOG), "Apply");
  int photo = mosaic_library_find(now->library, "Photo-42.png", NULL);
  WAIT_UNTIL(mosaic_library_photo(now->library, photo)->cropped_by_hand);
  assert_float_equal(mosaic_library_photo(now->library, photo)->crop.x, 0, 1e-6);

  click_text(window, "Remove from the Library");
  WAIT_UNTIL(find_text(window, "59 photos") && find_text(window, "No Photos Found"));
  click_text(window, "Save the Library");
  choose_file(studio_path("kept"));
  WAIT_UNTIL(g_file_test(studio_path("kept.mil"), G_FILE_TEST_EXISTS));
}

static void a_shape_is_chosen_edited_and_saved(void **state) {
  press(window, "alt+3");
  click_text(window, "Hexagon");
  assert_string_equal(mosaic_settings_text(&app_session_document(session)->settings, MOSAIC_SETTING_SHAPE), "hexagon");
  WAIT_UNTIL(gtk_spin_button_get_value(find_named(window, "odd-row-offset")) +
                 gtk_spin_button_get_value(find_named(window, "odd-column-offset")) >
             0);
  type_into(find_named(window, "odd-row-offset"), "17");
  click(find_named(window, "odd-row-flip-vertical"));
  WAIT_UNTIL(studio_settle(session)->scene.grid->lattice->shape->odd_row_flips_vertically);
  click_text(window, "Save the Shape");
  choose_file(studio_path("kept.mcs"));
  WAIT_UNTIL(g_file_test(studio_path("kept.mcs"), G_FILE_TEST_EXISTS));
  g_autoptr(MosaicShape) saved = mosaic_shape_open(studio_path("kept.mcs"), NULL);
  assert_int_equal(saved->odd_row_offset, 17);
  press(window, "alt+1");
}

static gboolean has_control[MOSAIC_SETTING_COUNT];

static void inspect(GtkWidget *widget) {
  MosaicSettingId id = mosaic_setting_find(gtk_widget_get_name(widget));
  if (id < MOSAIC_SETTING_COUNT)
    has_control[id] = TRUE;
  /* A button with no tooltip is a part of one of GTK's own widgets. */
  if (GTK_IS_BUTTON(widget) && gtk_button_get_icon_name(GTK_BUTTON(widget)) && gtk_widget_get_tooltip_text(widget) &&
      !gtk_widget_get_ancestor(widget, ADW_TYPE_ENTRY_ROW) &&
      !gtk_widget_has_css_class(gtk_widget_get_parent(widget), "toast"))
    assert_true(gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL));
}

static void every_setting_has_a_control_and_every_icon_a_name(void **state) {
  press(window, "ctrl+e");
  WAIT_UNTIL(find_window(APP_TYPE_EXPORT_DIALOG));
  visit_widgets(window, inspect);
  visit_widgets(find_window(APP_TYPE_EXPORT_DIALOG), inspect);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    assert_true(has_control[id]);
}

static void export_to(const char *name) {
  click_text(find_window(APP_TYPE_EXPORT_DIALOG), "Export…");
  choose_file(studio_path(name));
  WAIT_UNTIL(g_file_test(studio_path(name), G_FILE_TEST_EXISTS));
}

static void the_export_is_what_the_command_line_renders(void **state) {
  GtkWidget *dialog = find_window(APP_TYPE_EXPORT_DIALOG);
  click(find_named(dialog, "measure"));
  click_text(find_named(dialog, "measure"), "Print size");
  WAIT_UNTIL(find_text(dialog, "90.0 × 60.0 cm"));
  type_into(find_type(dialog, ADW_TYPE_ENTRY_ROW), "6 x 6 CM");
  WAIT_UNTIL(find_text(dialog, "6.0 × 6.0 cm"));
  export_to("<b>&.jpg");
  WAIT_UNTIL(find_text(window, "Exported “<b>&.jpg”"));
  press(window, "ctrl+s");
  choose_file(studio_path(PROJECT));
  WAIT_UNTIL(g_str_equal(gtk_window_get_title(GTK_WINDOW(window)), "<b>&%n"));
  assert_renders_to(studio_path(PROJECT), studio_path("<b>&.jpg"));
}

static void closing_asks_about_unsaved_work(void **state) {
  type_into(find_named(window, "overlay"), "25");
  press(window, "ctrl+w");
  answer("Save Changes?", "Cancel");
  assert_ptr_equal(find_window(APP_TYPE_WINDOW), window);
  press(window, "ctrl+w");
  answer("Save Changes?", "Save");
  WAIT_UNTIL(!find_window(APP_TYPE_WINDOW));
}

static void a_recent_project_opens_as_it_was_left(void **state) {
  start_app();
  click_text(window, "<b>&%n");
  assert_non_null(canvas());
  assert_int_equal(setting(MOSAIC_SETTING_OVERLAY), 25);
  assert_int_equal(mosaic_library_count(now->library), STUDIO_PHOTOS - 1);
  press(window, "ctrl+e");
  export_to("again.PNG");
  assert_renders_to(studio_path(PROJECT), studio_path("again.PNG"));
  assert_true(g_file_set_contents(studio_path("<bad>.mosaic"), "{", -1, NULL));
  press(window, "ctrl+o");
  choose_file(studio_path("<bad>.mosaic"));
  answer("Could Not Open", "Close");
  assert_non_null(canvas());
}

static void the_window_goes_dark_and_narrow(void **state) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  resize(window, 700, 700);
  WAIT_UNTIL(!find_text(window, "Redo"));
  resize(window, 370, 700);
  WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(window)) <= 370);
  static const char *const pages[] = {"Shapes", "Photos", "Mosaic"};
  for (gsize i = 0; i < G_N_ELEMENTS(pages); i++)
    click_text(find_type(window, ADW_TYPE_VIEW_SWITCHER_BAR), pages[i]);
  assert_non_null(canvas());
  WAIT_UNTIL(find_named(window, "columns"));
  assert_in_range(gtk_widget_get_width(GTK_WIDGET(window)), 360, 370);
}

static void the_shortcuts_and_about_windows_open(void **state) {
  press(window, "ctrl+question");
  WAIT_UNTIL(find_window(GTK_TYPE_SHORTCUTS_WINDOW));
  gtk_window_close(find_window(GTK_TYPE_SHORTCUTS_WINDOW));
  click_text(window, "Main Menu");
  click_text(window, "About Mosaic");
  WAIT_UNTIL(find_window(ADW_TYPE_ABOUT_WINDOW));
  gtk_window_close(find_window(ADW_TYPE_ABOUT_WINDOW));
  press(window, "ctrl+q");
  WAIT_UNTIL(!find_window(APP_TYPE_WINDOW));
}

static gboolean has_backup(void) {
  g_autoptr(GDir) copies = g_dir_open(studio_path("mosaic/unsaved"), 0, NULL);
  const char *name = copies ? g_dir_read_name(copies) : NULL;
  g_autofree char *path = name ? g_build_path("/", studio_path("mosaic/unsaved"), name, "work.mosaic", NULL) : NULL;
  return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

/* This is the program itself, which must also find its schema unaided. */
static void work_is_offered_back_after_a_crash(void **state) {
  WAIT_UNTIL(!has_backup());
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_setenv(launcher, "G_DEBUG", "fatal-warnings", TRUE);
  g_subprocess_launcher_unsetenv(launcher, "GSETTINGS_SCHEMA_DIR");
  g_autoptr(GSubprocess) program = g_subprocess_launcher_spawn(launcher, NULL, g_getenv("MOSAIC_GUI_PROGRAM"),
                                                               studio_path("extra.png"), studio_path("kept.mil"), NULL);
  WAIT_UNTIL(has_backup() || !g_subprocess_get_identifier(program));
  g_subprocess_force_exit(program);
  assert_true(g_subprocess_wait(program, NULL, NULL));
  start_app();
  answer("Restore Unsaved Work?", "Restore");
  assert_string_equal(studio_settle(session)->document->main, studio_path("extra.png"));
  press(window, "ctrl+w");
  answer("Save Changes?", "Discard");
  WAIT_UNTIL(!find_window(APP_TYPE_WINDOW) && !has_backup());
}

int main(void) {
  studio_open();
  application = start_application();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_picture_and_a_folder_become_a_mosaic),
      cmocka_unit_test(the_mosaic_follows_the_settings),
      cmocka_unit_test(the_canvas_zooms_pans_and_compares),
      cmocka_unit_test(a_tile_is_swapped_and_the_swap_undone),
      cmocka_unit_test(hostile_names_stay_text),
      cmocka_unit_test(cells_turn_off_by_click_and_by_rectangle),
      cmocka_unit_test(the_library_is_searched_edited_and_saved),
      cmocka_unit_test(a_shape_is_chosen_edited_and_saved),
      cmocka_unit_test(every_setting_has_a_control_and_every_icon_a_name),
      cmocka_unit_test(the_export_is_what_the_command_line_renders),
      cmocka_unit_test(closing_asks_about_unsaved_work),
      cmocka_unit_test(a_recent_project_opens_as_it_was_left),
      cmocka_unit_test(the_window_goes_dark_and_narrow),
      cmocka_unit_test(the_shortcuts_and_about_windows_open),
      cmocka_unit_test(work_is_offered_back_after_a_crash),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  app_jobs_drain();
  return failed;
}
