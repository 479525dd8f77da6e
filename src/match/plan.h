/* Which tile goes in which cell. Matching makes a plan; rendering draws one. */
#pragma once

#include "base/picture.h"
#include "mosaic/tiles.h"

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
