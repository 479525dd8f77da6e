/* Finding GPUs, and choosing between them and the CPU, on simulated machines. */
#include "gpu-jobs.h"

#include "backends/auto.h"
#include "backends/backends.h"
#include "cpu/cpu.h"
#include "cuda/driver.h"
#include "simulator.h"

#define GIB ((size_t)1 << 30)

static const SimulatedGpu gpus[] = {
    {{"NVIDIA GeForce GTX 1080", 8 * GIB, 20, 6, 1}, 0},
    {{"NVIDIA GeForce RTX 2060", 6 * GIB, 2, 7, 5}, 0},
    {{"NVIDIA GeForce RTX 4090", 24 * GIB, 3, 8, 9}, 0},
    {{"NVIDIA A100", 40 * GIB, 108, 8, 0}, MOSAIC_GPU_MODE_PROHIBITED},
};

static const MosaicRules rules = {.repeat_range = 2, .repeat_addition = 300 * MOSAIC_UNIT};

static int install_all(void **state) {
  simulator_install(SIMULATOR_CUDA * 1000, gpus, G_N_ELEMENTS(gpus));
  watch_begin(0, 0);
  return 0;
}

static void assert_opens(const char *wanted, int index) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicBackend) backend = mosaic_backend_open(MOSAIC_BACKEND_CUDA, wanted, &error);
  assert_no_error(error);
  assert_string_equal(backend->device, gpus[index].properties.name);
}

static void assert_refused(MosaicBackendKind kind, const char *wanted, MosaicError code, const char *cause) {
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_backend_open(kind, wanted, &error));
  assert_error(error, code, cause);
}

static void a_device_is_an_index_or_part_of_a_name(void **state) {
  assert_opens(NULL, 2);
  assert_opens("1", 1);
  assert_opens("2060", 1);
  assert_opens("rtx 20", 1);
  assert_opens("GeForce", 2);
  assert_refused(MOSAIC_BACKEND_CUDA, "0", MOSAIC_ERROR_DEVICE, "too old");
  assert_refused(MOSAIC_BACKEND_CUDA, "a100", MOSAIC_ERROR_DEVICE, "compute mode");
  assert_refused(MOSAIC_BACKEND_CUDA, "4", MOSAIC_ERROR_USAGE, "no GPU matches “4”");
  assert_refused(MOSAIC_BACKEND_AUTO, "Radeon", MOSAIC_ERROR_USAGE, "no GPU matches “Radeon”");
}

static void each_device_is_listed_as_usable_or_not(void **state) {
  const char *const problems[] = {NULL, "too old", NULL, NULL, "compute mode"};
  g_autoptr(GPtrArray) devices = mosaic_devices_list();
  assert_int_equal(devices->len, G_N_ELEMENTS(problems));
  for (guint i = 0; i < devices->len; i++) {
    const MosaicDevice *device = devices->pdata[i];
    assert_int_equal(device->index, (int)i - 1);
    assert_true(problems[i] ? device->problem && strstr(device->problem, problems[i]) : !device->problem);
  }
}

static void the_check_passes_a_sound_gpu_and_no_failing_one(void **state) {
  g_autoptr(GPtrArray) devices = mosaic_devices_list();
  g_autoptr(GError) error = NULL;
  mosaic_device_check(devices->pdata[2], NULL, &error);
  assert_no_error(error);
  watch_begin(100, 100);
  assert_false(mosaic_device_check(devices->pdata[2], NULL, &error));
  assert_error(error, MOSAIC_ERROR_DEVICE, "GPU 1 has failed");
}

static void the_check_notices_wrong_results(void **state) {
  g_autoptr(GPtrArray) devices = mosaic_devices_list();
  g_autoptr(GError) error = NULL;
  simulator_garble_uploads(TRUE);
  assert_false(mosaic_device_check(devices->pdata[2], NULL, &error));
  simulator_garble_uploads(FALSE);
  assert_error(error, MOSAIC_ERROR_DEVICE, "differ from the reference");
}

