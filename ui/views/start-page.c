#include "views/start-page.h"

#include "model/edits.h"
#include "model/names.h"
#include "model/preferences.h"
#include "widgets/helpers.h"
#include "widgets/input-list.h"
#include "widgets/problem-bar.h"

struct _AppStartPage {
  AdwBin parent;
  AppProblemBar *problem;
  AppInputList *inputs;
  GtkWidget *recent_group;
  GtkListBox *recent;
  GtkEditable *letters;
  AppSession *session;
};

G_DEFINE_FINAL_TYPE(AppStartPage, app_start_page, ADW_TYPE_BIN)

static void set_action(gpointer widget, const char *action, const char *path) {
  gtk_actionable_set_action_target_value(widget, g_variant_new_bytestring(path));
  gtk_actionable_set_action_name(widget, action);
}

static GtkWidget *new_project_row(const char *path) {
  g_autofree char *name = app_file_stem(path), *folder = app_folder_name(path);
  AdwActionRow *row = app_text_row_new(name, folder);
  app_row_keep_to_one_line(row);
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
  set_action(row, "win.open-recent", path);
  GtkWidget *forget = app_icon_button_new("window-close-symbolic", _("Remove from the List"));
  set_action(forget, "win.forget-recent", path);
  adw_action_row_add_suffix(row, forget);
  return GTK_WIDGET(row);
}

static void list_projects(AppStartPage *self) {
  g_auto(GStrv) paths = app_recent_projects();
  app_list_box_clear(self->recent);
  for (int i = 0; paths[i]; i++)
    gtk_list_box_append(self->recent, new_project_row(paths[i]));
  gtk_widget_set_visible(self->recent_group, paths[0] != NULL);
}

static void use_letters(AppStartPage *self) {
  app_set_text(self->session, MOSAIC_SETTING_TEXT, gtk_editable_get_text(self->letters), NULL);
}

void app_start_page_attach(AppStartPage *self, AppSession *session) {
  self->session = session; /* the input list keeps it alive */
  app_problem_bar_attach(self->problem, session);
  app_input_list_attach(self->inputs, session);
  g_signal_connect_object(app_preferences(), "changed::recent-projects", G_CALLBACK(list_projects), self,
                          G_CONNECT_SWAPPED);
  list_projects(self);
}

static void app_start_page_class_init(AppStartPageClass *class) {
  APP_TEMPLATE("views/start-page.ui");
  APP_CHILD(AppStartPage, problem);
  APP_CHILD(AppStartPage, inputs);
  APP_CHILD(AppStartPage, recent_group);
  APP_CHILD(AppStartPage, recent);
  APP_CHILD(AppStartPage, letters);
  APP_CALLBACK(use_letters);
  g_type_ensure(APP_TYPE_PROBLEM_BAR);
  g_type_ensure(APP_TYPE_INPUT_LIST);
}

static void app_start_page_init(AppStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
