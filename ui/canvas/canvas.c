#include "canvas/canvas-private.h"

#include "model/painters.h"

enum { GLIDE_TIME = 200 /* ms */ };

/* Below the sheet, as a share of its height, so that the toolbar does not hide a caption. */
#define TOOLBAR_ROOM 0.07

enum {
  PROP_SHOW_GRID = 1,
  PROP_COMPARE,
  PROP_EDIT_CELLS,
  PROP_STEP,
  PROP_MARKED_PHOTO,
  PROP_EDIT_FOCUS,
  PROP_FOCUS_BOX,
  PROP_EDIT_FRAME,
  PROP_SOFT_PROOF,
  PROP_COUNT
};

G_DEFINE_FINAL_TYPE(AppCanvas, app_canvas, GTK_TYPE_WIDGET)

static void on_glide(double progress, gpointer data) {
  AppCanvas *self = data;
  self->viewport = app_viewport_between(&self->start, &self->goal, progress);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean app_canvas_is_current(AppCanvas *self) {
  return !self->request_timer && adw_animation_get_state(self->glide) != ADW_ANIMATION_PLAYING &&
         gtk_widget_get_mapped(GTK_WIDGET(self)) && app_layer_is_current(self->layers[APP_LAYER_MOSAIC]) &&
         !self->proof_path == !self->proof;
}

static gboolean has_same_picture(const MosaicResult *result, const MosaicResult *other) {
  return mosaic_result_picture(result) == mosaic_result_picture(other);
}

/* A layer that is already showing the same part of a result is not drawn again. */
static void show_part(AppLayer *layer, MosaicResult *result,
                      gboolean (*has_same_part)(const MosaicResult *, const MosaicResult *)) {
  const MosaicResult *shown = app_layer_subject(layer).result;
  if (!shown || !result || !has_same_part(shown, result))
    app_layer_set_subject(layer, (AppSubject){.result = result});
}

static void update_layers(AppCanvas *self) {
  MosaicResult *result = gtk_widget_get_mapped(GTK_WIDGET(self)) ? app_canvas_result(self) : NULL;
  if (!result)
    self->requested = (AppRaster){0};
  if (self->session)
    app_canvas_follow_profile(self);
  app_layer_set_subject(self->layers[APP_LAYER_MOSAIC], (AppSubject){result, 0, self->proof});
  app_layer_set_subject(self->layers[APP_LAYER_USES],
                        (AppSubject){self->marked_photo >= 0 ? result : NULL, self->marked_photo, NULL});
  show_part(self->layers[APP_LAYER_GRID], self->show_grid || self->edit_cells ? result : NULL,
            mosaic_result_has_same_cells);
  show_part(self->layers[APP_LAYER_MAIN_PICTURE], self->compare ? result : NULL, has_same_picture);
  show_part(self->layers[APP_LAYER_BACKDROP], result, has_same_picture);
  if (!self->request_timer)
    app_canvas_request(self);
}

static void follow_result(AppCanvas *self) {
  const MosaicResult *result = app_canvas_result(self);
  if (result) {
    const MosaicPicture *picture = mosaic_result_picture(result);
    AppViewport goal = self->goal;
    app_viewport_set_picture(&goal, picture->width, picture->height, mosaic_result_smallest_cell(result));
    app_canvas_follow_sheet(self);
    MosaicArea sheet = self->sheet.paper;
    if (self->sheet.caption.width > 0)
      sheet.height *= 1 + TOOLBAR_ROOM;
    app_viewport_set_sheet(&goal, sheet);
    if (goal.picture_width != self->goal.picture_width || goal.picture_height != self->goal.picture_height)
      for (AppLayerId id = 0; id < APP_LAYER_COUNT; id++)
        app_layer_set_subject(self->layers[id], (AppSubject){0});
    if (goal.smallest_cell != self->goal.smallest_cell || !mosaic_area_equal(goal.sheet, self->goal.sheet) ||
        !app_layer_subject(self->layers[0]).result)
      app_canvas_move(self, goal, FALSE);
  }
  update_layers(self);
}

static void on_session_changed(AppCanvas *self, AppChange change) {
  if (change & APP_CHANGE_INPUTS)
    g_object_set(self, "marked-photo", -1, NULL);
  /* The box that is held may be gone, as after an undo. */
  if (change & APP_CHANGE_DOCUMENT && self->drag == APP_DRAG_BOX)
    self->drag = APP_DRAG_NONE;
  if (change & APP_CHANGE_RESULT)
    follow_result(self);
  if (change & APP_CHANGE_SELECTION)
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_layer_changed(AppCanvas *self, const char *failure) {
  if (failure && g_strcmp0(failure, self->last_failure) != 0) {
    g_free(self->last_failure);
    self->last_failure = g_strdup(failure);
    app_session_tell(self->session, failure);
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void app_canvas_attach(AppCanvas *self, AppSession *session) {
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self, G_CONNECT_SWAPPED);
}

static void app_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  AppCanvas *self = APP_CANVAS(widget);
  for (GtkWidget *menu = gtk_widget_get_first_child(widget); menu; menu = gtk_widget_get_next_sibling(menu))
    gtk_popover_present(GTK_POPOVER(menu));
  if (width == self->goal.width && height == self->goal.height)
    return;
  AppViewport goal = self->goal;
  app_viewport_resize(&goal, width, height);
  app_canvas_move(self, goal, FALSE);
}

/* Nothing is drawn while another page shows. */
static void app_canvas_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(app_canvas_parent_class)->map(widget);
  update_layers(APP_CANVAS(widget));
}

static void app_canvas_unmap(GtkWidget *widget) {
  GTK_WIDGET_CLASS(app_canvas_parent_class)->unmap(widget);
  update_layers(APP_CANVAS(widget));
}

static int *property_member(AppCanvas *self, guint id) {
  int *members[PROP_COUNT] = {NULL,
                              &self->show_grid,
                              &self->compare,
                              &self->edit_cells,
                              &self->step,
                              &self->marked_photo,
                              &self->edit_focus,
                              &self->focus_box,
                              &self->edit_frame,
                              &self->soft_proof};
  return members[id];
}

static void app_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  int member = *property_member(APP_CANVAS(object), id);
  if (G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, member);
  else
    g_value_set_int(value, member);
}

