/* A document's holds, exclusions and rules of variety, in the numbers of one grid and one library. */
#pragma once

#include "match/match.h"
#include "pipeline/cropper.h"
#include "pipeline/result.h"

typedef struct {
  const MosaicHold *hold; /* the document's */
  int cell, photo;        /* MOSAIC_NO_PHOTO for a swap that a saved plan showed, and whose photo is gone */
} MosaicHeldCell;

typedef struct {
  GArray *held;       /* MosaicHeldCell */
  GArray *pins;       /* MosaicPin */
  gboolean *excluded; /* by photo, or NULL */
  int *groups;        /* by photo, or NULL */
  int excluded_count;
  MosaicVariety variety;
} MosaicConstraints;

/* Fills zeroed constraints from the parts of a result that has no plan yet. `saved` is the plan that will be used, or
 * NULL. One whose cell or photo is missing is an error if `strict` and its key is a typed one, and is otherwise passed
 * over with a warning. */
gboolean mosaic_constraints_read(MosaicConstraints *constraints, const MosaicResult *parts,
                                 const MosaicSavedPlan *saved, gboolean strict, MosaicTask *task, GError **error);
void mosaic_constraints_clear(MosaicConstraints *constraints);

/* In a plan that was just matched, gives a pin another variant if the best one cuts a head. */
void mosaic_constraints_spare_heads(const MosaicConstraints *constraints, MosaicCropper *cropper, MosaicPlan *plan);

/* Puts each held photo in its cell, with its crop. */
void mosaic_constraints_apply(const MosaicConstraints *constraints, MosaicCropper *cropper, MosaicPlan *plan);
