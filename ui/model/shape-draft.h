/* The shape that the editor shows: the session's, or one on the way to it that cannot be used yet. It emits
 * "changed". */
#pragma once

#include "model/session.h"

#define APP_TYPE_SHAPE_DRAFT (app_shape_draft_get_type())
G_DECLARE_FINAL_TYPE(AppShapeDraft, app_shape_draft, APP, SHAPE_DRAFT, GObject)

typedef struct {
  AppSession *session;
  MosaicShape *shape; /* NULL until it is opened */
  char *problem;      /* why it cannot be used, or NULL */
  double coverage;    /* of the plane; negative while it is being worked out */
  int built_in;       /* an index into mosaic_shape_names(), or −1 */
} AppShapeState;

AppShapeDraft *app_shape_draft_new(AppSession *session);
const AppShapeState *app_shape_draft_state(AppShapeDraft *self);

/* A shape that can be used goes to the session at once. */
void app_shape_draft_set(AppShapeDraft *self, const MosaicShapeField *field, int value);
void app_shape_draft_load_mask(AppShapeDraft *self, const char *path);
void app_shape_draft_save(AppShapeDraft *self, const char *path);
