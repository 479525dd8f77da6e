#include "cpu/scorer.h"

#include "cpu/search.h"

typedef struct {
  MosaicScorer base;
  const Kernels *kernels;
  MosaicScoring scoring;
  guint64 *samples_scored;
} Scorer;

typedef struct {
  const MosaicJob *job;
  const Kernels *kernels;
  const MosaicPair *pairs;
  MosaicChoice *choices;
} Call;

/* Photos come in no order, and their rows are seldom in the cache. */
static void fetch_rows(const MosaicJob *job, int photo) {
  enum { MOST_BYTES = 4096 };
  const char *rows = (const char *)mosaic_rows_at(&job->tiles, photo * job->variants);
  gsize bytes = MIN((gsize)job->variants * 3 * job->tiles.samples * sizeof(gint16), MOST_BYTES);
  for (gsize i = 0; i < bytes; i += 64)
    __builtin_prefetch(rows + i);
}

static void score_some(int start, int end, gpointer data) {
  enum { AHEAD = 2 };
  const Call *call = data;
  const MosaicJob *job = call->job;
  for (int i = start; i < end; i++) {
    if (i + AHEAD < end)
      fetch_rows(job, call->pairs[i + AHEAD].photo);
    MosaicChoice best = MOSAIC_NO_CHOICE;
    for (int variant = 0; variant < job->variants; variant++) {
      int tile = call->pairs[i].photo * job->variants + variant;
      MosaicChoice choice = {mosaic_kernels_job_cost(call->kernels, job, call->pairs[i].cell, tile), tile};
      if (mosaic_choice_beats(choice, best))
        best = choice;
    }
    call->choices[i] = best;
  }
}

static gboolean score(MosaicScorer *base, int index, const MosaicPair *pairs, int count, MosaicChoice *choices,
                      GError **error) {
  enum { SAMPLES_A_PORTION = 1 << 17 };
  Scorer *scorer = (Scorer *)base;
  const MosaicJob *job = &scorer->scoring.jobs[index];
  gint64 samples = (gint64)job->tiles.samples * job->variants * job->hues;
  *scorer->samples_scored += samples * count;
  Call call = {job, &scorer->kernels[job->distance], pairs, choices};
  return mosaic_team_run(scorer->scoring.team, count, (int)MAX(SAMPLES_A_PORTION / samples, 1), score_some, &call,
                         error);
}

static void free_scorer(MosaicScorer *scorer) {
  g_free(scorer);
}

MosaicScorer *mosaic_cpu_scorer_new(const Kernels *kernels, const MosaicScoring *scoring, guint64 *samples_scored) {
  Scorer *scorer = g_new(Scorer, 1);
  *scorer = (Scorer){{score, free_scorer}, kernels, *scoring, samples_scored};
  return &scorer->base;
}
