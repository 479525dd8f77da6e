/* mosaic-bench-variety: times --use-all beside the plain rule, and compares its cost with the exact optimum. */
#include "workloads.h"

#include "cpu/cpu.h"
#include "library/decode.h"
#include "match/match.h"
#include "support/optimum.h"

#include <sys/resource.h>

/* The picture's scale sets the number of cells: 6,144 at 1. */
static const Workload cases[] = {
    {"thousand", TILES_PHOTOS, 1000, 0.4, 32, 100, 0, 0, NULL, 0},
    {"thousand-default", TILES_VARIANTS, 1000, 0.4, 32, 100, 0, 0, NULL, 0},
    {"poster", TILES_PHOTOS, 4000, 1, 32, 100, 300, 0, NULL, 0},
    {"bare", TILES_PHOTOS, 4000, 1, 32, 100, 0, 0, NULL, 0},
    {"default", TILES_VARIANTS, 4000, 1, 32, 100, 60, 5, NULL, 0},
    {"album", TILES_VARIANTS, 300, 1, 32, 100, 60, 5, NULL, 0},
    {"few", TILES_VARIANTS, 50, 1, 32, 100, 60, 2, NULL, 0},
    {"penalty", TILES_PHOTOS, 300, 1, 32, 100, 3000, 0, NULL, 0},
    {"mural", TILES_DERIVED, 100000, 2.02, 16, 100, 0, 0, NULL, 0},
    {NULL},
};

static struct {
  char **cases;
  int threads;
} options;

static const GOptionEntry entries[] = {
    {"workload", 'w', 0, G_OPTION_ARG_STRING_ARRAY, &options.cases,
     "Only this one: thousand, thousand-default, poster, bare, default, album, few, penalty or mural", "NAME"},
    {"threads", 't', 0, G_OPTION_ARG_INT, &options.threads, "Threads (all cores)", "N"},
    {NULL},
};

typedef struct {
  double seconds, processor_seconds;
  gint64 total;
} Figures;

static gboolean time_match(MosaicBackend *backend, const MosaicMatchRequest *request, Figures *figures,
                           GError **error) {
  g_autoptr(GTimer) timer = g_timer_new();
  clock_t started = clock();
  g_autoptr(MosaicPlan) plan = mosaic_match(backend, request, &(MosaicTask){.threads = options.threads}, error);
  *figures = (Figures){g_timer_elapsed(timer, NULL), (double)(clock() - started) / CLOCKS_PER_SEC, 0};
  for (int cell = 0; plan && cell < plan->count; cell++)
    figures->total += plan->placements[cell].cost;
  return plan != NULL;
}

/* Only for small cases that use a photo about once: the exact solver is slow, and knows nothing of distances. */
static char *excess_over_optimum(const MosaicJob *job, gint64 total) {
  if ((gint64)job->photos * job->cell_count > 1500000 || job->cell_count > 2 * job->photos)
    return g_strdup("-");
  gint64 optimum = optimum_total(job, job->cell_count / job->photos, (job->cell_count + job->photos - 1) / job->photos);
  return g_strdup_printf("%.2f", 100 * ((double)total / (double)optimum - 1));
}

static gboolean measure(MosaicBackend *backend, const Workload *workload, const MosaicPicture *picture,
                        MosaicLibrary *library, GError **error) {
  MosaicMetric metric = workload->kind == TILES_VARIANTS ? MOSAIC_METRIC_EYE : MOSAIC_METRIC_CIE76;
  g_autoptr(Jobs) jobs = workload_jobs(workload, metric, picture, library, error);
  if (!jobs)
    return FALSE;
  const MosaicJob *job = jobs->steps;
  int variant_numbers[MOSAIC_VARIANT_COUNT] = {0};
  MosaicRules rules = workload_rules(workload);
  MosaicMatchRequest request = {.job_count = 1, .jobs = job, .variant_numbers = variant_numbers};
  request.variety =
      (MosaicVariety){rules.repeat_range, rules.repeat_addition, rules.min_distance, .photos = job->photos};
  Figures plain, all;
  if (!time_match(backend, &request, &plain, error))
    return FALSE;
  request.variety.use_all = TRUE;
  if (!time_match(backend, &request, &all, error))
    return FALSE;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  g_autofree char *excess = excess_over_optimum(job, all.total);
  g_print("%-16s %6d %6d %8.0f %7.0f %10.0f %7.0f %6.1f %9.0f %8s %6ld\n", workload->name, job->photos, job->cell_count,
          1e3 * plain.seconds, 1e3 * plain.processor_seconds, 1e3 * all.seconds, 1e3 * all.processor_seconds,
          all.seconds / plain.seconds, (double)all.total / MOSAIC_UNIT / job->cell_count, excess,
          usage.ru_maxrss / 1024);
  return TRUE;
}

static gboolean run(const char *main_path, const char *const *library_paths, GError **error) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(main_path, NULL, error);
  g_autoptr(MosaicLibrary) library =
      picture ? mosaic_library_open(library_paths, &(MosaicLibraryOptions){.keep_copies = TRUE}, NULL, error) : NULL;
  if (!library)
    return FALSE;
  g_autoptr(MosaicBackend) backend = mosaic_cpu_backend_new(mosaic_cpu_best_set());
  g_print("workload         photos  cells  rule ms  CPU ms use-all ms  CPU ms  ratio cost/cell excess %% max MB\n");
  for (const Workload *workload = cases; workload->name; workload++)
    if ((!options.cases || g_strv_contains((const char *const *)options.cases, workload->name)) &&
        !measure(backend, workload, picture, library, error))
      return FALSE;
  return TRUE;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GOptionContext) context = g_option_context_new("MAIN LIBRARY...");
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 3) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_printerr("%s", help);
    return 2;
  }
  if (run(argv[1], (const char *const *)argv + 2, &error))
    return EXIT_SUCCESS;
  g_printerr("%s\n", error->message);
  return EXIT_FAILURE;
}
