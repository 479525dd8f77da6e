/* Which tile goes in which cell. Matching makes a plan; rendering draws one. */
#pragma once

#include "base/picture.h"

#define MOSAIC_NO_PHOTO (-1)

typedef struct {
  int photo;       /* MOSAIC_NO_PHOTO only while the plan is being made */
  int variant;     /* see library/variants.h */
  gint64 cost;     /* in 1/MOSAIC_UNIT, with the penalty */
  int own_light;   /* percent: how far relighting is held back, so that the photo looks like itself here */
  MosaicArea crop; /* what is drawn, in fractions of the upright photo. Matching leaves it to its caller */
} MosaicPlacement;

/* One placement for each of the grid's cells, in the grid's order. Counted, and not changed once it is shared. */
typedef struct {
  int count;
  MosaicPlacement placements[];
} MosaicPlan;

/* Every cell starts with no photo, and a crop of all of it. */
MosaicPlan *mosaic_plan_new(int count);
MosaicPlan *mosaic_plan_copy(const MosaicPlan *plan);
MosaicPlan *mosaic_plan_ref(MosaicPlan *plan);
void mosaic_plan_unref(MosaicPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicPlan, mosaic_plan_unref)

/* How often each of `photos` photos is used. Free it with g_free. */
int *mosaic_plan_count_uses(const MosaicPlan *plan, int photos);
