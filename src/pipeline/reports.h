/* The map and the statistics of a finished result. */
#pragma once

#include "pipeline/result.h"

#define MOSAIC_COST_TEXT_BYTES 32

/* Writes a cost in distance units, exactly, and returns `text`. */
const char *mosaic_cost_format(gint64 cost, char text[MOSAIC_COST_TEXT_BYTES]);

#define MOSAIC_MAP_HEADER                                                                                              \
  "step\tcol\trow\tx\ty\tphoto\tvariant\tcost\tname\twidth\theight\tcrop_x\tcrop_y\tcrop_width\tcrop_"                 \
  "height\tmirrored\n"

/* Adds the map's line for a placement in a cell. With MOSAIC_NO_PHOTO, it is that of the photo that is gone from it. */
void mosaic_map_add_line(GString *map, const MosaicResult *result, int cell, MosaicPlacement placement);
