#include "views/shapes-view.h"

#include "model/edits.h"
#include "model/names.h"
#include "widgets/helpers.h"
#include "widgets/thumbnail.h"
#include "widgets/tiling.h"

enum { THUMBNAIL_SIDE = 72 };

struct _AppShapesView {
  AdwBin parent;
  AppTiling *tiling;
  GtkLabel *verdict;
  GtkFlowBox *gallery;
  const AppShapeState *state;
};

G_DEFINE_FINAL_TYPE(AppShapesView, app_shapes_view, ADW_TYPE_BIN)

static char *verdict_on(const AppShapeState *state) {
  if (state->problem)
    return g_strdup(state->problem);
  if (state->coverage == 1)
    return g_strdup(_("The cells leave no gaps. Any overlap shows in red."));
  /* xgettext: c-format */
  return g_strdup_printf(_("The cells cover %.1f%% of the picture. Any overlap shows in red."),
                         MIN(100 * state->coverage, 99.9));
}

static void update(AppShapesView *self) {
  const AppShapeState *state = self->state;
  if (!state->problem)
    app_tiling_show(self->tiling, state->shape);
  if (state->problem || state->coverage >= 0) {
    g_autofree char *verdict = verdict_on(state);
    gtk_label_set_label(self->verdict, verdict);
  }
  if (state->built_in >= 0)
    gtk_flow_box_select_child(self->gallery, gtk_flow_box_get_child_at_index(self->gallery, state->built_in));
  else
    gtk_flow_box_unselect_all(self->gallery);
}

static void on_shape_chosen(AppShapesView *self, GtkFlowBoxChild *child) {
  app_set_text(self->state->session, MOSAIC_SETTING_SHAPE, mosaic_shape_names()[gtk_flow_box_child_get_index(child)],
               NULL);
}

void app_shapes_view_attach(AppShapesView *self, AppShapeDraft *draft) {
  self->state = app_shape_draft_state(app_follow(self, draft, G_CALLBACK(update)));
}

static GtkWidget *new_exhibit(const char *name) {
  g_autofree char *label = app_capitalise(_(name));
  AppThumbnail *thumbnail = app_thumbnail_new(THUMBNAIL_SIDE);
  gtk_widget_set_halign(GTK_WIDGET(thumbnail), GTK_ALIGN_CENTER);
  app_thumbnail_show_shape(thumbnail, name);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(thumbnail));
  gtk_box_append(GTK_BOX(box), gtk_label_new(label));
  GtkWidget *child = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", box, "name", name, NULL);
  app_set_accessible_name(child, label);
  return child;
}

static void app_shapes_view_class_init(AppShapesViewClass *class) {
  g_type_ensure(APP_TYPE_TILING);
  APP_TEMPLATE("views/shapes-view.ui");
  APP_CHILD(AppShapesView, tiling);
  APP_CHILD(AppShapesView, verdict);
  APP_CHILD(AppShapesView, gallery);
  APP_CALLBACK(on_shape_chosen);
}

static void app_shapes_view_init(AppShapesView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  guint count = 0;
  for (const char *const *name = mosaic_shape_names(); *name; name++, count++)
    gtk_flow_box_append(self->gallery, new_exhibit(*name));
  g_object_set(self->gallery, "min-children-per-line", count, "max-children-per-line", count, NULL);
}
