/* Times the real window: how soon a change shows, and the longest that the main loop is kept from the user.
 *
 *   xvfb-run mosaic-bench-window MAIN PHOTOS [COUNT|jpeg|PHONE.heic]
 *
 * With COUNT, the library is that many small crops of the photos. With `jpeg` or a HEIC it is 3,000 phone photos,
 * which take 11 GB in the temporary folder, and only the first look is timed. */
#include "made-photos.h"

#include "application.h"
#include "canvas/canvas.h"
#include "model/edits.h"
#include "model/export.h"
#include "model/preferences.h"
#include "model/styles.h"
#include "window/window.h"

#include <stdio.h>
#include <time.h>

enum { RUNS = 5, COLUMNS = 96, QUIET = 150 /* ms */ };

typedef struct {
  double wall, cpu; /* milliseconds */
} Span;

static GtkWidget *window;
static AppSession *session;
static AppCanvas *canvas;
static Span turn_began, longest_turn, longest_of_all;
static int frames;

static double milliseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

/* With the CPU time of the main thread, or of the process. */
static Span since(Span start, clockid_t cpu_clock) {
  return (Span){milliseconds(CLOCK_MONOTONIC) - start.wall, milliseconds(cpu_clock) - start.cpu};
}

static Span longer(Span one, Span other) {
  return (Span){MAX(one.wall, other.wall), MAX(one.cpu, other.cpu)};
}

/* The main loop is deaf from the end of one poll to the start of the next. */
static int poll_and_time(GPollFD *descriptors, guint count, int timeout) {
  longest_turn = longer(longest_turn, since(turn_began, CLOCK_THREAD_CPUTIME_ID));
  int ready = g_poll(descriptors, count, timeout < 0 ? 5 : MIN(timeout, 5));
  turn_began = since((Span){0}, CLOCK_THREAD_CPUTIME_ID);
  return ready;
}

static void turn_loop(void) {
  g_main_context_iteration(NULL, TRUE);
  if (app_session_state(session)->problem)
    g_error("%s", app_session_state(session)->problem);
}

static void rest(int duration) {
  for (double end = milliseconds(CLOCK_MONOTONIC) + duration; milliseconds(CLOCK_MONOTONIC) < end;)
    turn_loop();
}

static void count_frame(void) {
  frames++;
}

static void await_frame(void) {
  gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(window), GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  for (int before = frames; frames == before;)
    turn_loop();
}

/* Until all of the canvas is painted with the session's result: the one at hand, or the finished one. */
static void await_canvas(gboolean finished) {
  while ((finished && !app_session_settled_result(session)) || !app_canvas_is_current(canvas))
    turn_loop();
  await_frame();
}

static gpointer find_widget(GtkWidget *root, GType type) {
  GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(root, type) ? root : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found; child = gtk_widget_get_next_sibling(child))
    found = find_widget(child, type);
  return found;
}

