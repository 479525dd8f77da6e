#include "match/backend.h"

gboolean mosaic_backend_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                               const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  return mosaic_job_check(job, error) &&
         (job->cell_count == 0 || backend->table->decide(backend, job, rules, decisions, task, error));
}

gboolean mosaic_backend_rank(MosaicBackend *backend, const MosaicJob *job, const MosaicRanking *ranking,
                             MosaicTask *task, GError **error) {
  g_return_val_if_fail(ranking->length > 0, FALSE);
  return mosaic_job_check(job, error) &&
         (ranking->cell_count == 0 || backend->table->rank(backend, job, ranking, task, error));
}

void mosaic_backend_free(MosaicBackend *backend) {
  backend->table->free(backend);
}
