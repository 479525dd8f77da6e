/* A photo that fills only partial cells cannot be seen. */
#pragma once

#include "match/shortlist.h"

/* Has each such photo change places with one that has a whole cell to spare, at the least
 * cost that it finds. No photo's number of uses changes. It keeps the arrangement's neighbours and choices up to date.
 */
gboolean mosaic_move_off_slivers(MosaicShortlists *lists, MosaicNeighbours *neighbours, MosaicChoice *choices,
                                 GError **error);
