/* From a document's saved plan to a plan of its inputs as they are now. Each failure is MOSAIC_ERROR_STALE. */
#pragma once

#include "pipeline/constraints.h"
#include "pipeline/saved-plan.h"

/* These take the parts of a result that has no plan yet. */

/* The first fails if the main picture, the mask or the shape is another, and the second if the cells are. Neither needs
 * the library. */
gboolean mosaic_saved_plan_check_inputs(const MosaicResult *parts, GError **error);
gboolean mosaic_saved_plan_check_cells(const MosaicResult *parts, GError **error);

/* A cell whose photo is gone has MOSAIC_NO_PHOTO. It tells the cropper its crops. */
MosaicPlan *mosaic_saved_plan_restore(const MosaicResult *parts, MosaicCropper *cropper);

/* Fails unless each file that the document names otherwise than the plan's basis is the same as that, or has taken the
 * place of one that is no longer there. */
gboolean mosaic_saved_plan_check_paths(const MosaicResult *parts, const MosaicPlan *restored, GError **error);

/* As in MosaicResult. `held` is as in MosaicConstraints. Two keys are of one photo if their indices are equal. */
GArray *mosaic_saved_plan_list_gone(const MosaicSavedPlan *saved, const MosaicPlan *restored, const GArray *held);
