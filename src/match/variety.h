/* Whether a board's guarantees can be met. */
#pragma once

#include "match/board.h"

/* mosaic_variety_check, for a board that is already made. It stores an arrangement as its proof, for the caller to
 * free, or NULL if there are so many photos that the matching rule cannot get stuck. */
gboolean mosaic_board_check(const MosaicBoard *board, int **arrangement, MosaicTask *task, GError **error);
