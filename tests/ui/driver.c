#include "ui/driver.h"

#include "application.h"
#include "model/preferences.h"

#include <gdk/x11/gdkx.h>

GtkApplication *start_application(void) {
  g_set_prgname("mosaic-gui");
  GtkApplication *application = app_application_new();
  assert_true(app_preferences_open(NULL));
  g_application_set_flags(G_APPLICATION(application), G_APPLICATION_NON_UNIQUE);
  assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  /* Widgets then stand still while the pointer goes to them, and a click counts however slow the machine is. */
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-double-click-time", 60000, NULL);
  return application;
}

typedef gboolean (*Matcher)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *find(GtkWidget *root, Matcher matches, gconstpointer wanted) {
  if (!gtk_widget_get_mapped(root))
    return NULL;
  GtkWidget *found = matches(root, wanted) ? root : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found; child = gtk_widget_get_next_sibling(child))
    found = find(child, matches, wanted);
  return found;
}

static gboolean has_type(GtkWidget *widget, gconstpointer type) {
  return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

static gboolean has_name(GtkWidget *widget, gconstpointer name) {
  return g_str_equal(gtk_widget_get_name(widget), name) ||
         g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), name) == 0;
}

static gboolean has_text(GtkWidget *widget, gconstpointer text) {
  return g_strcmp0(GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : gtk_widget_get_tooltip_text(widget),
                   text) == 0;
}

gpointer find_type(gpointer root, GType type) {
  return find(root, has_type, &type);
}

gpointer find_named(gpointer root, const char *name) {
  return find(root, has_name, name);
}

gpointer find_text(gpointer root, const char *text) {
  return find(root, has_text, text);
}

gpointer find_window(GType type) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    if (has_type(window, &type) && gtk_widget_get_mapped(window))
      return window;
  }
  return NULL;
}

void visit_widgets(gpointer root, void (*visit)(GtkWidget *widget)) {
  visit(root);
  for (GtkWidget *child = gtk_widget_get_first_child(root); child; child = gtk_widget_get_next_sibling(child))
    visit_widgets(child, visit);
}

static void catch_up(void) {
  gdk_display_sync(gdk_display_get_default());
  for (int i = 0; i < 1000 && g_main_context_iteration(NULL, FALSE); i++)
    continue;
}

static gboolean count_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer frames) {
  return ++*(int *)frames < 2;
}

/* Waits until the widget's window is laid out and painted. */
static unsigned long ready_window(gpointer widget) {
  assert_non_null(widget);
  GtkNative *native = gtk_widget_get_native(widget);
  static int frames;
  frames = 0;
  gtk_widget_add_tick_callback(GTK_WIDGET(native), count_frame, &frames, NULL);
  WAIT_UNTIL(frames >= 2);
  return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

G_GNUC_PRINTF(1, 2) static void xdotool(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *commands = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *line = g_strconcat("xdotool ", commands, NULL);
  g_auto(GStrv) words = NULL;
  assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  studio_run((const char *const *)words);
  catch_up();
  /* GTK holds back some events, and the hiding of widgets, until its next frame. */
  g_usleep(G_USEC_PER_SEC / 40);
  catch_up();
}

static void scroll_to(GtkWidget *widget) {
  GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;
  if (!viewport || !gtk_widget_compute_bounds(widget, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &bounds))
    return;
  gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)), bounds.origin.y - 30,
                            bounds.origin.y + bounds.size.height + 30);
}

static void point_at(gpointer widget, AppPoint point) {
  ready_window(widget);
  scroll_to(widget);
  unsigned long window = ready_window(widget);
  GtkNative *native = gtk_widget_get_native(widget);
  double x, y, left, top;
  assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), point.x * gtk_widget_get_width(widget),
                                               point.y * gtk_widget_get_height(widget), &x, &y));
  gtk_native_get_surface_transform(native, &left, &top);
  xdotool("mousemove --window %lu %d %d", window, (int)(left + x), (int)(top + y));
}

void click_at(gpointer widget, AppPoint point) {
  /* A popover may still be finding its place. */
  point_at(widget, point);
  for (int tries = 0; tries < 10 && !(gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_PRELIGHT); tries++)
    point_at(widget, (AppPoint){point.x, point.y + tries % 2 * 0.1});
  xdotool("click --delay 0 1");
}

