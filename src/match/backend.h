/* What scores tiles for cells. Every backend gives the same choices with the same costs. */
#pragma once

#include "base/task.h"
#include "match/rules.h"

G_BEGIN_DECLS

typedef struct MosaicBackend MosaicBackend;

/* Where decisions go. A pinned cell costs its tile's cost and its repeat penalty. A cell for which every photo is
 * forbidden gets MOSAIC_NO_CHOICE, and counts as nothing for later cells. */
typedef struct {
  MosaicChoice *choices; /* one a cell */
  /* Optional. Called now and then, from any thread but one at a time: the first `count` choices are final. */
  void (*decided)(int count, gpointer data);
  gpointer data;
} MosaicDecisions;

/* A request for the best photos of some cells, each cell on its own. */
typedef struct {
  int cell_count;
  const int *cells;     /* indices into the job's cells; NULL: the first `cell_count` */
  const gint64 *prices; /* by photo, added to its cost: 0 or more, or MOSAIC_FORBIDDEN. NULL: all 0 */
  int length;
  /* `length` a cell, best first: each photo at most once, as its best variant, with its price in the cost. A list that
   * runs out of photos ends in MOSAIC_NO_CHOICE. */
  MosaicChoice *lists;
} MosaicRanking;

/* Both calls advance the task by one for each cell, and leave it to the caller to begin its stage. */
typedef struct {
  gboolean (*decide)(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                     const MosaicDecisions *decisions, MosaicTask *task, GError **error);
  gboolean (*rank)(MosaicBackend *backend, const MosaicJob *job, const MosaicRanking *ranking, MosaicTask *task,
                   GError **error);
  void (*free)(MosaicBackend *backend);
} MosaicBackendTable;

/* The first member of each backend's own struct. One thread at a time uses a backend. */
struct MosaicBackend {
  const MosaicBackendTable *table;
  const char *name;       /* "reference", "cpu" or "cuda" */
  const char *device;     /* the instruction set or the GPU */
  double opening_seconds; /* spent on opening a GPU */
  guint64 samples_scored; /* pixel distances worked out so far */
};

gboolean mosaic_backend_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                               const MosaicDecisions *decisions, MosaicTask *task, GError **error);
gboolean mosaic_backend_rank(MosaicBackend *backend, const MosaicJob *job, const MosaicRanking *ranking,
                             MosaicTask *task, GError **error);
void mosaic_backend_free(MosaicBackend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicBackend, mosaic_backend_free)

/* The rule in plain C, on one thread. */
MosaicBackend *mosaic_reference_backend_new(void);

G_END_DECLS
