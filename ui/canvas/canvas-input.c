#include "canvas/canvas-private.h"

#include "model/edits.h"
#include "widgets/helpers.h"

#include <math.h>

#define WHEEL_ZOOM 1.4
#define SURFACE_UNITS_A_NOTCH 40
#define KEY_PAN 0.2 /* of the view */
#define DIVIDER_REACH 12

static gboolean is_on_divider(AppCanvas *self, double x) {
  return self->compare && fabs(x - self->divider * self->viewport.width) <= DIVIDER_REACH;
}

static void update_cursor(AppCanvas *self) {
  const char *cursor = self->edit_cells ? "crosshair" : NULL;
  if (self->drag == APP_DRAG_PAN)
    cursor = "grabbing";
  else if (self->drag == APP_DRAG_DIVIDER || is_on_divider(self, self->pointer.x))
    cursor = "col-resize";
  else if (app_canvas_focus_result(self))
    cursor = app_canvas_focus_cursor(self);
  GdkCursor *present = gtk_widget_get_cursor(GTK_WIDGET(self));
  if (g_strcmp0(cursor, present ? gdk_cursor_get_name(present) : NULL) != 0)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), cursor);
}

static void pan(AppCanvas *self, double right, double down, gboolean glide) {
  AppViewport goal = glide ? self->goal : self->viewport;
  app_viewport_pan(&goal, right, down);
  app_canvas_move(self, goal, glide);
}

static void zoom(AppCanvas *self, double factor, AppPoint anchor, gboolean glide) {
  AppViewport goal = glide ? self->goal : self->viewport;
  app_viewport_zoom(&goal, factor, anchor);
  app_canvas_move(self, goal, glide);
}

static void toggle_cells(AppCanvas *self, AppPoint from, AppPoint to) {
  if (app_canvas_result(self))
    app_toggle_cells(self->session, self->step, app_viewport_to_picture(&self->viewport, from),
                     app_viewport_to_picture(&self->viewport, to));
}

static void choose(AppCanvas *self, AppPoint point) {
  if (self->edit_cells)
    toggle_cells(self, point, point);
  else if (app_canvas_focus_result(self))
    app_canvas_click_focus(self, point);
  else if (!self->edit_focus)
    app_session_select(self->session, app_canvas_cell_under(self, point));
}

static void on_motion(AppCanvas *self, double x, double y) {
  self->pointer = (AppPoint){x, y};
  update_cursor(self);
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean on_scroll(AppCanvas *self, double right, double down, GtkEventControllerScroll *controller) {
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL)
    zoom(self, pow(WHEEL_ZOOM, -down), self->pointer, TRUE);
  else if (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller)) & GDK_CONTROL_MASK)
    zoom(self, pow(WHEEL_ZOOM, -down / SURFACE_UNITS_A_NOTCH), self->pointer, FALSE);
  else
    pan(self, right, down, FALSE);
  return TRUE;
}

static void on_pinch_begin(AppCanvas *self) {
  self->pinch_scale = 1;
  self->drag = APP_DRAG_NONE;
}

static void on_pinch(AppCanvas *self, double scale, GtkGesture *gesture) {
  AppPoint centre = self->pointer;
  if (gtk_gesture_is_active(gesture))
    gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
  zoom(self, scale / self->pinch_scale, centre, FALSE);
  self->pinch_scale = scale;
}

static void on_drag_begin(AppCanvas *self, double x, double y, GtkGestureSingle *gesture) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->drag_from = self->drag_to = (AppPoint){x, y};
  guint button = gtk_gesture_single_get_current_button(gesture);
  if (button == GDK_BUTTON_SECONDARY && !self->edit_cells && !self->edit_focus)
    self->drag = APP_DRAG_MENU_CLICK;
  else if (button != GDK_BUTTON_PRIMARY)
    self->drag = APP_DRAG_PAN;
  else
    self->drag = is_on_divider(self, x) ? APP_DRAG_DIVIDER : APP_DRAG_CLICK;
}

