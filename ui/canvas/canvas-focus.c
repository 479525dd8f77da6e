/* Drawing, moving and removing the boxes of the focus, with the pointer or the keys. */
#include "canvas/canvas-private.h"

#include <math.h>

enum { SMALLEST_SIDE = 4, KEY_STEP = 12 }; /* in the view */

const MosaicResult *app_canvas_focus_result(AppCanvas *self) {
  const MosaicResult *result = self->edit_focus ? app_session_state(self->session)->result : NULL;
  return result && g_strcmp0(mosaic_document_main(mosaic_result_document(result)),
                             mosaic_document_main(app_session_document(self->session))) == 0
             ? result
             : NULL;
}

static MosaicRect crop_of(AppCanvas *self) {
  return mosaic_result_crop(app_canvas_focus_result(self));
}

static AppFocus focus_of(AppCanvas *self) {
  return app_focus_of(app_session_settings(self->session));
}

static AppPoint to_main_picture(AppCanvas *self, AppPoint point) {
  AppPoint spot = app_viewport_to_picture(&self->viewport, point);
  return (AppPoint){spot.x + crop_of(self).x, spot.y + crop_of(self).y};
}

static MosaicArea in_scene(AppCanvas *self, MosaicRect box) {
  return (MosaicArea){box.x - crop_of(self).x, box.y - crop_of(self).y, box.width, box.height};
}

MosaicArea app_canvas_box_in_view(AppCanvas *self, MosaicRect box) {
  return app_viewport_to_view(&self->viewport, in_scene(self, box));
}

static AppBoxPart part_at(MosaicArea area, AppPoint point) {
  gboolean is_left = point.x < area.x + area.width / 2, is_top = point.y < area.y + area.height / 2;
  double right = point.x - area.x - (is_left ? 0 : area.width), down = point.y - area.y - (is_top ? 0 : area.height);
  if (hypot(right, down) <= APP_CORNER_REACH) {
    if (is_top)
      return is_left ? APP_BOX_TOP_LEFT : APP_BOX_REMOVE;
    return is_left ? APP_BOX_BOTTOM_LEFT : APP_BOX_BOTTOM_RIGHT;
  }
  gboolean is_inside =
      point.x >= area.x && point.x <= area.x + area.width && point.y >= area.y && point.y <= area.y + area.height;
  return is_inside ? APP_BOX_INSIDE : APP_BOX_NEW;
}

/* Any corner comes before the inside of a box, and a later box before an earlier one, so that all can be reached. */
static AppBoxGrip grip_at(AppCanvas *self, AppPoint point) {
  g_auto(AppFocus) focus = focus_of(self);
  AppBoxGrip grip = {.part = APP_BOX_NEW, .index = (int)focus.boxes->len, .spot = to_main_picture(self, point)};
  for (guint i = 0; i < focus.boxes->len; i++) {
    MosaicRect box = g_array_index(focus.boxes, MosaicRect, i);
    AppBoxPart part = part_at(app_canvas_box_in_view(self, box), point);
    if (part > APP_BOX_INSIDE || (part == APP_BOX_INSIDE && grip.part <= APP_BOX_INSIDE))
      grip = (AppBoxGrip){part, (int)i, box, grip.spot};
  }
  return grip;
}

const char *app_canvas_focus_cursor(AppCanvas *self) {
  static const char *const cursors[] = {
      [APP_BOX_NEW] = "crosshair",           [APP_BOX_INSIDE] = "move",
      [APP_BOX_REMOVE] = "pointer",          [APP_BOX_TOP_LEFT] = "nwse-resize",
      [APP_BOX_BOTTOM_LEFT] = "nesw-resize", [APP_BOX_BOTTOM_RIGHT] = "nwse-resize",
  };
  return cursors[self->drag == APP_DRAG_BOX ? self->grip.part : grip_at(self, self->pointer).part];
}

static void select_box(AppCanvas *self, int index) {
  g_object_set(self, "focus-box", index, NULL);
}

static void remove_box(AppCanvas *self, int index) {
  select_box(self, -1);
  app_remove_focus_box(self->session, index);
}

void app_canvas_click_focus(AppCanvas *self, AppPoint point) {
  AppBoxGrip grip = grip_at(self, point);
  if (grip.part == APP_BOX_REMOVE)
    remove_box(self, grip.index);
  else
    select_box(self, grip.part == APP_BOX_NEW ? -1 : grip.index);
}