static void without_a_driver_or_a_gpu_the_reason_is_given(void **state) {
  const struct {
    int version, gpus;
    const char *reason;
  } machines[] = {{0, 0, "no NVIDIA driver"}, {12090, 2, "no NVIDIA driver for CUDA 13"}, {14000, 0, "finds no GPU"}};
  for (gsize i = 0; i < G_N_ELEMENTS(machines); i++) {
    simulator_install(machines[i].version, gpus, machines[i].gpus);
    assert_refused(MOSAIC_BACKEND_CUDA, NULL, MOSAIC_ERROR_DEVICE, machines[i].reason);
    assert_refused(MOSAIC_BACKEND_AUTO, "0", MOSAIC_ERROR_DEVICE, machines[i].reason);
    g_autoptr(GPtrArray) devices = mosaic_devices_list();
    assert_int_equal(devices->len, 2);
    assert_non_null(strstr(((MosaicDevice *)devices->pdata[1])->problem, machines[i].reason));
  }
}

static MosaicBackend *open_gpu(GError **error) {
  return mosaic_backend_open(MOSAIC_BACKEND_CUDA, "1", error);
}

static void a_quick_job_never_opens_the_gpu(void **state) {
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 4, 6), 8, 8);
  g_autoptr(MosaicBackend) backend =
      mosaic_auto_backend_new(mosaic_cpu_backend_new(mosaic_cpu_best_set()), open_gpu, 3600);
  g_free(test_decide(backend, jobs->steps, &rules, 1));
  assert_string_equal(backend->name, "cpu");
  assert_int_equal(watched().calls, 0);
}

/* A CPU that is silent for as long as the test needs: until it is cancelled, or for some rounds after a failed call. */
static gboolean dawdle(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *own_rules,
                       const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  for (int rounds_left = 50; rounds_left > 0; rounds_left -= watched().first_failed != NULL) {
    if (!mosaic_task_continues(task, error))
      return FALSE;
    g_usleep(1000);
  }
  g_autoptr(MosaicBackend) cpu = mosaic_cpu_backend_new(mosaic_cpu_best_set());
  return mosaic_backend_decide(cpu, job, own_rules, decisions, task, error);
}

/* Two jobs in a row. */
static void assert_race(int failing_call, const char *winner, int due_warnings) {
  static const MosaicBackendTable slow_table = {.decide = dawdle, .free = (void (*)(MosaicBackend *))g_free};
  MosaicBackend *slow = g_memdup2(&(MosaicBackend){.table = &slow_table, .name = "cpu"}, sizeof *slow);
  g_autoptr(Jobs) jobs = gpu_jobs(gpu_recipe(MOSAIC_METRIC_CIE76, 4, 6), 16, 16);
  g_autofree MosaicChoice *due = reference_choices(jobs->steps, &rules);
  g_autoptr(MosaicBackend) backend = mosaic_auto_backend_new(slow, open_gpu, 0.001);
  int warnings = 0;
  MosaicTask task = task_with_warnings(&warnings);
  watch_begin(failing_call, failing_call);
  for (int turn = 0; turn < 2; turn++) {
    MosaicChoice found[16] = {0};
    assert_true(mosaic_backend_decide(backend, jobs->steps, &rules, &(MosaicDecisions){.choices = found}, &task, NULL));
    assert_same_choices(backend, found, due, 16);
    assert_string_equal(backend->name, winner);
  }
  assert_int_equal(warnings, due_warnings);
}

static void the_gpu_overtakes_a_slow_cpu(void **state) {
  assert_race(0, "cuda", 0);
}

static void a_gpu_that_fails_to_open_or_in_the_race_gives_one_warning(void **state) {
  assert_race(1, "cpu", 1);
  assert_race(100, "cpu", 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(a_device_is_an_index_or_part_of_a_name, install_all),
      cmocka_unit_test_setup(each_device_is_listed_as_usable_or_not, install_all),
      cmocka_unit_test_setup(the_check_passes_a_sound_gpu_and_no_failing_one, install_all),
      cmocka_unit_test_setup(the_check_notices_wrong_results, install_all),
      cmocka_unit_test_setup(without_a_driver_or_a_gpu_the_reason_is_given, install_all),
      cmocka_unit_test_setup(a_quick_job_never_opens_the_gpu, install_all),
      cmocka_unit_test_setup(the_gpu_overtakes_a_slow_cpu, install_all),
      cmocka_unit_test_setup(a_gpu_that_fails_to_open_or_in_the_race_gives_one_warning, install_all),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
