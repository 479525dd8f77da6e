/* A photo's home is the cell in which it needs the least change. Relighting is held back there. */
#pragma once

#include "match/board.h"

/* Sets `own_light` in the plan of these choices. */
void mosaic_choose_homes(const MosaicBoard *board, const MosaicMatchRequest *request, const MosaicChoice *choices,
                         MosaicPlan *plan);
