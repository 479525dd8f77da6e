/* An arrangement is a photo for each cell of a board that keeps every guarantee, however it looks. Finding one is graph
 * colouring, so the search is bounded, and may miss one that exists. */
#pragma once

#include "match/board.h"

/* Fills the cells of `photos` that have MOSAIC_NO_PHOTO, changing few others. The rest must keep the distance and the
 * cap, and hold the pins. After FALSE, `photos` still has holes. */
gboolean mosaic_arrangement_complete(const MosaicBoard *board, int *photos, MosaicTask *task);

/* An arrangement from nothing, or NULL. The same board always gives the same answer, unless the task is cancelled. */
int *mosaic_arrangement_find(const MosaicBoard *board, MosaicTask *task);
