/* Orders tiles so that like ones lie together. */
#pragma once

#include "base/task.h"
#include "cpu/kernels.h"

enum { POINT_AXES = MEAN_PLANES };

typedef struct {
  gint16 axes[POINT_AXES]; /* of the whole row */
  int tile;
} TilePoint;

/* A k-d tree's order, cut so that each aligned run of a power of LANES is one of its boxes. */
gboolean mosaic_order_tiles(TilePoint *points, int count, MosaicTask *task, GError **error);
