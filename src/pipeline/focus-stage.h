/* The stage from the main picture and the focus setting to a map of the focus. All zeros means that it has not run. */
#pragma once

#include "pipeline/grid-stage.h"
#include "render/render.h"

typedef struct {
  MosaicPicture *focus; /* over the cropped picture; NULL for none */
  GArray *faces;        /* MosaicRect, in the main picture; NULL if they have not been looked for */
  /*< private >*/
  MosaicPicture *main, *picture; /* that those two are of */
  const char *setting;
} MosaicFocusStage;

/* The faces of `saved`, if it has any, stand in for finding them. */
gboolean mosaic_focus_stage_run(MosaicFocusStage *stage, MosaicGridStage *grid, const MosaicSettings *settings,
                                const MosaicSavedPlan *saved, GError **error);
void mosaic_focus_stage_clear(MosaicFocusStage *stage);

/* For each cell, from 1 to MOSAIC_MAX_CELL_WEIGHT; NULL if there is no focus. Free it with g_free. */
guint8 *mosaic_focus_weigh_cells(const MosaicScene *scene);
