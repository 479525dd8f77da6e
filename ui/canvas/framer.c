#include "canvas/framer.h"

#include "model/drawing.h"
#include "model/framing.h"
#include "widgets/helpers.h"

#include <math.h>

#define WHEEL_ZOOM 1.1
#define SURFACE_UNITS_A_NOTCH 20
#define KEY_STEP 0.02 /* of the frame */

enum { MARGIN = 72, PICTURE_SIDE = 2048 };

struct _AppFramer {
  GtkWidget parent;
  AppSession *session;
  MosaicResult *result; /* whose main picture it shows */
  GdkTexture *texture;
  GCancellable *drawing;
  MosaicArea frame, held; /* in that picture: where it is, and where it was when a gesture began */
  gboolean is_held;
  AppPoint pointer;
};

G_DEFINE_FINAL_TYPE(AppFramer, app_framer, GTK_TYPE_WIDGET)

static MosaicRect picture_of(AppFramer *self) {
  return mosaic_result_uncropped(self->result);
}

static MosaicArea frame_in_view(AppFramer *self) {
  double width = gtk_widget_get_width(GTK_WIDGET(self)), height = gtk_widget_get_height(GTK_WIDGET(self));
  double margin = MIN(MARGIN, MIN(width, height) / 6);
  double scale = MIN((width - 2 * margin) / self->frame.width, (height - 2 * margin) / self->frame.height);
  return (MosaicArea){(width - scale * self->frame.width) / 2, (height - scale * self->frame.height) / 2,
                      scale * self->frame.width, scale * self->frame.height};
}

static double scale_of(AppFramer *self) {
  return frame_in_view(self).width / self->frame.width;
}

