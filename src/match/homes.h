/* A photo's home is the whole cell in which it needs the least change. Relighting is held back there. */
#pragma once

#include "match/shortlist.h"

/* Sets each home's `own_light`, which is by cell and starts as zeros. A photo that would stand out may first change
 * places with another: scattered, such photos look like confetti, and together like a stain. */
gboolean mosaic_choose_homes(MosaicShortlists *lists, MosaicNeighbours *neighbours, guint8 *own_light, GError **error);
