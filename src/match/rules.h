/* What earlier choices add to a photo's cost, or forbid. */
#pragma once

#include "match/job.h"

G_BEGIN_DECLS

/* The penalty of a photo that may not be chosen. Any real cost plus any real penalty is below it. */
#define MOSAIC_FORBIDDEN (G_MAXINT64 / 2)

typedef struct {
  /* Each use of a photo's group in the repeat window adds `repeat_addition` (in 1/MOSAIC_UNIT, below 2⁴⁰). */
  int repeat_range;
  gint64 repeat_addition;
  /* A group is forbidden within this range of an earlier or pinned use. 0: no such rule. */
  int min_distance;

  /* Each of these may be NULL. */
  const int *groups;    /* by photo: a photo's index that stands for its near-duplicates. NULL: each alone */
  const int *uses_left; /* by photo: how many unpinned cells of this job it may fill. NULL: any number */
  const int *pins;      /* by cell: the tile that it takes whatever the rules say, or MOSAIC_NO_TILE */
} MosaicRules;

MOSAIC_SHARED int mosaic_rules_group(const MosaicRules *rules, int photo) {
  return rules->groups ? rules->groups[photo] : photo;
}

MOSAIC_SHARED int mosaic_rules_pin(const MosaicRules *rules, int cell) {
  return rules->pins ? rules->pins[cell] : MOSAIC_NO_TILE;
}

/* The repeat window is the earlier cells of the job that are within its range. */
MOSAIC_SHARED gboolean mosaic_cells_within(MosaicJobCell cell, MosaicJobCell other, int range) {
  return mosaic_footprints_near(cell.footprint, other.footprint, range);
}

G_END_DECLS
