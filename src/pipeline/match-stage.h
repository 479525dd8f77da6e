/* The stages from a scene to its plan: the backend, the samples and matching. All zeros means that none has run. */
#pragma once

#include "mosaic/settings.h"
#include "pipeline/portions.h"
#include "sample/sample.h"

typedef struct {
  MosaicBackend *backend;
  MosaicSettings backend_settings;

  MosaicSampling sampling;
  MosaicGrid *grid; /* of `cells` */
  MosaicCellSamples *cells;
  MosaicTileSamples *tiles;

  GBytes *rules; /* that gave `plan` from these samples; NULL if there is no such plan */
  MosaicPlan *plan;
  const char *backend_name, *device; /* what made `plan`; interned */
} MosaicMatchStage;

/* Refuses samples that would take too much memory, without making any. */
gboolean mosaic_match_stage_check(const MosaicScene *scene, const MosaicSettings *settings, GError **error);

gboolean mosaic_match_stage_has_backend(const MosaicMatchStage *stage, const MosaicSettings *settings);

/* These two touch different members, so they may run at the same time. */
gboolean mosaic_match_stage_open(MosaicMatchStage *stage, const MosaicSettings *settings, GError **error);
gboolean mosaic_match_stage_sample(MosaicMatchStage *stage, const MosaicScene *scene, const MosaicSettings *settings,
                                   MosaicTask *task, GError **error);

/* The rest needs both. */

typedef struct {
  const GPtrArray *portions; /* MosaicPortion */
  const guint8 *weights;     /* these three are as in MosaicMatchRequest, but for the whole grid */
  void (*preview)(MosaicPlan *unfinished, gpointer data);
  gpointer data;
} MosaicMatchOrder;

/* Makes `plan`, unless it is there already. */
gboolean mosaic_match_stage_run(MosaicMatchStage *stage, const MosaicMatchOrder *order, MosaicTask *task,
                                GError **error);

/* As mosaic_pipeline_rank. `excluded` is by photo, or NULL. */
GArray *mosaic_match_stage_rank(MosaicMatchStage *stage, int cell, int length, const gboolean *excluded,
                                MosaicTask *task, GError **error);

void mosaic_match_stage_clear(MosaicMatchStage *stage);
