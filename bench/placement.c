/* mosaic-bench-placement: times placing all photos together, each job beside its baseline. */
#include "start.h"
#include "workloads.h"

#include "backends/backends.h"
#include "match/match.h"
#include "support/optimum.h"

#include <sys/resource.h>

static struct {
  char **parts;
  int threads, runs;
  gboolean on_gpu;
} options = {.runs = 3};

static const GOptionEntry entries[] = {
    {"part", 'p', 0, G_OPTION_ARG_STRING_ARRAY, &options.parts,
     "Only this: default, optimum, mural, tenfold, burst, penalty or sweep", "NAME"},
    {"threads", 't', 0, G_OPTION_ARG_INT, &options.threads, "Threads (all cores)", "N"},
    {"runs", 'r', 0, G_OPTION_ARG_INT, &options.runs, "The fastest of this many counts (3)", "N"},
    {"gpu", 'g', 0, G_OPTION_ARG_NONE, &options.on_gpu, "Use the CUDA backend", NULL},
    {NULL},
};

typedef struct {
  BenchInputs inputs;
  MosaicBackend *backend;
  double plain_seconds; /* of the plain rule on the poster: the unit for the rest */
} Bench;

typedef struct {
  double seconds, processor_seconds;
  gint64 total;
} Figures;

/* A job, and the limits under which it is matched. */
typedef struct {
  Jobs *jobs;
  MosaicVariety variety;
} Trial;

static void clear_trial(Trial *trial) {
  jobs_free(trial->jobs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, clear_trial)

static Trial trial_of(const Bench *bench, Workload workload) {
  g_autoptr(GError) error = NULL;
  Trial trial = {.jobs = workload_jobs(&workload, workload_metric(&workload), bench->inputs, &error)};
  if (!trial.jobs)
    g_error("%s", error->message);
  MosaicRules rules = workload_rules(&workload);
  trial.variety = (MosaicVariety){rules.repeat_range, rules.repeat_addition, rules.min_distance,
                                  .photos = trial.jobs->steps->photos};
  return trial;
}

static Trial album_of(const Bench *bench, int photos, double picture_scale, gboolean is_burst) {
  Trial trial = trial_of(bench, (Workload){.kind = is_burst ? TILES_BURST : TILES_ALBUM,
                                           .photos = photos,
                                           .picture_scale = picture_scale,
                                           .cell = 32});
  trial.variety.shows_all = trial.variety.is_relit = TRUE;
  trial.variety.max_uses = mosaic_variety_usual_cap(&trial.variety, trial.jobs->steps, 1);
  trial.variety.min_distance = mosaic_variety_comfortable_distance(&trial.variety, trial.jobs->steps, 1, NULL);
  return trial;
}

/* All zeros if the limits are refused. */
static Figures measure(MosaicBackend *backend, const Trial *trial, int threads, int runs) {
  int variant_numbers[MOSAIC_VARIANT_COUNT] = {0};
  MosaicMatchRequest request = {1, trial->jobs->steps, variant_numbers, .variety = trial->variety};
  Figures best = {0};
  for (int run = 0; run < runs; run++) {
    g_autoptr(GTimer) timer = g_timer_new();
    clock_t started = clock();
    g_autoptr(MosaicPlan) plan = mosaic_match(backend, &request, &(MosaicTask){.threads = threads}, NULL);
    Figures own = {g_timer_elapsed(timer, NULL), (double)(clock() - started) / CLOCKS_PER_SEC, 0};
    for (int cell = 0; plan && cell < plan->count; cell++)
      own.total += plan->placements[cell].cost;
    if (plan && (run == 0 || own.seconds < best.seconds))
      best = own;
  }
  return best;
}

/* Prints a line, with the ratio to `baseline` if that is not 0, and returns the seconds. */
static double report(const Bench *bench, const char *name, const Trial *trial, int threads, double baseline) {
  const MosaicJob *job = trial->jobs->steps;
  Figures own = measure(bench->backend, trial, threads, job->cell_count > 20000 ? 1 : options.runs);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  g_autofree char *ratio = baseline > 0 ? g_strdup_printf("%.2f", own.seconds / baseline) : g_strdup("");
  g_print("%-34s %6d %6d %8.1f %8.0f %6.1f %6s %7ld %14" G_GINT64_FORMAT "\n", name, job->photos, job->cell_count,
          1e3 * own.seconds, 1e3 * own.processor_seconds, own.seconds / bench->plain_seconds, ratio,
          usage.ru_maxrss / 1024, own.total);
  return own.seconds;
}

static void time_defaults(const Bench *bench) {
  static const int counts[] = {379, 4000};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_auto(Trial) trial = album_of(bench, counts[i], 1, FALSE);
    double seconds = report(bench, "album", &trial, options.threads, 0);
    report(bench, "  on one thread", &trial, 1, seconds);
  }
}

