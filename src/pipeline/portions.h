/* Matching shares out each kind of photo by itself, among the cells that take it. A photo that is pinned in a cell of
 * another kind, or featured, still counts and keeps its distance among its own. */
#pragma once

#include "match/match.h"
#include "render/render.h"

enum { MOSAIC_ALL_KINDS = -1 };

/* One kind, in numbers of its own. */
typedef struct {
  int kind;
  GArray *photos; /* by photo: its index in the library */
  GArray *cells;  /* by cell, with those outside the jobs last: its index in the grid */
  int job_count;
  MosaicJob jobs[MOSAIC_MOST_KINDS]; /* with only their cells' footprints */
  int classes[MOSAIC_MOST_KINDS];    /* by job */
  MosaicVariety variety;
  GPtrArray *memory;
} MosaicPortion;

/* `whole` is in the numbers of the scene. With MOSAIC_ALL_KINDS, the portion serves only for counting. */
MosaicPortion *mosaic_portion_new(const MosaicScene *scene, const MosaicVariety *whole, int kind);
void mosaic_portion_free(MosaicPortion *portion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicPortion, mosaic_portion_free)

/* Writes a plan of the portion's, and its pins outside the jobs, into one of the scene's. */
void mosaic_portion_merge(const MosaicPortion *portion, const MosaicPlan *own, MosaicPlan *whole);
