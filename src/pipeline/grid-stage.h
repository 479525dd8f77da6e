/* The stages from the main picture's file to the grid. All zeros means that none has run. */
#pragma once

#include "colour/correction.h"
#include "pipeline/input-looks.h"
#include "pipeline/main-input.h"

typedef struct {
  int photos; /* the caller sets it: how many the default grid is for */
  MosaicMainInput main;
  MosaicMaskInput mask;
  MosaicShapeInput shape;

  MosaicRect crop;
  MosaicPicture *picture; /* that part of the main picture, brightened */
  MosaicPicture *toned;   /* the same in the mosaic's tone */
  MosaicGrid *grid;
  MosaicInputLooks looks;
  MosaicDocument *basis; /* what they were made from, with the columns that were chosen */
  /*< private >*/
  MosaicPicture *source; /* the main picture, and how those two were made of it */
  double brighten;
  MosaicTone tone;
} MosaicGridStage;

/* With `saved`, the crop and the columns are that plan's. The columns, if it chooses them, go into `settings`. */
gboolean mosaic_grid_stage_run(MosaicGridStage *stage, const MosaicDocument *document, const MosaicSavedPlan *saved,
                               MosaicSettings *settings, MosaicTask *task, GError **error);
void mosaic_grid_stage_clear(MosaicGridStage *stage);

/* Gives places to the holds and edits that lack them, from the document's own grid, without loading its picture. They
 * stay as they are if that grid cannot be told. */
void mosaic_grid_stage_note_places(MosaicDocument *document);
