/* The stages from the main picture's file to the grid. All zeros means that none has run. */
#pragma once

#include "colour/correction.h"
#include "pipeline/main-input.h"
#include "pipeline/result.h"

typedef struct {
  MosaicMainInput main;
  MosaicMaskInput mask;
  MosaicShapeInput shape;

  MosaicDocument *basis; /* what these were made from: */
  MosaicRect crop;
  MosaicPicture *picture; /* that part of the main picture, brightened */
  MosaicPicture *toned;   /* the same in the mosaic's tone */
  MosaicPicture *keep;    /* the letters or that part of the mask, or NULL */
  MosaicInputLooks looks;
  MosaicGrid *grid;
  /*< private >*/
  MosaicPicture *source; /* the main picture, and how those two were made of it */
  double brighten;
  MosaicTone tone;
  int columns, photos;  /* that the grid was laid for */
  MosaicPicture *focus; /* likewise, if it has size steps */
} MosaicGridStage;

/* With `saved`, the crop, the columns and the tiling are that plan's. */

/* Everything but the grid. */
gboolean mosaic_grid_stage_load(MosaicGridStage *stage, const MosaicDocument *document, const MosaicSavedPlan *saved,
                                MosaicTask *task, GError **error);

/* Then the grid, for the scene's focus and library. Without that library, a lattice is laid for as many photos as there
 * last were. The columns, if it chooses them, go into the settings of `parts`. */
gboolean mosaic_grid_stage_lay(MosaicGridStage *stage, MosaicResult *parts, const MosaicSavedPlan *saved,
                               MosaicTask *task, GError **error);
void mosaic_grid_stage_clear(MosaicGridStage *stage);

/* Gives places to the holds and edits that lack them, from the document's own grid, without loading its picture. They
 * stay as they are if that grid cannot be told. */
void mosaic_grid_stage_note_places(MosaicDocument *document);
