/* Chooses photos for all cells together, for the lowest total cost that it can find. */
#pragma once

#include "match/board.h"

typedef struct {
  const MosaicBoard *board;
  const MosaicJob *jobs;
  const guint8 *weights;  /* as in MosaicMatchRequest */
  const int *arrangement; /* where it starts */
  const int *pins;        /* by cell: its pinned tile or MOSAIC_NO_TILE. It may be NULL */

  /* By cell. In the end, the costs have the repeat penalties that the matching rule would give. */
  MosaicChoice *choices;
  guint8 *own_light; /* by cell, as in MosaicPlacement. It starts as zeros */
  /* Optional. Called each time that `choices` holds a better draft, in which some cells may have no tile. */
  void (*drafted)(gpointer data);
  gpointer data;
} MosaicAssignment;

gboolean mosaic_assign(MosaicBackend *backend, const MosaicAssignment *assignment, MosaicTask *task, GError **error);
