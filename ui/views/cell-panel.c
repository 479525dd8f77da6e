#include "views/cell-panel.h"

#include "model/edits.h"
#include "model/names.h"
#include "widgets/helpers.h"
#include "widgets/photo-drag.h"
#include "widgets/thumbnail.h"

enum { SHOWN_ALTERNATIVES = APP_ALTERNATIVES - 1, ALTERNATIVE_SIDE = 64 };

struct _AppCellPanel {
  AdwBin parent;
  GtkLabel *name, *uses;
  AppThumbnail *photo;
  GtkActionable *find;
  GtkFlowBox *alternatives;
  AppSession *session;
  MosaicPlacement offered[SHOWN_ALTERNATIVES];
};

G_DEFINE_FINAL_TYPE(AppCellPanel, app_cell_panel, ADW_TYPE_BIN)

static void offer(AppCellPanel *self, int place, MosaicLibrary *library, const MosaicPlacement *placement) {
  GtkFlowBoxChild *child = gtk_flow_box_get_child_at_index(self->alternatives, place);
  AppThumbnail *thumbnail = APP_THUMBNAIL(gtk_flow_box_child_get_child(child));
  self->offered[place] = placement ? *placement : (MosaicPlacement){.photo = MOSAIC_NO_PHOTO};
  if (!placement) {
    app_thumbnail_clear(thumbnail);
    return;
  }
  g_autofree char *name = app_photo_name(library, placement->photo);
  app_thumbnail_show_tile(thumbnail, library, *placement);
  gtk_widget_set_tooltip_text(GTK_WIDGET(child), name);
  app_set_accessible_name(child, name);
}

static void offer_alternatives(AppCellPanel *self, MosaicLibrary *library, int shown_photo) {
  const GArray *ranking = app_session_state(self->session)->alternatives;
  int place = 0;
  for (guint i = 0; ranking && i < ranking->len && place < SHOWN_ALTERNATIVES; i++)
    if (g_array_index(ranking, MosaicPlacement, i).photo != shown_photo)
      offer(self, place++, library, &g_array_index(ranking, MosaicPlacement, i));
  while (place < SHOWN_ALTERNATIVES)
    offer(self, place++, library, NULL);
}

static void update(AppCellPanel *self, AppChange change) {
  int photo = app_selected_photo(self->session);
  const char *gone = app_selected_gone_photo(self->session);
  if (!(change & (APP_CHANGE_SELECTION | APP_CHANGE_RESULT)) || (photo == MOSAIC_NO_PHOTO && !gone))
    return;
  const MosaicResult *result = app_session_state(self->session)->result;
  MosaicLibrary *library = mosaic_result_library(result);
  g_autofree char *name = gone ? mosaic_printable(gone) : app_photo_name(library, photo);
  g_autofree char *uses =
      gone ? g_strdup(_("No longer in the library")) : app_use_count(app_count_uses(self->session, photo));
  gtk_label_set_label(self->name, name);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), name);
  gtk_label_set_label(self->uses, uses);
  gtk_actionable_set_action_target(self->find, "i", photo);
  gtk_widget_set_sensitive(GTK_WIDGET(self->find), !gone);
  if (gone)
    app_thumbnail_clear(self->photo);
  else
    app_thumbnail_show_tile(self->photo, library, mosaic_result_placement(result, app_session_selected(self->session)));
  offer_alternatives(self, library, photo);
}

static void on_alternative_chosen(AppCellPanel *self, GtkFlowBoxChild *child) {
  MosaicPlacement placement = self->offered[gtk_flow_box_child_get_index(child)];
  int cell = app_session_selected(self->session);
  if (cell >= 0 && placement.photo != MOSAIC_NO_PHOTO && app_session_state(self->session)->alternatives)
    app_swap(self->session, cell, placement);
}

static gboolean photo_to_drag(gpointer owner, GtkWidget *thumbnail, AppDraggedPhoto *photo) {
  AppCellPanel *self = owner;
  const MosaicResult *result = app_session_state(self->session)->result;
  if (app_selected_photo(self->session) == MOSAIC_NO_PHOTO)
    return FALSE;
  GtkWidget *parent = gtk_widget_get_parent(thumbnail);
  int number = GTK_IS_FLOW_BOX_CHILD(parent)
                   ? self->offered[gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(parent))].photo
                   : app_selected_photo(self->session);
  *photo = (AppDraggedPhoto){mosaic_result_library(result), number};
  return number != MOSAIC_NO_PHOTO;
}

void app_cell_panel_attach(AppCellPanel *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(update));
}

static void app_cell_panel_class_init(AppCellPanelClass *class) {
  g_type_ensure(APP_TYPE_THUMBNAIL);
  APP_TEMPLATE("views/cell-panel.ui");
  APP_CHILD(AppCellPanel, name);
  APP_CHILD(AppCellPanel, uses);
  APP_CHILD(AppCellPanel, photo);
  APP_CHILD(AppCellPanel, find);
  APP_CHILD(AppCellPanel, alternatives);
  APP_CALLBACK(on_alternative_chosen);
}

static void app_cell_panel_init(AppCellPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int i = 0; i < SHOWN_ALTERNATIVES; i++) {
    GtkWidget *thumbnail = GTK_WIDGET(app_thumbnail_new(ALTERNATIVE_SIDE));
    gtk_flow_box_append(self->alternatives, thumbnail);
    app_let_photo_be_dragged(thumbnail, photo_to_drag, self);
  }
  app_let_photo_be_dragged(GTK_WIDGET(self->photo), photo_to_drag, self);
}
