/* mosaic-bench: times matching beside its baselines, and checks each plan against the reference. */
#include "baseline.h"
#include "workloads.h"

#include "backends/backends.h"
#include "cpu/cpu.h"
#include "cuda/cuda.h"
#include "mosaic/base.h"

#include <malloc.h>
#include <stdio.h>

static const char *const metric_names[] = {"rgb", "cie76", "ciede2000", "eye"};

static struct {
  char **workloads, **metrics, *backend;
  int threads, runs;
  double baseline_seconds;
  gboolean brute_force;
} options = {.runs = 5, .baseline_seconds = 3};

static const GOptionEntry entries[] = {
    {"workload", 'w', 0, G_OPTION_ARG_STRING_ARRAY, &options.workloads,
     "Only this one: small, poster, mural, noise, grain, penalty, hexagons or texture", "NAME"},
    {"metric", 'm', 0, G_OPTION_ARG_STRING_ARRAY, &options.metrics, "Only this one: cie76, ciede2000 or eye", "NAME"},
    {"backend", 'b', 0, G_OPTION_ARG_STRING, &options.backend, "cpu (the default) or cuda", "NAME"},
    {"threads", 't', 0, G_OPTION_ARG_INT, &options.threads, "Threads (all cores)", "N"},
    {"runs", 'r', 0, G_OPTION_ARG_INT, &options.runs, "Take the median of this many runs (5)", "N"},
    {"baseline", 's', 0, G_OPTION_ARG_DOUBLE, &options.baseline_seconds,
     "Time to give the baseline and the reference (3); 0 for none", "SECONDS"},
    {"brute-force", 0, 0, G_OPTION_ARG_NONE, &options.brute_force, "Time the backend with no pruning", NULL},
    {NULL},
};

typedef struct {
  double seconds, processor_seconds, scored_share, baseline_seconds;
  int cells, checked;
  long peak_megabytes;
} Figures;

static void forget_peak_memory(void) {
  malloc_trim(0);
  g_file_set_contents_full("/proc/self/clear_refs", "5", 1, G_FILE_SET_CONTENTS_NONE, 0200, NULL);
}

static long peak_megabytes(void) {
  g_autofree char *status = NULL;
  const char *line = g_file_get_contents("/proc/self/status", &status, NULL, NULL) ? strstr(status, "VmHWM:") : NULL;
  return line ? strtol(line + strlen("VmHWM:"), NULL, 10) / 1024 : 0;
}

static int compare_times(const void *first, const void *second) {
  return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

static gboolean time_matching(MosaicBackend *backend, const Jobs *jobs, const MosaicRules *rules, MosaicChoice *plan,
                              Figures *figures, GError **error) {
  g_autofree double *times = g_new(double, options.runs);
  double comparisons = 0;
  clock_t started = clock();
  backend->samples_scored = 0;
  for (int run = 0; run < options.runs; run++) {
    g_autoptr(GTimer) timer = g_timer_new();
    MosaicDecisions decisions = {.choices = plan};
    for (const MosaicJob *job = jobs->steps; job < jobs->steps + jobs->count; job++) {
      if (!mosaic_backend_decide(backend, job, rules, &decisions, &(MosaicTask){.threads = options.threads}, error))
        return FALSE;
      decisions.choices += job->cell_count;
      comparisons += (double)job->looks.count * job->tiles.count * job->tiles.samples;
    }
    times[run] = g_timer_elapsed(timer, NULL);
  }
  qsort(times, options.runs, sizeof *times, compare_times);
  figures->seconds = times[options.runs / 2];
  figures->processor_seconds = (double)(clock() - started) / CLOCKS_PER_SEC / options.runs;
  figures->scored_share = (double)backend->samples_scored / comparisons;
  figures->peak_megabytes = peak_megabytes();
  return TRUE;
}

static gboolean compare_with_baselines(const Jobs *jobs, const MosaicRules *rules, const MosaicChoice *plan,
                                       Figures *figures) {
  for (const MosaicJob *job = jobs->steps; job < jobs->steps + jobs->count; plan += job->cell_count, job++) {
    int checked = baseline_check(job, rules, plan, options.baseline_seconds / jobs->count);
    if (checked < 0)
      return FALSE;
    figures->checked += checked;
    figures->baseline_seconds += baseline_textbook_seconds(job, rules, plan, options.baseline_seconds / jobs->count);
  }
  return TRUE;
}

static char *digest_of(const MosaicChoice *plan, int count) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  for (int cell = 0; cell < count; cell++)
    g_checksum_update(checksum, (const guchar *)(gint64[]){plan[cell].tile, plan[cell].cost}, 2 * sizeof(gint64));
  return g_strndup(g_checksum_get_string(checksum), 10);
}

