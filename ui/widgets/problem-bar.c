#include "widgets/problem-bar.h"

#include "widgets/helpers.h"

struct _AppProblemBar {
  AdwBin parent;
  GtkLabel *message;
  AppSession *session;
};

G_DEFINE_FINAL_TYPE(AppProblemBar, app_problem_bar, ADW_TYPE_BIN)

static void update(AppProblemBar *self) {
  const AppState *state = app_session_state(self->session);
  g_autofree char *gone = state->result ? mosaic_result_describe_gone(state->result) : NULL;
  const char *problem = state->problem ? state->problem : gone;
  if (problem)
    gtk_label_set_label(self->message, problem);
  gtk_widget_set_visible(GTK_WIDGET(self), problem != NULL);
}

void app_problem_bar_attach(AppProblemBar *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(update));
}

static void app_problem_bar_class_init(AppProblemBarClass *class) {
  APP_TEMPLATE("widgets/problem-bar.ui");
  APP_CHILD(AppProblemBar, message);
}

static void app_problem_bar_init(AppProblemBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