static void start_editing_focus(AppCanvas *self) {
  g_object_set(self, "edit-cells", FALSE, "edit-frame", FALSE, NULL);
  /* The settings, with the list of boxes, then take the place of a cell's panel. */
  app_session_select(self->session, -1);
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void follow_editing(AppCanvas *self, guint changed) {
  if (changed == PROP_EDIT_CELLS && self->edit_cells) {
    g_object_set(self, "edit-focus", FALSE, "edit-frame", FALSE, NULL);
  } else if (changed == PROP_EDIT_FRAME && self->edit_frame) {
    g_object_set(self, "edit-cells", FALSE, "edit-focus", FALSE, "marked-photo", -1, NULL);
    app_session_select(self->session, -1);
  } else if (changed == PROP_EDIT_FOCUS && self->edit_focus) {
    start_editing_focus(self);
  } else if (changed == PROP_EDIT_FOCUS) {
    g_object_set(self, "focus-box", -1, NULL);
  } else if (changed == PROP_FOCUS_BOX && self->focus_box >= 0) {
    g_object_set(self, "edit-focus", TRUE, NULL);
    app_canvas_reveal_focus_box(self);
  }
}

static void app_canvas_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  AppCanvas *self = APP_CANVAS(object);
  *property_member(self, id) = G_VALUE_HOLDS_BOOLEAN(value) ? g_value_get_boolean(value) : g_value_get_int(value);
  follow_editing(self, id);
  update_layers(self);
}

static void app_canvas_dispose(GObject *object) {
  AppCanvas *self = APP_CANVAS(object);
  g_clear_handle_id(&self->request_timer, g_source_remove);
  g_clear_object(&self->glide);
  G_OBJECT_CLASS(app_canvas_parent_class)->dispose(object);
}

static void app_canvas_finalize(GObject *object) {
  AppCanvas *self = APP_CANVAS(object);
  for (AppLayerId id = 0; id < APP_LAYER_COUNT; id++)
    g_object_unref(self->layers[id]);
  g_clear_object(&self->session);
  g_clear_object(&self->caption);
  g_clear_object(&self->caption_order);
  g_clear_pointer(&self->proof, mosaic_profile_unref);
  g_free(self->last_failure);
  G_OBJECT_CLASS(app_canvas_parent_class)->finalize(object);
}

static void app_canvas_class_init(AppCanvasClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = app_canvas_get_property;
  object_class->set_property = app_canvas_set_property;
  object_class->dispose = app_canvas_dispose;
  object_class->finalize = app_canvas_finalize;
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[PROP_COUNT] = {
      [PROP_SHOW_GRID] = g_param_spec_boolean("show-grid", NULL, NULL, FALSE, flags),
      [PROP_COMPARE] = g_param_spec_boolean("compare", NULL, NULL, FALSE, flags),
      [PROP_EDIT_CELLS] = g_param_spec_boolean("edit-cells", NULL, NULL, FALSE, flags),
      [PROP_STEP] = g_param_spec_int("step", NULL, NULL, 0, MOSAIC_MAX_SIZE_STEPS, 0, flags),
      [PROP_MARKED_PHOTO] = g_param_spec_int("marked-photo", NULL, NULL, -1, G_MAXINT, -1, flags),
      [PROP_EDIT_FOCUS] = g_param_spec_boolean("edit-focus", NULL, NULL, FALSE, flags),
      [PROP_FOCUS_BOX] = g_param_spec_int("focus-box", NULL, NULL, -1, G_MAXINT, -1, flags),
      [PROP_EDIT_FRAME] = g_param_spec_boolean("edit-frame", NULL, NULL, FALSE, flags),
      [PROP_SOFT_PROOF] = g_param_spec_boolean("soft-proof", NULL, NULL, FALSE, flags),
  };
  for (guint id = 1; id < PROP_COUNT; id++)
    g_object_class_install_property(object_class, id, properties[id]);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->snapshot = app_canvas_snapshot;
  widget_class->size_allocate = app_canvas_size_allocate;
  widget_class->map = app_canvas_map;
  widget_class->unmap = app_canvas_unmap;
  gtk_widget_class_set_css_name(widget_class, "canvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void app_canvas_init(AppCanvas *self) {
  static const AppPainter painters[APP_LAYER_COUNT] = {app_paint_mosaic, app_paint_grid, app_paint_uses,
                                                       app_paint_main_picture, app_paint_main_picture};
  for (AppLayerId id = 0; id < APP_LAYER_COUNT; id++) {
    self->layers[id] = app_layer_new(painters[id], id == APP_LAYER_GRID || id == APP_LAYER_USES);
    g_signal_connect_object(self->layers[id], "changed", G_CALLBACK(on_layer_changed), self, G_CONNECT_SWAPPED);
  }
  self->marked_photo = self->focus_box = -1;
  self->divider = 0.5;
  self->glide = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_TIME,
                                        adw_callback_animation_target_new(on_glide, self, NULL));
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(app_canvas_request), NULL);
  app_canvas_add_controllers(self);
  app_canvas_accept_photos(self);
}