static gboolean measure(MosaicBackend *backend, MosaicBackend *unpruned, const Workload *workload, MosaicMetric metric,
                        BenchInputs inputs, GError **error) {
  forget_peak_memory();
  g_autoptr(Jobs) jobs = workload_jobs(workload, metric, inputs, error);
  if (!jobs)
    return FALSE;
  Figures figures = {0};
  for (int step = 0; step < jobs->count; step++)
    figures.cells += jobs->steps[step].cell_count;
  MosaicRules rules = workload_rules(workload);
  g_autofree MosaicChoice *plan = g_new(MosaicChoice, figures.cells);
  if (!time_matching(backend, jobs, &rules, plan, &figures, error))
    return FALSE;
  if (options.baseline_seconds > 0 && !compare_with_baselines(jobs, &rules, plan, &figures)) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: the plan differs from the reference's.", workload->name);
    return FALSE;
  }
  g_autofree char *digest = digest_of(plan, figures.cells);
  g_print("%-9s %-9s %6d %6d %9.1f %9.1f %10.1f %7.0f %7.3f %5ld  %s %7d\n", workload->name, metric_names[metric],
          jobs->steps->tiles.count, figures.cells, 1e3 * figures.seconds, 1e3 * figures.processor_seconds,
          figures.baseline_seconds, figures.baseline_seconds / figures.seconds, 100 * figures.scored_share,
          figures.peak_megabytes, digest, figures.checked);
  if (!workload_defeats_pruning(workload))
    return TRUE;
  Figures yardstick = {0};
  if (!time_matching(unpruned, jobs, &rules, plan, &yardstick, error))
    return FALSE;
  g_print("%33s %9.1f %9.1f   pruning takes %.0f%% of that\n", "without pruning", 1e3 * yardstick.seconds,
          1e3 * yardstick.processor_seconds, 100 * figures.seconds / yardstick.seconds);
  return TRUE;
}

static MosaicBackend *open_backend(gboolean brute_force, GError **error) {
  if (g_strcmp0(options.backend, "cuda") == 0 && brute_force)
    return mosaic_cuda_backend_new_with(0, (MosaicCudaOptions){.is_brute_force = TRUE}, error);
  if (g_strcmp0(options.backend, "cuda") == 0)
    return mosaic_backend_open(MOSAIC_BACKEND_CUDA, NULL, error);
  return (brute_force ? mosaic_cpu_brute_force_new : mosaic_cpu_backend_new)(mosaic_cpu_best_set());
}

static gboolean run(BenchInputs inputs, GError **error) {
  if (options.runs < 1 ||
      (options.backend && !g_strv_contains((const char *const[]){"cpu", "cuda", NULL}, options.backend)))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, "Give at least one run, on cpu or cuda.");
  g_autoptr(MosaicBackend) backend = open_backend(options.brute_force, error);
  g_autoptr(MosaicBackend) unpruned = backend ? open_backend(TRUE, error) : NULL;
  if (!unpruned)
    return FALSE;
  g_print("%s (%s), %d threads\n", backend->name, backend->device,
          mosaic_task_threads(&(MosaicTask){.threads = options.threads}));
  g_print(
      "workload  metric     tiles  cells  match ms    CPU ms baseline s   ratio scored%%    MB  digest     checked\n");
  for (const Workload *workload = workloads; workload->name; workload++)
    for (MosaicMetric metric = MOSAIC_METRIC_CIE76; metric <= MOSAIC_METRIC_EYE; metric++)
      if ((metric == MOSAIC_METRIC_EYE) == (workload->kind == TILES_TEXTURE) &&
          bench_is_chosen(options.workloads, workload->name) &&
          bench_is_chosen(options.metrics, metric_names[metric]) &&
          !measure(backend, unpruned, workload, metric, inputs, error))
        return FALSE;
  return TRUE;
}

int main(int argc, char **argv) {
  return bench_start(argc, argv, entries, run);
}
