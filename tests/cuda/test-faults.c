/* Each CUDA call fails in turn: once, and from then on. It runs on a real GPU and on a simulated one. */
#include "gpu-jobs.h"

#include "backends/backends.h"

enum { CELLS = 4, PAIRS = 3, ANSWERS = CELLS + PAIRS };

typedef struct {
  MosaicChoice answers[ANSWERS];
  GError *error;
  int warnings;
  int working_calls; /* those before the backend is closed */
  const char *backend_name;
} Outcome;

/* Opens a backend, decides, scores and closes. */
static Outcome work(MosaicBackendKind kind, const MosaicJob *job) {
  const MosaicRules rules = {.repeat_range = 2, .repeat_addition = 300 * MOSAIC_UNIT};
  Outcome outcome = {0};
  MosaicTask task = task_with_warnings(&outcome.warnings);
  const MosaicPair pairs[PAIRS] = {{0, 5}, {3, 1}, {3, 2}};
  g_autoptr(MosaicBackend) backend = mosaic_backend_open(kind, "0", &outcome.error);
  gboolean succeeded = backend &&
                       mosaic_backend_decide(backend, job, &rules, &(MosaicDecisions){.choices = outcome.answers},
                                             &task, &outcome.error) &&
                       mosaic_backend_score(backend, job, pairs, PAIRS, outcome.answers + CELLS, &task, &outcome.error);
  assert_int_equal(succeeded, outcome.error == NULL);
  outcome.working_calls = watched().calls;
  outcome.backend_name = backend ? backend->name : NULL;
  return outcome;
}

static void assert_answers(const Outcome *outcome, const Outcome *due, const char *backend_name, int warnings) {
  assert_no_error(outcome->error);
  assert_same_choices(&(MosaicBackend){.name = backend_name, .device = watched().first_failed}, outcome->answers,
                      due->answers, ANSWERS);
  assert_string_equal(outcome->backend_name, backend_name);
  assert_int_equal(outcome->warnings, warnings);
}

static void fail_each_call(MosaicBackendKind kind) {
  need_gpu();
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 4, 6), 8, 8);
  Outcome due = work(MOSAIC_BACKEND_REFERENCE, jobs->steps);
  watch_begin(0, 0);
  Outcome healthy = work(kind, jobs->steps);
  assert_answers(&healthy, &due, "cuda", 0);
  int calls = watched().calls;
  print_message("%d calls, each made to fail\n", calls);

  for (int call = 1; call <= calls; call++)
    for (int lasts = FALSE; lasts <= TRUE; lasts++) {
      watch_begin(call, lasts ? G_MAXINT : call);
      Outcome outcome = work(kind, jobs->steps);
      assert_non_null(watched().first_failed);
      if (call > healthy.working_calls)
        assert_answers(&outcome, &due, "cuda", 0);
      else if (kind == MOSAIC_BACKEND_AUTO)
        assert_answers(&outcome, &due, "cpu", 1);
      else
        assert_error(outcome.error, MOSAIC_ERROR_DEVICE, "--backend cpu");
      g_clear_error(&outcome.error);
    }
}

static void auto_finishes_on_the_cpu_with_one_warning(void **state) {
  fail_each_call(MOSAIC_BACKEND_AUTO);
}

static void cuda_fails_cleanly(void **state) {
  fail_each_call(MOSAIC_BACKEND_CUDA);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(auto_finishes_on_the_cpu_with_one_warning),
      cmocka_unit_test(cuda_fails_cleanly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
