#include "match/plan.h"

static gsize plan_bytes(int count) {
  return sizeof(MosaicPlan) + (gsize)count * sizeof(MosaicPlacement);
}

MosaicPlan *mosaic_plan_new(int count) {
  MosaicPlan *plan = g_atomic_rc_box_alloc0(plan_bytes(count));
  plan->count = count;
  for (int i = 0; i < count; i++)
    plan->placements[i] = (MosaicPlacement){.photo = MOSAIC_NO_PHOTO, .crop = {0, 0, 1, 1}};
  return plan;
}

MosaicPlan *mosaic_plan_copy(const MosaicPlan *plan) {
  return g_atomic_rc_box_dup(plan_bytes(plan->count), (gpointer)plan);
}

MosaicPlan *mosaic_plan_ref(MosaicPlan *plan) {
  return g_atomic_rc_box_acquire(plan);
}

void mosaic_plan_unref(MosaicPlan *plan) {
  g_atomic_rc_box_release(plan);
}

int *mosaic_plan_count_uses(const MosaicPlan *plan, int photos) {
  int *uses = g_new0(int, photos);
  for (int i = 0; i < plan->count; i++)
    if (plan->placements[i].photo != MOSAIC_NO_PHOTO)
      uses[plan->placements[i].photo]++;
  return uses;
}