static void on_drag_update(AppCanvas *self, double right, double down) {
  AppPoint to = {self->drag_from.x + right, self->drag_from.y + down};
  if (self->drag == APP_DRAG_CLICK || self->drag == APP_DRAG_MENU_CLICK) {
    if (!gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, right, down))
      return;
    if (app_canvas_focus_result(self))
      self->drag = app_canvas_grip_box(self);
    else
      self->drag = self->edit_cells ? APP_DRAG_RECTANGLE : APP_DRAG_PAN;
  }
  if (self->drag == APP_DRAG_PAN)
    pan(self, self->drag_to.x - to.x, self->drag_to.y - to.y, FALSE);
  else if (self->drag == APP_DRAG_DIVIDER)
    self->divider = CLAMP(to.x / self->viewport.width, 0.02, 0.98);
  self->drag_to = to;
  update_cursor(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void cancel_drag(AppCanvas *self) {
  self->drag = APP_DRAG_NONE;
  update_cursor(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_end(AppCanvas *self) {
  if (self->drag == APP_DRAG_CLICK || self->drag == APP_DRAG_MENU_CLICK)
    choose(self, self->drag_from);
  if (self->drag == APP_DRAG_MENU_CLICK)
    app_canvas_show_menu(self, self->drag_from);
  else if (self->drag == APP_DRAG_RECTANGLE)
    toggle_cells(self, self->drag_from, self->drag_to);
  else if (self->drag == APP_DRAG_BOX && app_canvas_focus_result(self))
    app_canvas_drop_box(self);
  cancel_drag(self);
}

static void on_released(AppCanvas *self, int clicks, double x, double y) {
  int cell = clicks == 2 && !self->edit_cells && !self->edit_focus ? app_canvas_cell_under(self, (AppPoint){x, y}) : -1;
  if (cell < 0)
    return;
  self->drag = APP_DRAG_NONE;
  app_canvas_frame_cell(self, cell, 0.25);
}

/* Goes to the next cell in a direction, across a gap if need be. */
static void move_selection(AppCanvas *self, int cell, int right, int down) {
  const MosaicResult *result = app_canvas_result(self);
  MosaicArea box = mosaic_result_cell_box(result, cell);
  for (int quarters = 1; quarters <= 16; quarters++) {
    int next = mosaic_result_cell_at(result, box.x + box.width * (0.5 + right * quarters / 4.0),
                                     box.y + box.height * (0.5 + down * quarters / 4.0));
    if (next < 0 || next == cell)
      continue;
    AppViewport goal = self->goal;
    app_viewport_reveal(&goal, mosaic_result_cell_box(result, next));
    app_canvas_move(self, goal, TRUE);
    app_session_select(self->session, next);
    return;
  }
}

static gboolean on_arrow(AppCanvas *self, int right, int down) {
  int cell = app_session_selected(self->session);
  if (cell >= 0)
    move_selection(self, cell, right, down);
  else
    pan(self, right * KEY_PAN * self->goal.width, down * KEY_PAN * self->goal.height, TRUE);
  return TRUE;
}

static gboolean show_menu_of_selection(AppCanvas *self) {
  int cell = app_session_selected(self->session);
  if (cell < 0)
    return FALSE;
  MosaicArea box = app_viewport_to_view(&self->viewport, mosaic_result_cell_box(app_canvas_result(self), cell));
  app_canvas_show_menu(self, (AppPoint){CLAMP(box.x + box.width / 2, 0, self->viewport.width - 1),
                                        CLAMP(box.y + box.height / 2, 0, self->viewport.height - 1)});
  return TRUE;
}

static gboolean on_key(AppCanvas *self, guint key, guint code, GdkModifierType modifiers) {
  /* The keys of its menu pass by here too. */
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || gtk_widget_get_focus_child(GTK_WIDGET(self)))
    return FALSE;
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers & GDK_SHIFT_MASK))
    return show_menu_of_selection(self);
  if (app_canvas_focus_result(self) && app_canvas_focus_key(self, key, modifiers))
    return TRUE;
  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    return on_arrow(self, key == GDK_KEY_Left ? -1 : 1, 0);
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    return on_arrow(self, 0, key == GDK_KEY_Up ? -1 : 1);
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    app_canvas_zoom(self, APP_ZOOM_STEP);
    return TRUE;
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    app_canvas_zoom(self, 1 / APP_ZOOM_STEP);
    return TRUE;
  case GDK_KEY_0:
    app_canvas_fit(self);
    return TRUE;
  case GDK_KEY_p:
    return gtk_widget_activate_action(GTK_WIDGET(self), "win.pin", NULL);
  case GDK_KEY_Delete:
    return gtk_widget_activate_action(GTK_WIDGET(self), "win.exclude", NULL);
  case GDK_KEY_Return:
  case GDK_KEY_space:
    choose(self, (AppPoint){self->viewport.width / 2, self->viewport.height / 2});
    return TRUE;
  default:
    return FALSE;
  }
}

void app_canvas_add_controllers(AppCanvas *self) {
  gpointer motion = app_add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
  app_add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                     G_CALLBACK(on_scroll));
  app_add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));

  gpointer pinch = app_add_controller(self, gtk_gesture_zoom_new(), "begin", G_CALLBACK(on_pinch_begin));
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);

  gpointer drag = app_add_controller(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
  gtk_gesture_single_set_button(drag, 0);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel_drag), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  app_add_controller(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_released));
}
