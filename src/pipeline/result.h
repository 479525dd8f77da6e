/* A mosaic that a pipeline has made, or is making. */
#pragma once

#include "pipeline/input-looks.h"
#include "pipeline/places.h"

typedef struct {
  double load, device, match; /* next to nothing for what was cached */
} MosaicSeconds;

typedef struct {
  int cell;
  MosaicPhotoKey photo;
} MosaicGoneCell;

/* Counted, never changed, and safe to use from any thread. */
typedef struct {
  MosaicDocument *document; /* what it was made from */
  MosaicSettings settings;  /* the document's, with the columns, variants, distance and cap that were chosen for it */
  MosaicScene scene;
  MosaicRenderer *renderer;
  gboolean finished; /* FALSE: some cells have no photo yet, or still show an earlier plan's */

  int main_width, main_height;
  MosaicRect crop;     /* the part of the main picture that the scene's picture is */
  MosaicPlan *matched; /* the plan before swaps */
  GArray *faces;       /* MosaicRect, in the main picture; NULL if they were not looked for */
  MosaicInputLooks looks;
  GArray *gone; /* MosaicGoneCell, in order: those of a saved plan whose photos are gone. They have MOSAIC_NO_PHOTO */
  int excluded_count;
  const char *backend, *device; /* what matched it; NULL for a saved plan */
  MosaicSeconds seconds;
} MosaicResult;

/* Copies or takes references to the parts. The look follows the settings, and the renderer is a new one that shares the
 * cache of `parts->renderer`, if there is one. */
MosaicResult *mosaic_result_new(const MosaicResult *parts);
MosaicResult *mosaic_result_ref(MosaicResult *result);
void mosaic_result_unref(MosaicResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicResult, mosaic_result_unref)

/* The same plan with the look and the output size of `settings`, as `mosaic render` would draw it. It is quick, so it
 * keeps the focus. */
MosaicResult *mosaic_result_restyle(const MosaicResult *result, const MosaicSettings *settings);

static inline MosaicLaidGrid mosaic_result_laid_grid(const MosaicResult *result) {
  return (MosaicLaidGrid){result->scene.grid, result->crop, result->main_width, result->main_height};
}

/* The photo that a cell should show, if that is gone; else NULL. */
const MosaicPhotoKey *mosaic_result_gone_photo(const MosaicResult *result, int cell);
/* Translated: which photos are gone, and from how many cells. NULL if none are. */
char *mosaic_result_describe_gone(const MosaicResult *result);

/* The part of the scene's picture that is in the output: a saved plan is cropped once more for a print of another
 * ratio. */
MosaicRect mosaic_result_shown_part(const MosaicResult *result);

/* Those of its settings, with what was chosen for its picture and its faces. */
MosaicExportOptions mosaic_result_export_options(const MosaicResult *result, MosaicExportKind kind);

/* Both take the size from the result's settings. Only exporting needs a finished result, and fails if
 * a photo is gone. */
gboolean mosaic_result_summarise(const MosaicResult *result, const char *path, MosaicExportKind kind,
                                 MosaicExportSummary *summary, GError **error);
gboolean mosaic_result_export(const MosaicResult *result, const char *path, MosaicExportKind kind, MosaicTask *task,
                              GError **error);
