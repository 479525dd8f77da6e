/* Which cells are near each other: the one definition, for every rule, layout and backend. */
#pragma once

#include "colour/portable.h"

/* The room that a cell takes, in whole units of its layout's own. A shape's cells take a column and a row spacing. */
typedef struct {
  int x, y, width, height;
} MosaicFootprint;

/* Whether less than `range` widths lie between two cells sideways, and less than `range` heights up and down, measured
 * in the smaller. Among equal cells in rows and columns, that is being within `range` columns and rows. A range of 0
 * is no rule at all. The range times a size must fit an int. */
MOSAIC_SHARED int mosaic_footprints_near(MosaicFootprint cell, MosaicFootprint other, int range) {
  int across = range * (cell.width < other.width ? cell.width : other.width);
  int down = range * (cell.height < other.height ? cell.height : other.height);
  return (range > 0) & (other.x < cell.x + cell.width + across) & (other.x > cell.x - other.width - across) &
         (other.y < cell.y + cell.height + down) & (other.y > cell.y - other.height - down);
}

/* The least range at which two cells are near. */
static inline int mosaic_footprints_apart(MosaicFootprint cell, MosaicFootprint other) {
  int across = cell.x < other.x ? other.x - cell.x - cell.width : cell.x - other.x - other.width;
  int down = cell.y < other.y ? other.y - cell.y - cell.height : cell.y - other.y - other.height;
  int widths = across / (cell.width < other.width ? cell.width : other.width);
  int heights = down / (cell.height < other.height ? cell.height : other.height);
  int most = widths > heights ? widths : heights;
  return most > 0 ? most + 1 : 1;
}

/* For an index of cells: the corners of two that are near, and no larger than `size`, are no further apart than this.
 */
MOSAIC_SHARED int mosaic_footprint_reach(int size, int range) {
  return (range + 1) * size - 1;
}
