#include "window/window-private.h"

#include "model/edits.h"
#include "model/inputs.h"
#include "model/preferences.h"
#include "widgets/chooser.h"
#include "widgets/helpers.h"
#include "widgets/status-bar.h"

enum { NARROW_WIDTH = 780 };
enum { PROP_SHOW_SIDEBAR = 1 };

G_DEFINE_FINAL_TYPE(AppWindow, app_window, ADW_TYPE_APPLICATION_WINDOW)

AppSession *app_window_session(AppWindow *self) {
  return self->session;
}

/* NULL if the page has none. */
static gpointer panel_for_page(AppWindow *self) {
  gpointer page = adw_view_stack_get_visible_child(self->pages);
  if (page == self->library_view)
    return self->library_panel;
  if (page == self->shapes_view)
    return self->shape_panel;
  const AppState *state = app_session_state(self->session);
  if (!state->result && (!state->picture || !state->library))
    return NULL;
  gboolean has_cell = app_selected_photo(self->session) != MOSAIC_NO_PHOTO || app_selected_gone_photo(self->session);
  return has_cell ? (gpointer)self->cell_panel : self->settings_panel;
}

static void update_layout(AppWindow *self) {
  if (!self->session)
    return;
  const AppState *state = app_session_state(self->session);
  GtkWidget *page = state->result ? GTK_WIDGET(self->mosaic_view) : GTK_WIDGET(self->start_page);
  if (page != gtk_stack_get_visible_child(self->mosaic_pages)) {
    gtk_stack_set_visible_child(self->mosaic_pages, page);
    if (gtk_widget_get_mapped(GTK_WIDGET(self->mosaic_view)))
      gtk_widget_grab_focus(GTK_WIDGET(app_mosaic_view_canvas(self->mosaic_view)));
  }
  GtkWidget *panel = panel_for_page(self);
  if (panel)
    gtk_stack_set_visible_child(self->panels, panel);
  gtk_widget_set_sensitive(self->sidebar_button, panel != NULL);
  /* In a narrow window the sidebar goes below, so that the mosaic stays in sight. */
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self->flap),
                                 self->narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  adw_flap_set_reveal_flap(self->flap, panel && self->show_sidebar);
  adw_view_switcher_bar_set_reveal(self->switcher_bar, adw_view_switcher_title_get_title_visible(self->switcher));
  /* The other buttons that give way follow this one. */
  gtk_widget_set_visible(self->open, !self->narrow);
  gtk_widget_set_visible(GTK_WIDGET(self->name),
                         !self->narrow && mosaic_document_has_subject(app_session_document(self->session)));
  app_window_update_actions(self);
}

static void on_layout_due(gpointer data) {
  APP_WINDOW(data)->layout_source = 0;
  update_layout(data);
}

/* Widgets may not come and go while sizes are being handed out. */
static void queue_layout(AppWindow *self) {
  if (!self->layout_source && self->session)
    self->layout_source = g_idle_add_once(on_layout_due, self);
}

static void app_window_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  AppWindow *self = APP_WINDOW(widget);
  GTK_WIDGET_CLASS(app_window_parent_class)->size_allocate(widget, width, height, baseline);
  if (self->narrow == (width < NARROW_WIDTH))
    return;
  self->narrow = !self->narrow;
  queue_layout(self);
}

static void update_title(AppWindow *self) {
  g_autofree char *name = app_project_title(self->project);
  g_autofree char *title = g_strconcat(app_project_is_modified(self->project) ? "• " : "", name, NULL);
  if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0) {
    gtk_window_set_title(GTK_WINDOW(self), title);
    gtk_label_set_label(self->name, title);
  }
}

static void remember_project(AppWindow *self) {
  app_remember_project(app_project_path(self->project));
}

void app_window_take_files(AppWindow *self, const char *const *paths) {
  for (int i = 0; paths[i]; i++)
    if (app_file_kind(paths[i]) == APP_FILE_PROJECT) {
      app_window_leave(self, paths[i]);
      return;
    }
  app_take_files(self->session, paths, adw_view_stack_get_visible_child(self->pages) == GTK_WIDGET(self->library_view));
  if (paths[0] && !paths[1] && app_file_kind(paths[0]) == APP_FILE_SHAPE && !app_session_state(self->session)->result)
    adw_view_stack_set_visible_child(self->pages, GTK_WIDGET(self->shapes_view));
}

static gboolean on_drop(AppWindow *self, const GValue *value) {
  g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
  for (const GSList *link = g_value_get_boxed(value); link; link = link->next)
    g_list_store_append(files, link->data);
  g_auto(GStrv) paths = app_paths_of(G_LIST_MODEL(files));
  app_window_take_files(self, (const char *const *)paths);
  return paths[0] != NULL;
}

static gboolean app_window_close_request(GtkWindow *window) {
  app_window_leave(APP_WINDOW(window), NULL);
  return GDK_EVENT_STOP;
}

