/* A plan as a project keeps it: with its own names for cells and photos, so that it outlives changes to the library. */
#pragma once

#include "pipeline/result.h"

MosaicSavedPlan *mosaic_saved_plan_new(const MosaicDocument *basis);
/* Photos that are gone stay in it, for when they come back. */
MosaicSavedPlan *mosaic_saved_plan_of(const MosaicResult *result);

/* The changes since the plan was made that would have it matched differently. */
MosaicStage mosaic_saved_plan_lag(const MosaicSavedPlan *saved, const MosaicDocument *document);

/* Whether it is the plan that matching the document gave, and whether it would be but for the paths of its files. */
gboolean mosaic_saved_plan_suits(const MosaicSavedPlan *saved, const MosaicDocument *document);
gboolean mosaic_saved_plan_suits_but_for_paths(const MosaicSavedPlan *saved, const MosaicDocument *document);

/* The place in `photos` of the one with this index, or −1. */
int mosaic_saved_plan_find_photo(const MosaicSavedPlan *saved, int index);

/* Whether the photo was in the mosaic, as far as the plan tells. */
gboolean mosaic_saved_plan_showed(const MosaicSavedPlan *saved, MosaicPhotoKey photo);
