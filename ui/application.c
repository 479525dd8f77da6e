#include "application.h"

#include "mosaic/system.h"
#include "resources.h"
#include "window/window.h"

#include <stdio.h>

static const struct {
  const char *action;
  const char *keys[4];
} shortcuts[] = {
    {"app.new-window", {"<Control>n"}},
    {"app.quit", {"<Control>q"}},
    {"window.close", {"<Control>w"}},
    {"win.open", {"<Control>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Shift><Control>s"}},
    {"win.export", {"<Control>e"}},
    {"win.undo", {"<Control>z"}},
    {"win.redo", {"<Shift><Control>z", "<Control>y"}},
    {"win.zoom-in", {"<Control>plus", "<Control>equal", "<Control>KP_Add"}},
    {"win.zoom-out", {"<Control>minus", "<Control>KP_Subtract"}},
    {"win.zoom-fit", {"<Control>0", "<Control>KP_0"}},
    {"win.compare", {"<Control>m"}},
    {"win.show-grid", {"<Control>g"}},
    {"win.edit-cells", {"<Control>t"}},
    {"win.edit-focus", {"<Control>b"}},
    {"win.edit-frame", {"<Control>r"}},
    {"win.help", {"F1"}},
    {"win.show-sidebar", {"F9"}},
    {"win.search", {"<Control>f"}},
    {"win.page::mosaic", {"<Alt>1"}},
    {"win.page::photos", {"<Alt>2"}},
    {"win.page::shapes", {"<Alt>3"}},
};

static AppWindow *present_window(GtkApplication *application) {
  AppWindow *window = app_window_new(application);
  /* Its dialogs then block no other window. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, GTK_WINDOW(window));
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

/* Each piece of work that a crash left gets a window. FALSE if there is none. */
static gboolean offer_recoveries(GtkApplication *application) {
  gboolean found = FALSE;
  for (AppRecovery *recovery; (recovery = app_recovery_claim()); found = TRUE)
    app_window_offer_recovery(present_window(application), recovery);
  return found;
}

static void on_activate(GtkApplication *application) {
  if (!offer_recoveries(application))
    present_window(application);
}

static void on_open(GtkApplication *application, GFile **files, int count) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(count, g_free, TRUE);
  for (int i = 0; i < count; i++)
    g_ptr_array_add(paths, g_file_peek_path(files[i]) ? mosaic_use_slashes(g_file_get_path(files[i]))
                                                      : g_file_get_uri(files[i]));
  app_window_take_files(present_window(application), (const char *const *)paths->pdata);
  offer_recoveries(application);
}

static void new_window(GSimpleAction *action, GVariant *parameter, gpointer application) {
  present_window(application);
}

static void quit(GSimpleAction *action, GVariant *parameter, gpointer application) {
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
  for (GList *link = windows; link; link = link->next)
    gtk_window_close(link->data);
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer application) {
  adw_show_about_window(gtk_application_get_active_window(application), "application-name", _("Mosaic"),
                        "application-icon", MOSAIC_APPLICATION_ID, "version", MOSAIC_VERSION, "comments",
                        _("Turn your photos into a photomosaic"), "license-type", GTK_LICENSE_GPL_3_0, NULL);
}

static void on_startup(GtkApplication *application) {
  static const GActionEntry actions[] = {
      {.name = "new-window", .activate = new_window},
      {.name = "quit", .activate = quit},
      {.name = "about", .activate = show_about},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions), application);
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
  gtk_window_set_default_icon_name(MOSAIC_APPLICATION_ID);
}

static int on_options(GApplication *application, GVariantDict *options) {
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  printf("mosaic-gui %s\n", MOSAIC_VERSION);
  return EXIT_SUCCESS;
}

GtkApplication *app_application_new(void) {
  app_register_resource();
  g_set_application_name(_("Mosaic"));
  GApplication *application = G_APPLICATION(adw_application_new(MOSAIC_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN));
  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE, _("Show the version"), NULL);
  g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), NULL);
  g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  return GTK_APPLICATION(application);
}
