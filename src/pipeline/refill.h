/* Chooses photos for the cells of a saved plan whose own are gone, and changes no other cell. */
#pragma once

#include "pipeline/match-stage.h"
#include "pipeline/result.h"

/* The result's plan before swaps, with those cells filled but not cropped. The stage has the result's samples.
 * `excluded` is by photo, or NULL. Where no photo keeps the limits on repeats, it takes one that comes nearest, and
 * warns. */
MosaicPlan *mosaic_refill(MosaicMatchStage *stage, const MosaicResult *result, const gboolean *excluded,
                          MosaicTask *task, GError **error);
