/* What the window's files share. */
#pragma once

#include "views/cell-panel.h"
#include "views/library-panel.h"
#include "views/library-view.h"
#include "views/mosaic-view.h"
#include "views/settings-panel.h"
#include "views/shape-panel.h"
#include "views/shapes-view.h"
#include "views/start-page.h"
#include "window/window.h"

struct _AppWindow {
  AdwApplicationWindow parent;
  GtkWidget *open, *sidebar_button;
  GtkLabel *name;
  AdwViewSwitcherTitle *switcher;
  AdwViewSwitcherBar *switcher_bar;
  AdwFlap *flap;
  AdwToastOverlay *toasts;
  GtkBox *jobs;
  AdwViewStack *pages;
  GtkStack *mosaic_pages, *panels;
  AppStartPage *start_page;
  AppMosaicView *mosaic_view;
  AppLibraryView *library_view;
  AppShapesView *shapes_view;
  AppSettingsPanel *settings_panel;
  AppCellPanel *cell_panel;
  AppLibraryPanel *library_panel;
  AppShapePanel *shape_panel;

  AppSession *session;
  AppProject *project;
  gboolean show_sidebar, narrow;
  guint layout_source;

  gboolean leaving;   /* once the project is saved */
  char *next_project; /* what is opened on leaving; NULL: the window closes */
};

void app_window_add_actions(AppWindow *self);
void app_window_update_actions(AppWindow *self);

/* Opens a project, or with NULL closes the window, once nothing would be lost. */
void app_window_leave(AppWindow *self, const char *next_project);
/* Both ask for a name if there is none. */
void app_window_save(AppWindow *self);
void app_window_save_as(AppWindow *self);
void app_window_on_saved(AppWindow *self, gboolean saved);
void app_window_on_conflict(AppWindow *self);

/* Shows the session's messages, failures, jobs and exports. */
void app_window_show_messages(AppWindow *self);
/* A dialog that its caller connects to and presents. */
AdwMessageDialog *app_window_new_dialog(AppWindow *self, const char *heading, const char *body);
