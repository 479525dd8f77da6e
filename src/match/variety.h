/* Whether a board's guarantees can be met. */
#pragma once

#include "match/board.h"

/* mosaic_variety_check, for a board that is already made. */
gboolean mosaic_board_check(const MosaicBoard *board, GError **error);
