/* The parts of a result. */
#pragma once

#include "export/sheet.h"
#include "pipeline/drawing-options.h"
#include "pipeline/input-looks.h"
#include "pipeline/places.h"
#include "render/render.h"

typedef struct {
  double load, device, match; /* next to nothing for what was cached */
} MosaicSeconds;

typedef struct {
  int cell;
  MosaicPhotoKey photo;
} MosaicGoneCell;

struct MosaicResult {
  MosaicDocument *document; /* what it was made from */
  MosaicSettings settings;  /* the document's, with the columns, variants, distance and cap that were chosen for it */
  MosaicScene scene;
  MosaicRenderer *renderer;
  gboolean finished; /* FALSE: some cells have no photo yet, or still show an earlier plan's */

  MosaicPicture *main;
  int main_width, main_height;
  MosaicRect crop;     /* the part of the main picture that the scene's picture is */
  MosaicPlan *matched; /* the plan before swaps */
  GArray *faces;       /* MosaicRect, in the main picture; NULL if they were not looked for */
  MosaicInputLooks looks;
  GArray *gone; /* MosaicGoneCell, in order: those of a saved plan whose photos are gone. They have MOSAIC_NO_PHOTO */
  int excluded_count;
  const char *backend, *device; /* what matched it; NULL for a saved plan */
  MosaicSeconds seconds;
};

/* Copies or takes references to the parts. The look follows the settings, and the renderer is a new one that shares the
 * cache of `parts->renderer`, if there is one. */
MosaicResult *mosaic_result_new(const MosaicResult *parts);

static inline MosaicLaidGrid mosaic_result_laid_grid(const MosaicResult *result) {
  return (MosaicLaidGrid){result->scene.grid, result->crop, result->main_width, result->main_height};
}

/* The photo that a cell should show, if that is gone; else NULL. */
const MosaicPhotoKey *mosaic_result_gone_photo(const MosaicResult *result, int cell);

/* Those of its settings, with what was chosen for its picture and its faces. */
MosaicExportOptions mosaic_result_export_options(const MosaicResult *result, MosaicExportKind kind);
/* The sheet of its pictures. */
gboolean mosaic_result_lay_sheet(const MosaicResult *result, MosaicSheet *sheet, GError **error);
