#include "model/focus.h"

#include <math.h>

AppFocus app_focus_of(const MosaicSettings *settings) {
  AppFocus focus = {.boxes = g_array_new(FALSE, FALSE, sizeof(MosaicRect))};
  mosaic_focus_parse(mosaic_settings_text(settings, MOSAIC_SETTING_FOCUS), &focus.on_faces, focus.boxes);
  return focus;
}

void app_focus_clear(AppFocus *focus) {
  g_clear_pointer(&focus->boxes, g_array_unref);
}

/* A focus that is the style's own is not kept as a choice, so that it follows the style again. */
static void store(MosaicDocument *document, const AppFocus *focus) {
  const char *text = mosaic_focus_format(focus->on_faces, focus->boxes);
  mosaic_document_set(document, MOSAIC_SETTING_FOCUS, (MosaicValue){0});
  if (text != mosaic_settings_text(mosaic_document_settings(document), MOSAIC_SETTING_FOCUS))
    mosaic_document_set(document, MOSAIC_SETTING_FOCUS, (MosaicValue){TRUE, .text = text});
}

static void change(AppSession *session, const AppFocus *focus, int gesture) {
  MosaicDocument *document = mosaic_document_copy(app_session_document(session));
  store(document, focus);
  app_session_change(session, document, gesture);
}

void app_focus_on_faces(AppSession *session, gboolean on_faces) {
  g_auto(AppFocus) focus = app_focus_of(app_session_settings(session));
  focus.on_faces = on_faces;
  change(session, &focus, APP_NO_GESTURE);
}

void app_remove_focus_box(AppSession *session, guint index) {
  g_auto(AppFocus) focus = app_focus_of(app_session_settings(session));
  g_array_remove_index(focus.boxes, index);
  change(session, &focus, APP_NO_GESTURE);
}

void app_set_focus_box(AppSession *session, guint index, MosaicRect box, int gesture) {
  g_auto(AppFocus) focus = app_focus_of(app_session_settings(session));
  g_return_if_fail(index <= focus.boxes->len && box.width > 0 && box.height > 0);
  g_array_set_size(focus.boxes, MAX(focus.boxes->len, index + 1));
  g_array_index(focus.boxes, MosaicRect, index) = box;
  change(session, &focus, gesture);
}

void app_drop_focus_boxes(MosaicDocument *document) {
  g_auto(AppFocus) focus = app_focus_of(mosaic_document_settings(document));
  if (focus.boxes->len == 0)
    return;
  g_array_set_size(focus.boxes, 0);
  /* Boxes that stood in for the faces leave the style's own focus, and not none. */
  if (focus.on_faces)
    store(document, &focus);
  else
    mosaic_document_set(document, MOSAIC_SETTING_FOCUS, (MosaicValue){0});
}

static int within(double position, int start, int length) {
  return (int)lround(CLAMP(position, start, start + length));
}

MosaicRect app_box_between(AppPoint corner, AppPoint opposite, MosaicRect bounds) {
  int x = within(corner.x, bounds.x, bounds.width), other_x = within(opposite.x, bounds.x, bounds.width);
  int y = within(corner.y, bounds.y, bounds.height), other_y = within(opposite.y, bounds.y, bounds.height);
  return (MosaicRect){MIN(x, other_x), MIN(y, other_y), abs(x - other_x), abs(y - other_y)};
}

static int moved(int start, int length, double distance, int bounds_start, int bounds_length) {
  int least = MIN(start, bounds_start), most = MAX(start, bounds_start + bounds_length - length);
  return within(start + distance, least, most - least);
}

MosaicRect app_box_moved(MosaicRect box, double right, double down, MosaicRect bounds) {
  box.x = moved(box.x, box.width, right, bounds.x, bounds.width);
  box.y = moved(box.y, box.height, down, bounds.y, bounds.height);
  return box;
}
