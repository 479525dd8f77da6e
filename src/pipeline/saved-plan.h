/* A plan as a project keeps it: with its own names for cells and photos, so that it outlives changes to the library. */
#pragma once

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
  gboolean outdated;     /* even that document would be matched differently */
  MosaicSettings chosen; /* what the pipeline chose for settings that were not given */
  int width, height;     /* of the main picture */
  MosaicRect crop;
  MosaicInputLooks looks;
  MosaicTiling *tiling; /* NULL for a lattice with nothing featured */
  GArray *photos; /* MosaicPhotoKey, by rising index; with no paths */
  GArray *crops;  /* MosaicSavedCrop: of each tile in each shape of cell, those of swaps too. A project of version 1 has
                     none */
  GArray *faces;  /* as in MosaicResult */
  GArray *cells;  /* MosaicSavedCell, in the grid's order */
};

MosaicSavedPlan *mosaic_saved_plan_new(const MosaicDocument *basis);
/* Photos that are gone stay in it, for when they come back. */
MosaicSavedPlan *mosaic_saved_plan_of(const MosaicResult *result);
MosaicSavedPlan *mosaic_saved_plan_ref(MosaicSavedPlan *saved);
void mosaic_saved_plan_unref(MosaicSavedPlan *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicSavedPlan, mosaic_saved_plan_unref)

/* The changes since the plan was made that would have it matched differently. */
MosaicStage mosaic_saved_plan_lag(const MosaicSavedPlan *saved, const MosaicDocument *document);

/* Whether it is the plan that matching the document gave, and whether it would be but for the paths of its files. */
gboolean mosaic_saved_plan_suits(const MosaicSavedPlan *saved, const MosaicDocument *document);
gboolean mosaic_saved_plan_suits_but_for_paths(const MosaicSavedPlan *saved, const MosaicDocument *document);

/* The place in `photos` of the one with this index, or −1. */
int mosaic_saved_plan_find_photo(const MosaicSavedPlan *saved, int index);

/* Whether the photo was in the mosaic, as far as the plan tells. */
gboolean mosaic_saved_plan_showed(const MosaicSavedPlan *saved, MosaicPhotoKey photo);
