/* Draws any rectangle of a plan at any scale. The viewer and every export go through it. */
#pragma once

#include "colour/correction.h"
#include "layout/grid.h"
#include "library/library.h"
#include "match/plan.h"

typedef struct {
  MosaicCorrection correction;
  double gap;           /* 0–1: the grout's width over the shorter side of the smallest cells */
  guint8 background[4]; /* RGB and alpha */
} MosaicLook;

typedef struct {
  MosaicPicture *picture;
  MosaicLibrary *library;
  MosaicGrid *grid;
  MosaicPlan *plan;
  MosaicLook look;
  MosaicPicture *focus; /* see image/focus.h; NULL: none */
} MosaicScene;

/* Counted, never changed, and safe to draw from on many threads at once. */
typedef struct MosaicRenderer MosaicRenderer;

/* Takes references to the scene's parts, and is quick. It shares the resized photos that `previous`, which may be NULL,
 * has cached. That cache has a size limit, and never changes a pixel. */
MosaicRenderer *mosaic_renderer_new(const MosaicScene *scene, MosaicRenderer *previous);
void mosaic_renderer_unref(MosaicRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicRenderer, mosaic_renderer_unref)

const MosaicScene *mosaic_renderer_scene(const MosaicRenderer *renderer);

/* The grout's width, in pixels of the main picture. */
double mosaic_renderer_gap(const MosaicRenderer *renderer);

/* `region`, which lies inside it, of the mosaic as it is when the whole main picture is `width` × `height` pixels. A
 * pixel does not depend on the region that it is drawn in. It runs on the calling thread, and reports no progress. The
 * picture has three bands if the background is opaque, else four. A cell with no photo yet shows the main picture. */
MosaicPicture *mosaic_render(MosaicRenderer *renderer, int width, int height, MosaicRect region, MosaicTask *task,
                             GError **error);

/* Before all of the mosaic is drawn at this size: reads each original that it needs, once and on all threads, and keeps
 * its tiles until they are forgotten. It changes no pixel. */
gboolean mosaic_renderer_read_ahead(MosaicRenderer *renderer, int width, int height, MosaicTask *task, GError **error);
void mosaic_renderer_forget_read_ahead(MosaicRenderer *renderer);
