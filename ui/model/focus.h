/* The focus setting, as faces and boxes that can be changed one at a time. Boxes are in the main picture's pixels. */
#pragma once

#include "model/session.h"
#include "model/viewport.h"

typedef struct {
  gboolean on_faces;
  GArray *boxes; /* MosaicRect */
} AppFocus;

AppFocus app_focus_of(const MosaicSettings *settings);
void app_focus_clear(AppFocus *focus);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AppFocus, app_focus_clear)

/* Each is one step of undo. */
void app_focus_on_faces(AppSession *session, gboolean on_faces);
void app_remove_focus_box(AppSession *session, guint index);
/* With the index after the last, it adds a box. Repeats of one `gesture` are undone together. */
void app_set_focus_box(AppSession *session, guint index, MosaicRect box, int gesture);

/* For another main picture, in which they would mean nothing. */
void app_drop_focus_boxes(MosaicDocument *document);

/* The box with these opposite corners, as far as it lies inside `bounds`. It has no size if none of it does. */
MosaicRect app_box_between(AppPoint corner, AppPoint opposite, MosaicRect bounds);
/* A box stops at the edges of `bounds`, and goes no farther out if it is past one. */
MosaicRect app_box_moved(MosaicRect box, double right, double down, MosaicRect bounds);
