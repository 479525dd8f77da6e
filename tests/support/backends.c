#include "support/support.h"

#include "cpu/cpu.h"
#include "cuda/cuda.h"
#include "support/backends.h"

static void add_gpu(GPtrArray *backends) {
  g_autoptr(GError) error = NULL;
  if (mosaic_cuda_count(NULL) == 0)
    return;
  /* The second has so little time for a launch that it cuts most libraries into pieces. */
  const MosaicCudaOptions ways[] = {{0}, {.launch_instructions = 2e6}, {.is_brute_force = TRUE}};
  for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
    g_ptr_array_add(backends, mosaic_cuda_backend_new_with(0, ways[i], &error));
    assert_no_error(error);
  }
}

const GPtrArray *test_backends(void) {
  static GPtrArray *backends;
  if (backends)
    return backends;
  backends = g_ptr_array_new();
  for (MosaicInstructionSet set = MOSAIC_CPU_PORTABLE; set < MOSAIC_CPU_SET_COUNT; set++)
    if (mosaic_cpu_supports(set))
      g_ptr_array_add(backends, mosaic_cpu_backend_new(set));
  g_ptr_array_add(backends, mosaic_cpu_brute_force_new(mosaic_cpu_best_set()));
  add_gpu(backends);
  return backends;
}

void assert_same_choices(const MosaicBackend *backend, const MosaicChoice *found, const MosaicChoice *due, int count) {
  for (int i = 0; i < count; i++)
    if (found[i].tile != due[i].tile || found[i].cost != due[i].cost)
      fail_msg("%s (%s), choice %d of %d: tile %d at %" G_GINT64_FORMAT ", not tile %d at %" G_GINT64_FORMAT,
               backend->name, backend->device, i, count, found[i].tile, found[i].cost, due[i].tile, due[i].cost);
}

/* Filled with a pattern that no backend writes, so that a choice left out shows. */
static MosaicChoice *unwritten_choices(int count) {
  return memset(g_new(MosaicChoice, count + 1), 0xA5, (count + 1) * sizeof(MosaicChoice));
}

MosaicChoice *test_decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules, int threads) {
  MosaicDecisions decisions = {.choices = unwritten_choices(job->cell_count)};
  g_autoptr(GError) error = NULL;
  mosaic_backend_decide(backend, job, rules, &decisions, &(MosaicTask){.threads = threads}, &error);
  assert_no_error(error);
  return decisions.choices;
}

MosaicChoice *assert_decided_alike(const MosaicJob *job, const MosaicRules *rules, int threads) {
  g_autoptr(MosaicBackend) reference = mosaic_reference_backend_new();
  MosaicChoice *due = test_decide(reference, job, rules, 1);
  for (guint i = 0; i < test_backends()->len; i++) {
    g_autofree MosaicChoice *found = test_decide(test_backends()->pdata[i], job, rules, threads);
    assert_same_choices(test_backends()->pdata[i], found, due, job->cell_count + 1);
  }
  return due;
}

MosaicChoice *test_score(MosaicBackend *backend, const MosaicJob *job, int count) {
  g_autoptr(GRand) random = g_rand_new_with_seed(count);
  g_autofree MosaicPair *pairs = g_new(MosaicPair, count);
  for (int i = 0; i < count; i++)
    pairs[i] = (MosaicPair){g_rand_int_range(random, 0, job->cell_count), i % job->photos};
  MosaicChoice *choices = unwritten_choices(count);
  g_autoptr(GError) error = NULL;
  mosaic_backend_score(backend, job, pairs, count, choices, NULL, &error);
  assert_no_error(error);
  return choices;
}

void assert_scored_alike(const MosaicJob *job, int count) {
  g_autoptr(MosaicBackend) reference = mosaic_reference_backend_new();
  g_autofree MosaicChoice *due = test_score(reference, job, count);
  for (guint i = 0; i < test_backends()->len; i++) {
    g_autofree MosaicChoice *found = test_score(test_backends()->pdata[i], job, count);
    assert_same_choices(test_backends()->pdata[i], found, due, count + 1);
  }
}