/* The exact solver is slow, and knows nothing of distances. */
static void compare_with_optimum(const Bench *bench) {
  static const struct {
    int photos, cap; /* 0: equally often */
  } cases[] = {{1000, 0}, {340, 0}, {700, 2}, {4000, 1}, {1000, 10}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Trial) trial = album_of(bench, cases[i].photos, 0.4, FALSE);
    const MosaicJob *job = trial.jobs->steps;
    int cap = cases[i].cap, even_share = (job->cell_count + job->photos - 1) / job->photos;
    trial.variety = (MosaicVariety){.max_uses = cap, .use_all = !cap, .photos = job->photos};
    gint64 optimum = optimum_total(job, cap ? 0 : job->cell_count / job->photos, cap ? cap : even_share);
    g_autofree char *name = cap ? g_strdup_printf("a cap of %d", cap) : g_strdup("equally often");
    report(bench, name, &trial, options.threads, 0);
    g_print("  %.2f%% above the optimum\n",
            100 * ((double)measure(bench->backend, &trial, options.threads, 1).total / (double)optimum - 1));
  }
}

static void time_mural(const Bench *bench) {
  g_auto(Trial) trial = trial_of(
      bench, (Workload){.kind = TILES_DERIVED, .photos = 100000, .picture_scale = 2.02, .cell = 16, .detail = 100});
  trial.variety.use_all = TRUE;
  report(bench, "every photo once", &trial, options.threads, 0);
}

static void time_tenfold(const Bench *bench) {
  g_auto(Trial) usual = album_of(bench, 4000, 1, FALSE);
  g_auto(Trial) large = album_of(bench, 40000, sqrt(10), FALSE);
  const struct {
    const char *name;
    MosaicVariety variety;
  } mixes[] = {{"album", usual.variety},
               {"at most twice", {.max_uses = 2}},
               {"at most twice, distance 10", {.min_distance = 10, .max_uses = 2}},
               {"equally often, large penalty", {20, (gint64)3000 * MOSAIC_UNIT, .use_all = TRUE}}};
  for (gsize i = 0; i < G_N_ELEMENTS(mixes); i++) {
    usual.variety = large.variety = mixes[i].variety;
    usual.variety.photos = usual.jobs->steps->photos;
    large.variety.photos = large.jobs->steps->photos;
    report(bench, "  ten times the size", &large, options.threads,
           report(bench, mixes[i].name, &usual, options.threads, 0));
  }
}

static void time_burst(const Bench *bench) {
  g_auto(Trial) varied = album_of(bench, 3000, 1, FALSE);
  g_auto(Trial) burst = album_of(bench, 3000, 1, TRUE);
  report(bench, "  near-identical photos", &burst, options.threads,
         report(bench, "album", &varied, options.threads, 0));
}

static void time_penalty(const Bench *bench) {
  g_auto(Trial) trial = trial_of(
      bench,
      (Workload){
          .kind = TILES_ALBUM, .photos = 315, .picture_scale = 56 / 96.0, .cell = 32, .scheme = MOSAIC_SCHEME_TRIADIC});
  trial.variety.use_all = TRUE;
  trial.variety.repeat_addition = 0;
  double seconds = report(bench, "equally often, triadic", &trial, options.threads, 0);
  trial.variety.repeat_addition = (gint64)100000 * MOSAIC_UNIT;
  report(bench, "  with an addition of 100,000", &trial, options.threads, seconds);
}

