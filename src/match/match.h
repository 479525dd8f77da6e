/* From the jobs of all classes of cells to a plan that keeps every guarantee of variety. */
#pragma once

#include "layout/cell.h"
#include "match/backend.h"
#include "match/plan.h"

typedef struct {
  int cell; /* an index into the plan, or past its end into the variety's `outside` */
  int photo;
  int variant;       /* one of the request's `variant_numbers`, or −1 for the photo's best */
  MosaicCellId name; /* of the cell, for messages */
} MosaicPin;

typedef struct {
  int repeat_range;
  gint64 repeat_addition; /* in 1/MOSAIC_UNIT */
  int min_distance;       /* 0: none */
  int max_uses;           /* 0: no limit */
  gboolean use_all;       /* equally often, unless `max_uses` is above the even share */
  gboolean shows_all;     /* every photo appears if there are cells enough, and in one of them looks like itself */
  gboolean is_relit;      /* but for that cell, in which it may therefore stand out */
  gboolean caps_in_order; /* the matching rule decides cell by cell even under `max_uses` */

  int photos;
  const int *groups;        /* as in MosaicRules */
  const gboolean *excluded; /* by photo, or NULL */
  int pin_count;
  const MosaicPin *pins;
  gboolean pins_may_be_near; /* the minimum distance is only a default, so it does not hold between two pins */
  gboolean pins_may_exceed;  /* the same for `max_uses` */

  const guint8 *is_whole; /* by cell, or NULL if all are: only there does a photo count as appearing */

  /* Cells that belong to no job, and are all pinned: their photos count as used there, and keep their distance. */
  int outside_count;
  const MosaicFootprint *outside;
} MosaicVariety;

#define MOSAIC_MAX_CELL_WEIGHT 3

typedef struct {
  int job_count;
  const MosaicJob *jobs;      /* one a class; their cells, end to end, are the plan's */
  const int *variant_numbers; /* the plan's number for each of a job's variants */
  MosaicVariety variety;
  /* By cell, or NULL for all 1: how often its cost counts when all cells are chosen together. The plan's costs are not
   * weighted. */
  const guint8 *weights;
  /* Optional: shows the plan as it fills, at most 20 times a second. The callee may keep a reference. */
  void (*preview)(MosaicPlan *unfinished, gpointer data);
  gpointer data;
} MosaicMatchRequest;

/* Fails, with the number of photos needed, if the guarantees cannot be met. It reads only the jobs' `cells` and
 * `cell_count`, so it can run before any tile is loaded. */
gboolean mosaic_variety_check(const MosaicVariety *variety, const MosaicJob *jobs, int job_count, MosaicTask *task,
                              GError **error);

/* The cap that `shows_all` comes with: three times the even share, or 1 if there is no cell to spare. */
int mosaic_variety_usual_cap(const MosaicVariety *variety, const MosaicJob *jobs, int job_count);

/* The largest minimum distance, up to the variety's own, that leaves matching a real choice. For defaults. */
int mosaic_variety_comfortable_distance(const MosaicVariety *variety, const MosaicJob *jobs, int job_count,
                                        MosaicTask *task);

MosaicPlan *mosaic_match(MosaicBackend *backend, const MosaicMatchRequest *request, MosaicTask *task, GError **error);