static void app_window_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, APP_WINDOW(object)->show_sidebar);
}

static void app_window_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  APP_WINDOW(object)->show_sidebar = g_value_get_boolean(value);
  update_layout(APP_WINDOW(object));
}

static void app_window_dispose(GObject *object) {
  AppWindow *self = APP_WINDOW(object);
  g_clear_handle_id(&self->layout_source, g_source_remove);
  g_clear_pointer(&self->next_project, g_free);
  self->session = NULL;
  G_OBJECT_CLASS(app_window_parent_class)->dispose(object);
}

static void app_window_class_init(AppWindowClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = app_window_get_property;
  object_class->set_property = app_window_set_property;
  object_class->dispose = app_window_dispose;
  g_object_class_install_property(object_class, PROP_SHOW_SIDEBAR,
                                  g_param_spec_boolean("show-sidebar", NULL, NULL, TRUE, G_PARAM_READWRITE));
  gtk_widget_class_install_property_action(GTK_WIDGET_CLASS(class), "win.show-sidebar", "show-sidebar");
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "win.deselect", NULL);
  GTK_WIDGET_CLASS(class)->size_allocate = app_window_size_allocate;
  GTK_WINDOW_CLASS(class)->close_request = app_window_close_request;

  const GType views[] = {APP_TYPE_START_PAGE,     APP_TYPE_MOSAIC_VIEW, APP_TYPE_LIBRARY_VIEW,  APP_TYPE_SHAPES_VIEW,
                         APP_TYPE_SETTINGS_PANEL, APP_TYPE_CELL_PANEL,  APP_TYPE_LIBRARY_PANEL, APP_TYPE_SHAPE_PANEL};
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++)
    g_type_ensure(views[i]);
  APP_TEMPLATE("window/window.ui");
  APP_CHILD(AppWindow, open);
  APP_CHILD(AppWindow, sidebar_button);
  APP_CHILD(AppWindow, name);
  APP_CHILD(AppWindow, switcher);
  APP_CHILD(AppWindow, switcher_bar);
  APP_CHILD(AppWindow, flap);
  APP_CHILD(AppWindow, toasts);
  APP_CHILD(AppWindow, jobs);
  APP_CHILD(AppWindow, pages);
  APP_CHILD(AppWindow, mosaic_pages);
  APP_CHILD(AppWindow, panels);
  APP_CHILD(AppWindow, start_page);
  APP_CHILD(AppWindow, mosaic_view);
  APP_CHILD(AppWindow, library_view);
  APP_CHILD(AppWindow, shapes_view);
  APP_CHILD(AppWindow, settings_panel);
  APP_CHILD(AppWindow, cell_panel);
  APP_CHILD(AppWindow, library_panel);
  APP_CHILD(AppWindow, shape_panel);
  APP_CALLBACK(update_layout);
  APP_CALLBACK(queue_layout);
}

static void attach_views(AppWindow *self) {
  g_autoptr(AppShapeDraft) draft = app_shape_draft_new(self->session);
  app_start_page_attach(self->start_page, self->session);
  app_mosaic_view_attach(self->mosaic_view, self->session);
  app_library_view_attach(self->library_view, self->session);
  app_shapes_view_attach(self->shapes_view, draft);
  app_settings_panel_attach(self->settings_panel, self->session);
  app_cell_panel_attach(self->cell_panel, self->session);
  app_library_panel_attach(self->library_panel, self->session);
  app_shape_panel_attach(self->shape_panel, draft);
  gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->flap))), app_status_bar_new(self->session),
                             GTK_WIDGET(self->flap));
}

static void app_window_init(AppWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->show_sidebar = TRUE;
  g_autoptr(AppSession) session = app_session_new();
  g_autoptr(AppProject) project = app_project_new(session);
  self->session = app_follow(self, session, G_CALLBACK(update_layout));
  self->project = app_follow(self, project, G_CALLBACK(update_title));
  g_signal_connect_object(project, "opened", G_CALLBACK(remember_project), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(project, "saved", G_CALLBACK(app_window_on_saved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(project, "conflict", G_CALLBACK(app_window_on_conflict), self, G_CONNECT_SWAPPED);
  attach_views(self);
  app_window_add_actions(self);
  app_window_show_messages(self);
  update_title(self);

  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self->flap), GTK_EVENT_CONTROLLER(target));
}

AppWindow *app_window_new(GtkApplication *application) {
  GSettings *preferences = app_preferences();
  int width = g_settings_get_int(preferences, "window-width");
  AppWindow *self = g_object_new(APP_TYPE_WINDOW, "application", application, "default-width", width, "default-height",
                                 g_settings_get_int(preferences, "window-height"), "maximized",
                                 g_settings_get_boolean(preferences, "window-maximized"), NULL);
  self->narrow = width < NARROW_WIDTH;
  update_layout(self);
  return self;
}
