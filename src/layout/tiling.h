/* Rectangles that are laid one by one, where a lattice follows a formula. A project keeps them as they are, so it
 * depends neither on the library that they were laid for nor on the way of laying them. */
#pragma once

#include "layout/cell.h"
#include "layout/kinds.h"

enum { MOSAIC_MOST_UNITS = 1 << 29 }; /* across or down */

typedef struct {
  MosaicCellId name;
  MosaicRect place;
  int kind;
  gboolean is_featured;
} MosaicSlot;

/* Counted, and not changed once it is shared. */
typedef struct {
  /* The main picture's size in the slots' units. With 0, the slots are only featured ones, which lie over a lattice
   * and count in the widths and heights of its largest cells. */
  int width, height;
  MosaicKinds kinds; /* only their aspects count */
  GArray *slots;     /* MosaicSlot: the featured ones first, and the rest from the top, and then from the left */
} MosaicTiling;

MosaicTiling *mosaic_tiling_new(int width, int height, const MosaicKinds *kinds);
MosaicTiling *mosaic_tiling_ref(MosaicTiling *tiling);
void mosaic_tiling_unref(MosaicTiling *tiling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicTiling, mosaic_tiling_unref)

/* Either may be NULL. */
gboolean mosaic_tiling_equal(const MosaicTiling *tiling, const MosaicTiling *other);

/* Whether it keeps the rules above and the stated limits, as one from a file may not. */
gboolean mosaic_tiling_is_sound(const MosaicTiling *tiling);