static int pick(GRand *random, const int *choices, int count) {
  return choices[g_rand_int_range(random, 0, count)];
}
#define PICK(random, ...) pick(random, (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))

static void sweep(const Bench *bench) {
  enum { LIBRARIES = 8, MIXES = 8 };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) slowest = g_string_new(NULL);
  double longest = 0;
  for (int library = 0; library < LIBRARIES; library++) {
    int photos = PICK(random, 3, 20, 50, 150, 400, 1500, 4000, 9000), is_burst = PICK(random, FALSE, FALSE, TRUE);
    g_auto(Trial) trial = album_of(bench, photos, 1, is_burst);
    int even_share = (trial.jobs->steps->cell_count + photos - 1) / photos, widest = (int)sqrt(photos) - 1;
    for (int mix = 0; mix < MIXES; mix++) {
      MosaicVariety *own = &trial.variety;
      own->repeat_range = PICK(random, 0, 3, 20, 100);
      own->repeat_addition = (gint64)PICK(random, 0, 60, 3000, 100000) * MOSAIC_UNIT;
      own->min_distance = PICK(random, 0, widest / 4, widest / 2, widest * 4 / 5);
      own->max_uses = PICK(random, 0, even_share, 3 * even_share);
      own->use_all = PICK(random, FALSE, TRUE);
      own->shows_all = PICK(random, FALSE, TRUE);
      double seconds = measure(bench->backend, &trial, options.threads, 1).seconds;
      if (seconds > longest)
        g_string_printf(slowest, "%d %s photos, range %d, addition %d, distance %d, cap %d%s%s", photos,
                        is_burst ? "near-identical" : "varied", own->repeat_range,
                        (int)(own->repeat_addition / MOSAIC_UNIT), own->min_distance, own->max_uses,
                        own->use_all ? ", equally often" : "", own->shows_all ? ", all shown" : "");
      longest = MAX(longest, seconds);
    }
  }
  g_print("The slowest of %d seeded jobs: %.0f ms, %.1f P: %s\n", LIBRARIES * MIXES, 1e3 * longest,
          longest / bench->plain_seconds, slowest->str);
}

static gboolean run(BenchInputs inputs, GError **error) {
  static const struct {
    const char *name;
    void (*run)(const Bench *bench);
  } parts[] = {
      {"default", time_defaults}, {"optimum", compare_with_optimum}, {"burst", time_burst}, {"penalty", time_penalty},
      {"sweep", sweep},           {"tenfold", time_tenfold},         {"mural", time_mural}};
  g_autoptr(MosaicBackend) cpu = mosaic_backend_open(MOSAIC_BACKEND_CPU, NULL, error);
  g_autoptr(MosaicBackend) gpu = cpu && options.on_gpu ? mosaic_backend_open(MOSAIC_BACKEND_CUDA, NULL, error) : NULL;
  if (!cpu || (options.on_gpu && !gpu))
    return FALSE;
  Bench bench = {inputs, gpu ? gpu : cpu, 0};
  g_auto(Trial) poster = trial_of(&bench, *workload_find("poster"));
  bench.plain_seconds = measure(cpu, &poster, options.threads, 2 * options.runs).seconds;
  g_print("%s, %d threads. P, the plain rule on the poster, takes %.1f ms on the CPU.\n", bench.backend->device,
          mosaic_task_threads(&(MosaicTask){.threads = options.threads}), 1e3 * bench.plain_seconds);
  g_print("job                                photos  cells       ms   CPU ms      P  ratio peak MB     total cost\n");
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (bench_is_chosen(options.parts, parts[i].name))
      parts[i].run(&bench);
  return TRUE;
}

int main(int argc, char **argv) {
  return bench_start(argc, argv, entries, run);
}
