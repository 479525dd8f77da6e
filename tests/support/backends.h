/* Every backend that can run here, and the check that they all agree with the reference. */
#pragma once

#include "match/backend.h"

/* The fast backends: the CPU with each instruction set, and the GPU. They last until the program ends. The
 * test `backends` counts those that this machine lacks as skipped. */
const GPtrArray *test_backends(void);

/* Decides the job on the reference and on each fast backend, and fails unless all choices and costs are equal. Returns
 * the choices; free them with g_free. `threads` is 0 for all cores. */
MosaicChoice *assert_decided_alike(const MosaicJob *job, const MosaicRules *rules, int threads);

/* The same for the best variants of some photos, each in some cell. */
void assert_scored_alike(const MosaicJob *job, int count);

/* The parts of those checks, for a backend of the caller's own. The first two fail the test if the backend fails. */
MosaicChoice *test_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules, int threads);
MosaicChoice *test_score(MosaicBackend *backend, const MosaicJob *job, int count);
void assert_same_choices(const MosaicBackend *backend, const MosaicChoice *found, const MosaicChoice *due, int count);
