#include "match/backend.h"

gboolean mosaic_backend_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                               const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  return mosaic_job_check(job, error) &&
         (job->cell_count == 0 || backend->table->decide(backend, job, rules, decisions, task, error));
}

gboolean mosaic_backend_score(MosaicBackend *backend, const MosaicJob *job, const MosaicPair *pairs, int count,
                              MosaicChoice *choices, MosaicTask *task, GError **error) {
  if (!mosaic_job_check(job, error))
    return FALSE;
  g_autoptr(MosaicTeam) team = mosaic_team_new(task);
  g_autoptr(MosaicScorer) scorer = backend->table->open_scorer(backend, &(MosaicScoring){job, 1, team, task}, error);
  return scorer && scorer->score(scorer, 0, pairs, count, choices, error);
}

static int best_first(gconstpointer first, gconstpointer second) {
  MosaicChoice one = *(const MosaicChoice *)first, other = *(const MosaicChoice *)second;
  return mosaic_choice_beats(other, one) - mosaic_choice_beats(one, other);
}

GArray *mosaic_backend_rank(MosaicBackend *backend, const MosaicJob *job, int cell, const gboolean *excluded,
                            MosaicTask *task, GError **error) {
  g_autofree MosaicPair *pairs = g_new(MosaicPair, job->photos);
  int count = 0;
  for (int photo = 0; photo < job->photos; photo++)
    if (!excluded || !excluded[photo])
      pairs[count++] = (MosaicPair){cell, photo};
  g_autoptr(GArray) choices = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(MosaicChoice)), count);
  if (!mosaic_backend_score(backend, job, pairs, count, (MosaicChoice *)choices->data, task, error))
    return NULL;
  g_array_sort(choices, best_first);
  return g_steal_pointer(&choices);
}

void mosaic_backend_free(MosaicBackend *backend) {
  backend->table->free(backend);
}
