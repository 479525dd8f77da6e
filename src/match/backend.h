/* What scores tiles for cells. Every backend gives the same choices with the same costs. */
#pragma once

#include "base/team.h"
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

/* Scores given pairs, call after call, for jobs that stay as they are. It is the first member of a backend's own. */
typedef struct MosaicScorer MosaicScorer;
struct MosaicScorer {
  /* Each pair's best variant, with no penalty. `job` is an index into the scorer's jobs. */
  gboolean (*score)(MosaicScorer *scorer, int job, const MosaicPair *pairs, int count, MosaicChoice *choices,
                    GError **error);
  void (*free)(MosaicScorer *scorer);
};

/* What a scorer works on and with. All of it outlives the scorer. */
typedef struct {
  const MosaicJob *jobs;
  int job_count;
  MosaicTeam *team;
  MosaicTask *task;
} MosaicScoring;

static inline void mosaic_scorer_free(MosaicScorer *scorer) {
  scorer->free(scorer);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicScorer, mosaic_scorer_free)

/* `decide` advances the task by one for each cell, and leaves it to the caller to begin its stage. */
typedef struct {
  gboolean (*decide)(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                     const MosaicDecisions *decisions, MosaicTask *task, GError **error);
  MosaicScorer *(*open_scorer)(MosaicBackend *backend, const MosaicScoring *scoring, GError **error);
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
/* One call of a scorer. */
gboolean mosaic_backend_score(MosaicBackend *backend, const MosaicJob *job, const MosaicPair *pairs, int count,
                              MosaicChoice *choices, MosaicTask *task, GError **error);

/* Every photo that is not `excluded`, which may be NULL, as its MosaicChoice for one cell: the best comes first. */
GArray *mosaic_backend_rank(MosaicBackend *backend, const MosaicJob *job, int cell, const gboolean *excluded,
                            MosaicTask *task, GError **error);

void mosaic_backend_free(MosaicBackend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicBackend, mosaic_backend_free)

/* The rule in plain C, on one thread. */
MosaicBackend *mosaic_reference_backend_new(void);

G_END_DECLS