void click(gpointer widget) {
  click_at(widget, (AppPoint){0.5, 0.5});
}

void click_text(gpointer root, const char *text) {
  WAIT_UNTIL(find_text(root, text) && gtk_widget_is_sensitive(find_text(root, text)));
  click(find_text(root, text));
}

void drag(gpointer widget, AppPoint from, AppPoint to) {
  point_at(widget, from);
  xdotool("mousedown 1");
  point_at(widget, (AppPoint){(from.x + to.x) / 2, (from.y + to.y) / 2});
  point_at(widget, to);
  xdotool("mouseup 1");
}

void drag_to(gpointer source, gpointer target, AppPoint point) {
  point_at(source, (AppPoint){0.2, 0.5});
  xdotool("mousedown 1 sleep 0.2");
  point_at(source, (AppPoint){0.8, 0.5});
  WAIT_UNTIL(gtk_widget_get_mapped(target));
  point_at(target, (AppPoint){point.x / 2, point.y});
  point_at(target, point);
  WAIT_UNTIL(gtk_widget_get_state_flags(target) & GTK_STATE_FLAG_DROP_ACTIVE);
  xdotool("mouseup 1");
}

void right_click_at(gpointer widget, AppPoint point) {
  point_at(widget, point);
  xdotool("click --delay 0 3");
}

void turn_wheel_up(gpointer widget, AppPoint point) {
  point_at(widget, point);
  xdotool("click --delay 0 4");
}

/* There is no window manager to do this. */
static void focus_window(gpointer widget) {
  xdotool("windowfocus --sync %lu", ready_window(widget));
}

void press(gpointer widget, const char *keys) {
  focus_window(widget);
  /* A toast takes Escape for itself, and whether one is still up depends on the machine's speed. */
  while (g_str_equal(keys, "Escape") && find_named(widget, "AdwToastWidget"))
    xdotool("key Escape");
  xdotool("key %s", keys);
}

static void type_line(gpointer widget, const char *text) {
  g_autofree char *quoted = g_shell_quote(text);
  press(widget, "ctrl+a");
  xdotool("type --delay 1 -- %s", quoted);
  xdotool("key Return");
}

void type_into(gpointer field, const char *text) {
  assert_non_null(field);
  focus_window(field);
  click(find_type(field, GTK_TYPE_TEXT));
  type_line(field, text);
}

void resize(gpointer window, int width, int height) {
  xdotool("windowsize %lu %d %d", ready_window(window), width, height);
  ready_window(window);
}

static gboolean has_chosen(GtkFileChooser *chooser, GFile *file) {
  g_autoptr(GFile) chosen = gtk_file_chooser_get_file(chooser);
  return chosen && g_file_equal(chosen, file);
}

/* The chooser is GTK's own, so it is filled in directly. */
void choose_file(const char *path) {
  WAIT_UNTIL(find_window(GTK_TYPE_FILE_CHOOSER_DIALOG));
  GtkFileChooser *chooser = find_window(GTK_TYPE_FILE_CHOOSER_DIALOG);
  ready_window(chooser);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE) {
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(file);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
  } else {
    gtk_file_chooser_set_file(chooser, file, NULL);
  }
  WAIT_UNTIL(has_chosen(chooser, file));
  gtk_dialog_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
  WAIT_UNTIL(find_window(GTK_TYPE_FILE_CHOOSER_DIALOG) != chooser);
}

void answer(const char *heading, const char *button) {
  WAIT_UNTIL(find_window(ADW_TYPE_MESSAGE_DIALOG));
  AdwMessageDialog *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
  assert_string_equal(adw_message_dialog_get_heading(dialog), heading);
  click_text(dialog, button);
}

gpointer find_controller(gpointer widget, GType type) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (G_TYPE_CHECK_INSTANCE_TYPE(controller, type))
      return controller;
  }
  return NULL;
}

void drop_files(gpointer widget, const char *const *paths) {
  g_autoslist(GFile) files = NULL;
  for (; *paths; paths++)
    files = g_slist_append(files, g_file_new_for_path(*paths));
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_set_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), files);
  gboolean accepted = FALSE;
  g_signal_emit_by_name(find_controller(widget, GTK_TYPE_DROP_TARGET), "drop", &value, 0.0, 0.0, &accepted);
  assert_true(accepted);
}
