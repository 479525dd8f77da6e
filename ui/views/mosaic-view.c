#include "views/mosaic-view.h"

#include "canvas/framer.h"
#include "model/edits.h"
#include "model/names.h"
#include "widgets/helpers.h"
#include "widgets/problem-bar.h"

#define FRAME_STEP 1.2

struct _AppMosaicView {
  AdwBin parent;
  AppProblemBar *problem;
  AppCanvas *canvas;
  AppFramer *framer;
  GtkDropDown *step;
  GtkStringList *steps;
  GtkWidget *marks;
  GtkLabel *marked_name, *marked_uses;
  AppSession *session;
};

G_DEFINE_FINAL_TYPE(AppMosaicView, app_mosaic_view, ADW_TYPE_BIN)

static void update_marks(AppMosaicView *self) {
  const MosaicResult *result = app_session_state(self->session)->result;
  int photo;
  g_object_get(self->canvas, "marked-photo", &photo, NULL);
  gboolean is_marked = result && photo >= 0 && photo < mosaic_library_count(mosaic_result_library(result));
  gtk_widget_set_visible(self->marks, is_marked);
  if (!is_marked)
    return;
  g_autofree char *name = app_photo_name(mosaic_result_library(result), photo);
  g_autofree char *uses = app_use_count(app_count_uses(self->session, photo));
  gtk_label_set_label(self->marked_name, name);
  gtk_label_set_label(self->marked_uses, uses);
}

static void list_steps(AppMosaicView *self, guint count) {
  guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->steps));
  if (listed > count)
    gtk_string_list_splice(self->steps, count, listed - count, NULL);
  for (guint step = listed; step < count; step++)
    gtk_string_list_take(self->steps, step ? g_strdup_printf(_("1/%d size"), 1 << step) : g_strdup(_("Full size")));
  gtk_widget_set_visible(GTK_WIDGET(self->step), count > 1);
}

static void on_step_chosen(AppMosaicView *self) {
  guint step = gtk_drop_down_get_selected(self->step);
  g_object_set(self->canvas, "step", step == GTK_INVALID_LIST_POSITION ? 0 : (int)step, NULL);
}

static void add_box(AppMosaicView *self) {
  app_canvas_add_focus_box(self->canvas);
}

static void frame_closer(AppMosaicView *self) {
  app_framer_zoom(self->framer, FRAME_STEP);
}

static void frame_wider(AppMosaicView *self) {
  app_framer_zoom(self->framer, 1 / FRAME_STEP);
}

static void on_framed(AppMosaicView *self) {
  if (!gtk_widget_get_visible(GTK_WIDGET(self->framer)))
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void update(AppMosaicView *self, AppChange change) {
  const MosaicResult *result = app_session_state(self->session)->result;
  if (change & APP_CHANGE_RESULT && result) {
    list_steps(self, mosaic_result_step_count(result));
    update_marks(self);
  }
}

void app_mosaic_view_attach(AppMosaicView *self, AppSession *session) {
  app_problem_bar_attach(self->problem, session);
  app_canvas_attach(self->canvas, session);
  self->session = app_follow(self, session, G_CALLBACK(update));
  app_framer_attach(self->framer, session);
}

AppCanvas *app_mosaic_view_canvas(AppMosaicView *self) {
  return self->canvas;
}

static void app_mosaic_view_class_init(AppMosaicViewClass *class) {
  g_type_ensure(APP_TYPE_PROBLEM_BAR);
  g_type_ensure(APP_TYPE_CANVAS);
  g_type_ensure(APP_TYPE_FRAMER);
  APP_TEMPLATE("views/mosaic-view.ui");
  APP_CHILD(AppMosaicView, problem);
  APP_CHILD(AppMosaicView, canvas);
  APP_CHILD(AppMosaicView, framer);
  APP_CHILD(AppMosaicView, step);
  APP_CHILD(AppMosaicView, steps);
  APP_CHILD(AppMosaicView, marks);
  APP_CHILD(AppMosaicView, marked_name);
  APP_CHILD(AppMosaicView, marked_uses);
  APP_CALLBACK(frame_closer);
  APP_CALLBACK(frame_wider);
  APP_CALLBACK(on_framed);
  APP_CALLBACK(add_box);
  APP_CALLBACK(update_marks);
  APP_CALLBACK(on_step_chosen);
}

static void app_mosaic_view_init(AppMosaicView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
