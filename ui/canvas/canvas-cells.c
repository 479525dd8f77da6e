/* A cell's menu, and photos that are dropped on a cell. */
#include "canvas/canvas-private.h"

#include "model/edits.h"
#include "widgets/helpers.h"
#include "widgets/photo-drag.h"

void app_canvas_show_menu(AppCanvas *self, AppPoint point) {
  int photo = app_selected_photo(self->session);
  if (photo == MOSAIC_NO_PHOTO)
    return;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autofree char *find = g_strdup_printf("win.find-photo(%d)", photo);
  g_menu_append(menu, _("_Pin"), "win.pin");
  g_menu_append(menu, _("E_xclude"), "win.exclude");
  g_menu_append(menu, _("Show Where This Photo Is Used"), find);
  g_menu_append(menu, _("Zoom to This Cell"), "win.zoom-to-cell");
  app_show_menu(self, G_MENU_MODEL(menu), point.x, point.y);
}

static GdkDragAction on_drag_over(AppCanvas *self, double x, double y) {
  self->drop_cell = app_canvas_cell_under(self, (AppPoint){x, y});
  gtk_widget_queue_draw(GTK_WIDGET(self));
  return self->drop_cell >= 0 ? GDK_ACTION_COPY : 0;
}

static void on_drag_away(AppCanvas *self) {
  self->drop_cell = -1;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_drop(AppCanvas *self, const GValue *value, double x, double y) {
  const AppDraggedPhoto *photo = g_value_get_boxed(value);
  int cell = app_canvas_cell_under(self, (AppPoint){x, y});
  on_drag_away(self);
  /* Its number means nothing in another window's library. */
  if (cell < 0 || photo->library != mosaic_result_library(app_session_state(self->session)->result))
    return FALSE;
  app_swap(self->session, cell, (MosaicPlacement){.photo = photo->photo, .variant = -1});
  app_session_select(self->session, cell);
  return TRUE;
}

void app_canvas_accept_photos(AppCanvas *self) {
  self->drop_cell = -1;
  gpointer target = app_add_controller(self, gtk_drop_target_new(APP_TYPE_DRAGGED_PHOTO, GDK_ACTION_COPY), "drop",
                                       G_CALLBACK(on_drop));
  g_signal_connect_swapped(target, "motion", G_CALLBACK(on_drag_over), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(on_drag_away), self);
}
