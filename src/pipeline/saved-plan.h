/* A plan as a project keeps it: with its own names for cells and photos, so that it outlives changes to the library. */
#pragma once

#include "pipeline/cropper.h"
#include "pipeline/result.h"

typedef struct {
  MosaicCellId cell;
  MosaicPlacement placement; /* its photo is the index in one of the plan's keys, and its crop is not set */
} MosaicSavedCell;

typedef struct {
  int photo, variant;
  MosaicArea crop;
} MosaicSavedCrop;

/* Counted, and not changed once it is shared. */
struct MosaicSavedPlan {
  MosaicDocument *basis; /* the document that it belongs to, with no saved plan */
  gboolean outdated;     /* that document would be matched differently */
  MosaicSettings chosen; /* what the pipeline chose for settings that were not given */
  int width, height;     /* of the main picture */
  MosaicRect crop;
  GArray *photos; /* MosaicPhotoKey, by rising index */
  GArray *crops;  /* MosaicSavedCrop: of each tile, those of swaps too. A project of version 1 has none */
  GArray *faces;  /* as in MosaicResult */
  GArray *cells;  /* MosaicSavedCell, in the grid's order */
};

MosaicSavedPlan *mosaic_saved_plan_new(const MosaicDocument *basis);
MosaicSavedPlan *mosaic_saved_plan_of(const MosaicResult *result);
MosaicSavedPlan *mosaic_saved_plan_ref(MosaicSavedPlan *saved);
void mosaic_saved_plan_unref(MosaicSavedPlan *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicSavedPlan, mosaic_saved_plan_unref)

/* Whether the plan has the document's cells and photos, and whether it is also the one that matching it gave. */
gboolean mosaic_saved_plan_covers(const MosaicSavedPlan *saved, const MosaicDocument *document);
gboolean mosaic_saved_plan_suits(const MosaicSavedPlan *saved, const MosaicDocument *document);

/* The place in `photos` of the one with this index, or −1. */
int mosaic_saved_plan_find_photo(const MosaicSavedPlan *saved, int index);

/* The plan for the inputs as they are now. It tells the cropper its crops. It fails if the cells differ, or a photo is
 * gone. */
MosaicPlan *mosaic_saved_plan_restore(const MosaicSavedPlan *saved, const MosaicPicture *picture,
                                      const MosaicGrid *grid, MosaicCropper *cropper, GError **error);
