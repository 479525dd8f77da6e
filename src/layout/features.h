/* Finds places for the photos that are shown large. */
#pragma once

#include "layout/ruling.h"
#include "layout/tiling.h"

typedef struct {
  const char *name;         /* printable, for a message */
  int cells;                /* across */
  double aspect;            /* of the photo */
  guint8 colours[4][3];     /* of its quarters, in reading order */
  MosaicArea anchor;        /* in the main picture: it is centred on this, whatever lies there. No width: none */
  const MosaicCellId *cell; /* optional: the name that it takes if it does lie there */
} MosaicFeatureRequest;

typedef struct {
  const MosaicFeatureRequest *requests;
  int count;
  const MosaicArea *spared; /* where other photos are pinned, or cells are turned off */
  int spared_count;
} MosaicFeatures;

/* Adds a slot for each request to an empty tiling, in the spots of the ruling. With `keeps_proportions` it takes as
 * many rows as columns. One with no anchor lies where its colours suit a calm part of the picture, off the focus and
 * away from the others. */
gboolean mosaic_features_place(const MosaicFeatures *features, MosaicRuling *ruling, gboolean keeps_proportions,
                               MosaicTiling *tiling, GError **error);