static void fill(GtkSnapshot *snapshot, GdkRGBA colour, double x, double y, double width, double height) {
  gtk_snapshot_append_color(snapshot, &colour, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void app_framer_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  static const GdkRGBA ground = {0.12f, 0.12f, 0.12f, 1}, shade = {0, 0, 0, 0.6f}, guide = {1, 1, 1, 0.4f};
  AppFramer *self = APP_FRAMER(widget);
  double width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  fill(snapshot, ground, 0, 0, width, height);
  if (!self->result || !self->texture)
    return;
  MosaicArea frame = frame_in_view(self);
  double scale = scale_of(self), left = round(frame.x), right = round(frame.x + frame.width);
  double top = round(frame.y), bottom = round(frame.y + frame.height);
  gtk_snapshot_append_texture(snapshot, self->texture,
                              &GRAPHENE_RECT_INIT(frame.x - self->frame.x * scale, frame.y - self->frame.y * scale,
                                                  picture_of(self).width * scale, picture_of(self).height * scale));
  fill(snapshot, shade, 0, 0, width, top);
  fill(snapshot, shade, 0, bottom, width, height - bottom);
  fill(snapshot, shade, 0, top, left, bottom - top);
  fill(snapshot, shade, right, top, width - right, bottom - top);
  for (int third = 0; third <= 3; third++) {
    GdkRGBA colour = third % 3 ? guide : (GdkRGBA){1, 1, 1, 1};
    fill(snapshot, colour, round(left + (right - left - 1) * third / 3), top, 1, bottom - top);
    fill(snapshot, colour, left, round(top + (bottom - top - 1) * third / 3), right - left, 1);
  }
}

static MosaicPicture *draw_picture(gpointer result, MosaicTask *task, GError **error) {
  return mosaic_result_draw_uncropped(result, PICTURE_SIDE);
}

static void on_drawn(GObject *source, GAsyncResult *result, gpointer unused) {
  g_autoptr(GdkTexture) texture = app_draw_finish(result, NULL);
  if (texture && g_set_object(&APP_FRAMER(source)->texture, texture))
    gtk_widget_queue_draw(GTK_WIDGET(source));
}

static double brightness_of(const MosaicResult *result) {
  return mosaic_settings_number(mosaic_result_settings(result), MOSAIC_SETTING_BRIGHTEN);
}

static void take_result(AppFramer *self, MosaicResult *result) {
  g_autoptr(MosaicResult) earlier = g_steal_pointer(&self->result);
  self->result = result ? mosaic_result_ref(result) : NULL;
  if (earlier && result && mosaic_result_main_picture(earlier) == mosaic_result_main_picture(result) &&
      brightness_of(earlier) == brightness_of(result))
    return;
  app_cancel(&self->drawing);
  if (!result) {
    g_clear_object(&self->texture);
    return;
  }
  self->drawing = g_cancellable_new();
  app_draw_async(self, draw_picture, mosaic_result_ref(result), (GDestroyNotify)mosaic_result_unref, self->drawing,
                 on_drawn);
}

/* The frame is the result's, unless that has yet to catch up with the one that was just chosen here. */
static void follow(AppFramer *self) {
  MosaicResult *result = gtk_widget_get_mapped(GTK_WIDGET(self)) ? app_session_state(self->session)->result : NULL;
  gboolean is_fresh = !self->result;
  take_result(self, result);
  if (!result || self->is_held)
    return;
  const char *wanted = mosaic_settings_text(app_session_settings(self->session), MOSAIC_SETTING_FRAME);
  if (is_fresh || wanted == mosaic_settings_text(mosaic_result_settings(result), MOSAIC_SETTING_FRAME)) {
    MosaicRect crop = mosaic_result_crop(result), shown = mosaic_result_shown_part(result);
    self->frame = (MosaicArea){crop.x + shown.x, crop.y + shown.y, shown.width, shown.height};
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void show_frame(AppFramer *self, MosaicArea frame) {
  self->frame = frame;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (!self->is_held)
    app_set_frame(self->session, frame, picture_of(self));
}

static AppPoint middle_of(MosaicArea area) {
  return (AppPoint){area.x + area.width / 2, area.y + area.height / 2};
}

void app_framer_zoom(AppFramer *self, double factor) {
  if (self->result)
    show_frame(self, app_frame_zoomed(self->frame, factor, middle_of(self->frame), picture_of(self)));
}

static void hold(AppFramer *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->held = self->frame;
  self->is_held = self->result != NULL;
}

static void let_go(AppFramer *self) {
  gboolean has_changed = self->is_held && self->result && !mosaic_area_equal(self->held, self->frame);
  self->is_held = FALSE;
  if (has_changed)
    show_frame(self, self->frame);
}

static void on_drag(AppFramer *self, double right, double down) {
  if (self->is_held && self->result && self->held.width == self->frame.width)
    show_frame(self, app_frame_moved(self->held, -right / scale_of(self), -down / scale_of(self), picture_of(self)));
}

static void on_pinch(AppFramer *self, double factor) {
  if (self->is_held && self->result)
    show_frame(self, app_frame_zoomed(self->held, factor, middle_of(self->held), picture_of(self)));
}

static void on_motion(AppFramer *self, double x, double y) {
  self->pointer = (AppPoint){x, y};
}

static gboolean on_scroll(AppFramer *self, double right, double down, GtkEventControllerScroll *controller) {
  if (!self->result || self->is_held)
    return TRUE;
  if (gtk_event_controller_scroll_get_unit(controller) != GDK_SCROLL_UNIT_WHEEL)
    down /= SURFACE_UNITS_A_NOTCH;
  MosaicArea view = frame_in_view(self);
  AppPoint anchor = {self->frame.x + (self->pointer.x - view.x) / scale_of(self),
                     self->frame.y + (self->pointer.y - view.y) / scale_of(self)};
  show_frame(self, app_frame_zoomed(self->frame, pow(WHEEL_ZOOM, -down), anchor, picture_of(self)));
  return TRUE;
}

static gboolean on_key(AppFramer *self, guint key, guint code, GdkModifierType modifiers) {
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  double step = KEY_STEP * MAX(self->frame.width, self->frame.height);
  if (!self->result || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (right || down)
    show_frame(self, app_frame_moved(self->frame, right * step, down * step, picture_of(self)));
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    app_framer_zoom(self, WHEEL_ZOOM);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    app_framer_zoom(self, 1 / WHEEL_ZOOM);
  else if (key == GDK_KEY_Return || key == GDK_KEY_Escape)
    gtk_widget_activate_action(GTK_WIDGET(self), "win.edit-frame", NULL);
  else
    return FALSE;
  return TRUE;
}

static void on_mapped(AppFramer *self) {
  follow(self);
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

void app_framer_attach(AppFramer *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(follow));
  g_signal_connect_after(self, "map", G_CALLBACK(on_mapped), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(follow), NULL);
}

static void app_framer_finalize(GObject *object) {
  take_result(APP_FRAMER(object), NULL);
  G_OBJECT_CLASS(app_framer_parent_class)->finalize(object);
}

static void app_framer_class_init(AppFramerClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_framer_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = app_framer_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void app_framer_init(AppFramer *self) {
  g_object_set(self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "move");
  app_set_accessible_name(self, _("Frame"));
  gpointer motion = app_add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
  app_add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                     G_CALLBACK(on_scroll));
  app_add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));

  gpointer drag = app_add_controller(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(hold));
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(let_go), self);
  gpointer pinch = app_add_controller(self, gtk_gesture_zoom_new(), "begin", G_CALLBACK(hold));
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  g_signal_connect_swapped(pinch, "end", G_CALLBACK(let_go), self);
}