static int by_value(const void *one, const void *other) {
  return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

static void measure(const char *name, int runs, void (*act)(int run, gconstpointer data), gconstpointer data) {
  double walls[RUNS], cpus[RUNS];
  longest_turn = (Span){0};
  for (int run = 0; run < runs; run++) {
    Span start = since((Span){0}, CLOCK_PROCESS_CPUTIME_ID);
    act(run, data);
    Span span = since(start, CLOCK_PROCESS_CPUTIME_ID);
    walls[run] = span.wall;
    cpus[run] = span.cpu;
    while (app_session_is_busy(session))
      turn_loop();
    rest(QUIET);
  }
  qsort(walls, runs, sizeof *walls, by_value);
  qsort(cpus, runs, sizeof *cpus, by_value);
  printf("%-34s %8.0f %8.0f %8.0f %8.0f %8.0f\n", name, walls[runs / 2], walls[runs - 1], cpus[runs / 2],
         longest_turn.wall, longest_turn.cpu);
  (void)fflush(stdout);
  longest_of_all = longer(longest_of_all, longest_turn);
}

static void open_files(int run, gconstpointer paths) {
  app_window_take_files(APP_WINDOW(window), paths);
  await_canvas(TRUE);
}

typedef struct {
  MosaicSettingId id;
  const char *values[RUNS]; /* the last goes back to where it began */
} Change;

static const Change changes[] = {
    {MOSAIC_SETTING_OVERLAY, {"10", "20", "30", "40", NULL}},
    {MOSAIC_SETTING_GAP, {"5", "10", "15", "20", NULL}},
    {MOSAIC_SETTING_BACKGROUND, {"black", "#808080", "#FF0000", "#0000FF", NULL}},
    {MOSAIC_SETTING_COLOUR_ADJUST, {"10", "20", "45", "60", NULL}},
    {MOSAIC_SETTING_RELIGHT, {"20", "40", "60", "100", NULL}},
    {MOSAIC_SETTING_FOCUS, {"none", "0,0,200,200", "faces;0,0,200,200", "100,100,200,200", NULL}},
    {MOSAIC_SETTING_STYLE, {"texture", "natural", "texture", "natural", NULL}},
    {MOSAIC_SETTING_MIN_DISTANCE, {"2", "3", "7", "8", NULL}},
    {MOSAIC_SETTING_REPEAT_RANGE, {"5", "10", "15", "30", NULL}},
    {MOSAIC_SETTING_COLUMNS, {"80", "88", "104", "112", "96"}},
    {MOSAIC_SETTING_SHAPE, {"hexagon", "brick", "circle", "puzzle", NULL}},
};

/* Whether the present plan can show it. */
static gboolean is_look(const Change *change) {
  return mosaic_setting(change->id)->group == MOSAIC_GROUP_LOOK && change->id != MOSAIC_SETTING_FOCUS;
}

static void change_setting(int run, gconstpointer data) {
  const Change *change = data;
  app_set_text(session, change->id, change->values[run], NULL);
  await_canvas(!is_look(change));
}

static void make_previews(int run, gconstpointer unused) {
  g_autoptr(AppStylePreviews) previews = app_style_previews_new(session);
  while (!app_style_preview(previews, MOSAIC_STYLE_ALBUM))
    turn_loop();
}

static void zoom_in(int run, gconstpointer unused) {
  app_canvas_zoom(canvas, 2.5);
  await_canvas(TRUE);
}

static void select_cell(int run, gconstpointer unused) {
  app_session_select(session, mosaic_result_cell_count(app_session_state(session)->result) * run / RUNS);
  while (!app_session_state(session)->alternatives)
    turn_loop();
  await_frame();
}

static void swap_photo(int run, gconstpointer unused) {
  app_swap(session, app_session_selected(session), (MosaicPlacement){.photo = run});
  await_canvas(TRUE);
}

static void show_page(int run, gconstpointer name) {
  gtk_widget_activate_action(window, "win.page", "s", name);
  await_frame();
}

static void scroll_photos(int run, gconstpointer unused) {
  GtkAdjustment *place = gtk_scrollable_get_vadjustment(find_widget(window, GTK_TYPE_GRID_VIEW));
  gtk_adjustment_set_value(place, gtk_adjustment_get_upper(place) * (run + 1) / (RUNS + 1));
  await_frame();
}

static void search_photos(int run, gconstpointer unused) {
  static const char *const texts[RUNS] = {"1", "12", "123", "1", ""};
  GtkWidget *entry = find_widget(window, GTK_TYPE_SEARCH_ENTRY);
  g_object_set(entry, "search-delay", 0, "text", texts[run], NULL);
  await_frame();
  app_jobs_drain();
  await_frame();
}

static void select_photos(int run, gconstpointer unused) {
  gtk_selection_model_select_all(gtk_grid_view_get_model(find_widget(window, GTK_TYPE_GRID_VIEW)));
  await_frame();
}

static void export_poster(int run, gconstpointer unused) {
  app_export(session, test_path(test_folder(), "poster.jpg"), MOSAIC_EXPORT_MOSAIC, session);
  while (app_session_is_writing(session))
    turn_loop();
}

static const char *make_large_library(const char *source, int count) {
  MosaicLibraryOptions options = {.side = MOSAIC_PREVIEW_SIDE, .keep_copies = TRUE};
  g_autoptr(MosaicLibrary) library = test_open_library(make_small_photos(source, count), options, NULL);
  return test_save_library(library, test_folder(), "large.mil");
}

static void open_window(void) {
  GtkApplication *application = app_application_new();
  g_application_set_flags(G_APPLICATION(application), G_APPLICATION_NON_UNIQUE);
  if (!app_preferences_open(NULL) || !g_application_register(G_APPLICATION(application), NULL, NULL))
    g_error("The app cannot start");
  window = GTK_WIDGET(app_window_new(application));
  session = app_window_session(APP_WINDOW(window));
  canvas = find_widget(window, APP_TYPE_CANVAS);
  gtk_window_present(GTK_WINDOW(window));
  g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", count_frame, NULL);
  g_main_context_set_poll_func(NULL, poll_and_time);
  app_set_number(session, MOSAIC_SETTING_COLUMNS, COLUMNS);
  rest(1000);
}

static void print_heading(void) {
  printf("%-34s %8s %8s %8s %8s %8s\n", "milliseconds until it shows", "median", "worst", "CPU", "stall", "its CPU");
}

static void show_first_draft(int run, gconstpointer paths) {
  app_window_take_files(APP_WINDOW(window), paths);
  while (!app_session_state(session)->result)
    turn_loop();
  await_canvas(FALSE);
  printf("%d photos are in the first draft; the target is 3,000 ms.\n",
         mosaic_library_count(mosaic_result_library(app_session_state(session)->result)));
  app_session_start(session, mosaic_document_new());
}

static void time_first_look(const char *main_picture, const char *source, char *kind) {
  enum { DISTINCT = 20, COUNT = 3000 };
  g_auto(GStrv) originals =
      g_str_equal(kind, "jpeg") ? list_files(make_camera_photos(source, DISTINCT)) : g_strdupv((char *[]){kind, NULL});
  const char *photos = make_copies(originals, COUNT);
  open_window();
  print_heading();
  measure("the first draft", 1, show_first_draft, (const char *[]){main_picture, photos, NULL});
  app_session_stop(session);
  app_jobs_drain();
}

int main(int argc, char **argv) {
  if (argc < 3 || argc > 4) {
    g_printerr("Usage: xvfb-run %s MAIN PHOTOS [COUNT|jpeg|PHONE.heic]\n", argv[0]);
    return 2;
  }
  g_set_prgname("mosaic-gui");
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv("XDG_STATE_HOME", test_folder(), TRUE);
  test_use_own_cache(NULL);
  g_setenv("GTK_A11Y", "none", FALSE);
  /* Under Xvfb, OpenGL would be drawn by a compiler and the two cores. */
  g_setenv("GSK_RENDERER", "cairo", FALSE);
  if (argc == 4 && argv[3][strspn(argv[3], "0123456789")]) {
    time_first_look(argv[1], argv[2], argv[3]);
    return 0;
  }
  const char *photos = argc == 4 ? make_large_library(argv[2], (int)g_ascii_strtoll(argv[3], NULL, 10)) : argv[2];
  open_window();

  print_heading();
  measure("open", 1, open_files, (const char *[]){argv[1], photos, NULL});
  measure("the styles' previews", RUNS, make_previews, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *name =
        g_strconcat(is_look(&changes[i]) ? "look: " : "match: ", mosaic_setting(changes[i].id)->name, NULL);
    measure(name, RUNS, change_setting, &changes[i]);
  }
  measure("a cell's next-best photos", RUNS, select_cell, NULL);
  measure("swap", RUNS, swap_photo, NULL);
  measure("zoom in, with its glide", RUNS, zoom_in, NULL);
  measure("show the photos", 1, show_page, "photos");
  measure("scroll the photos", RUNS, scroll_photos, NULL);
  measure("search the photos", RUNS, search_photos, NULL);
  measure("select all photos", 1, select_photos, NULL);
  measure("show the shapes", 1, show_page, "shapes");
  measure("export a JPEG", 1, export_poster, NULL);
  printf("%d photos. The longest stall: %.0f ms, and %.0f ms of the main thread's CPU time.\n",
         mosaic_library_count(app_session_state(session)->library), longest_of_all.wall, longest_of_all.cpu);
  app_session_stop(session);
  app_jobs_drain();
  return 0;
}
