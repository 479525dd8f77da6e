/* What the canvas's drawing and its input share. */
#pragma once

#include "canvas/canvas.h"
#include "model/focus.h"
#include "model/layer.h"

#include <adwaita.h>

typedef enum {
  APP_LAYER_MOSAIC,
  APP_LAYER_GRID,
  APP_LAYER_USES,
  APP_LAYER_MAIN_PICTURE,
  APP_LAYER_BACKDROP, /* a small main picture, for where the mosaic is not drawn yet */
  APP_LAYER_COUNT,
} AppLayerId;

typedef enum {
  APP_DRAG_NONE,
  APP_DRAG_CLICK,
  APP_DRAG_MENU_CLICK,
  APP_DRAG_PAN,
  APP_DRAG_DIVIDER,
  APP_DRAG_RECTANGLE,
  APP_DRAG_BOX
} AppDrag;

/* What the pointer can be on. The top right corner of a box has the button that removes it. */
typedef enum {
  APP_BOX_NEW,
  APP_BOX_INSIDE,
  APP_BOX_REMOVE,
  APP_BOX_TOP_LEFT,
  APP_BOX_BOTTOM_LEFT,
  APP_BOX_BOTTOM_RIGHT,
} AppBoxPart;

#define APP_CORNER_REACH 12

/* Where a drag took hold of a box of the focus, in the main picture's pixels. */
typedef struct {
  AppBoxPart part;
  int index;
  MosaicRect box;
  AppPoint spot;
} AppBoxGrip;

struct _AppCanvas {
  GtkWidget parent;
  AppSession *session;
  AppLayer *layers[APP_LAYER_COUNT];
  AppRaster requested;
  guint request_timer;
  char *last_failure;

  MosaicSheetAreas sheet;
  GdkTexture *caption;
  GCancellable *caption_order;
  const char *proof_path; /* interned: of the profile that is wanted, or NULL */
  MosaicProfile *proof;   /* once it is open */

  AppViewport viewport, start, goal;
  AdwAnimation *glide;

  gboolean show_grid, compare, edit_cells, edit_focus, edit_frame, soft_proof;
  int step, marked_photo, focus_box, drop_cell;
  double divider; /* the share of the view that shows the main picture */

  AppDrag drag;
  AppPoint pointer, drag_from, drag_to;
  AppBoxGrip grip;
  double pinch_scale;
};

/* The session's result, or NULL. */
MosaicResult *app_canvas_result(AppCanvas *self);
/* Asks the layers to draw what will be in view. */
void app_canvas_request(AppCanvas *self);
void app_canvas_move(AppCanvas *self, AppViewport goal, gboolean glide);

/* The result on which the focus is being edited. NULL if it is not, or another main picture is on its way. */
const MosaicResult *app_canvas_focus_result(AppCanvas *self);
void app_canvas_reveal_focus_box(AppCanvas *self);

/* These need that result. */
MosaicArea app_canvas_box_in_view(AppCanvas *self, MosaicRect box);
const char *app_canvas_focus_cursor(AppCanvas *self);
void app_canvas_click_focus(AppCanvas *self, AppPoint point);
/* FALSE if the key has no meaning of its own here. */
gboolean app_canvas_focus_key(AppCanvas *self, guint key, GdkModifierType modifiers);
/* A drag's start, which gives the kind that it is; its present state; and its end. */
AppDrag app_canvas_grip_box(AppCanvas *self);
MosaicRect app_canvas_dragged_box(AppCanvas *self);
void app_canvas_drop_box(AppCanvas *self);

/* These need a result. */
void app_canvas_follow_sheet(AppCanvas *self);
graphene_rect_t app_canvas_sheet_in_view(AppCanvas *self, MosaicArea area);
void app_canvas_snapshot_paper(AppCanvas *self, GtkSnapshot *snapshot);

void app_canvas_follow_profile(AppCanvas *self);

/* −1 if there is none. */
int app_canvas_cell_under(AppCanvas *self, AppPoint point);
/* That of the selected cell. */
void app_canvas_show_menu(AppCanvas *self, AppPoint point);
void app_canvas_accept_photos(AppCanvas *self);

void app_canvas_add_controllers(AppCanvas *self);
void app_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);