AppDrag app_canvas_grip_box(AppCanvas *self) {
  self->grip = grip_at(self, self->drag_from);
  /* A hand that slips on the button still means to press it. */
  return self->grip.part == APP_BOX_REMOVE ? APP_DRAG_CLICK : APP_DRAG_BOX;
}

MosaicRect app_canvas_dragged_box(AppCanvas *self) {
  AppBoxGrip grip = self->grip;
  MosaicRect box = grip.box;
  AppPoint spot = to_main_picture(self, self->drag_to);
  if (grip.part == APP_BOX_NEW)
    return app_box_between(grip.spot, spot, crop_of(self));
  if (grip.part == APP_BOX_INSIDE)
    return app_box_moved(box, spot.x - grip.spot.x, spot.y - grip.spot.y, crop_of(self));
  AppPoint opposite = {grip.part == APP_BOX_BOTTOM_RIGHT ? box.x : box.x + box.width,
                       grip.part == APP_BOX_TOP_LEFT ? box.y + box.height : box.y};
  return app_box_between(opposite, spot, crop_of(self));
}

static gboolean is_large_enough(AppCanvas *self, MosaicRect box) {
  return MIN(box.width, box.height) * self->viewport.scale >= SMALLEST_SIDE;
}

void app_canvas_drop_box(AppCanvas *self) {
  MosaicRect box = app_canvas_dragged_box(self);
  if (self->grip.part != APP_BOX_INSIDE && !is_large_enough(self, box))
    return;
  app_set_focus_box(self->session, self->grip.index, box, APP_NO_GESTURE);
  select_box(self, self->grip.index);
}

void app_canvas_add_focus_box(AppCanvas *self) {
  if (!app_canvas_focus_result(self))
    return;
  const AppViewport *view = &self->goal;
  MosaicRect crop = crop_of(self);
  double half = MAX(MIN(MIN(view->width, view->height) / view->scale, MIN(crop.width, crop.height)) / 8, 1);
  AppPoint middle = {crop.x + view->centre.x, crop.y + view->centre.y};
  MosaicRect box =
      app_box_between((AppPoint){middle.x - half, middle.y - half}, (AppPoint){middle.x + half, middle.y + half}, crop);
  g_auto(AppFocus) focus = focus_of(self);
  app_set_focus_box(self->session, focus.boxes->len, box, APP_NO_GESTURE);
  select_box(self, (int)focus.boxes->len);
}

void app_canvas_reveal_focus_box(AppCanvas *self) {
  g_auto(AppFocus) focus = focus_of(self);
  if (!app_canvas_focus_result(self) || self->focus_box < 0 || self->focus_box >= (int)focus.boxes->len)
    return;
  AppViewport goal = self->goal;
  app_viewport_reveal(&goal, in_scene(self, g_array_index(focus.boxes, MosaicRect, self->focus_box)));
  app_canvas_move(self, goal, TRUE);
}

static void nudge_box(AppCanvas *self, MosaicRect box, int right, int down, gboolean resize) {
  double step = MAX(KEY_STEP / self->goal.scale, 1);
  if (resize) {
    AppPoint corner = {MAX(box.x + box.width + right * step, box.x), MAX(box.y + box.height + down * step, box.y)};
    box = app_box_between((AppPoint){box.x, box.y}, corner, crop_of(self));
    if (!is_large_enough(self, box))
      return;
  } else {
    box = app_box_moved(box, right * step, down * step, crop_of(self));
  }
  app_set_focus_box(self->session, self->focus_box, box, MOSAIC_SETTING_FOCUS);
  app_canvas_reveal_focus_box(self);
}

gboolean app_canvas_focus_key(AppCanvas *self, guint key, GdkModifierType modifiers) {
  g_auto(AppFocus) focus = focus_of(self);
  int count = (int)focus.boxes->len;
  gboolean has_box = self->focus_box >= 0 && self->focus_box < count;
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  if (key == GDK_KEY_Return)
    app_canvas_add_focus_box(self);
  else if (key == GDK_KEY_space)
    select_box(self, self->focus_box + 1 < count ? self->focus_box + 1 : -1);
  else if (has_box && (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace))
    remove_box(self, self->focus_box);
  else if (has_box && (right || down))
    nudge_box(self, g_array_index(focus.boxes, MosaicRect, self->focus_box), right, down, modifiers & GDK_SHIFT_MASK);
  else
    return FALSE;
  return TRUE;
}
