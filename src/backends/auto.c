#include "backends/auto.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <stdatomic.h>

typedef struct {
  MosaicBackend base;
  MosaicBackend *cpu;
  MosaicGpuOpener open;
  double worthwhile_seconds;
  double cpu_seconds; /* spent on earlier calls */

  gboolean was_asked_for, has_opener;
  pthread_t opener;
  _Atomic gboolean is_answered; /* the next two belong to the opener until then */
  MosaicBackend *gpu;
  GError *failure; /* not yet told to the user */
  gboolean gpu_leads;
} AutoBackend;

/* A call of `decide`, which more than one backend may work on. */
typedef struct {
  AutoBackend *self;
  const MosaicJob *job;
  const MosaicRules *rules;
  const MosaicDecisions *decisions;

  MosaicTask *task;
  GCancellable *over; /* cancelled by the caller, or by the first to finish */
  gint64 started_at;
  gboolean opens_gpu;
  _Atomic gint64 reported;
  int decided;

  MosaicChoice *rival_answer; /* once the GPU has joined in */
  GError *rival_error;
} Call;

static void *open_gpu(void *data) {
  AutoBackend *self = data;
  self->gpu = self->open(&self->failure);
  if (!g_error_matches(self->failure, MOSAIC_ERROR, MOSAIC_ERROR_DEVICE))
    g_clear_error(&self->failure);
  atomic_store(&self->is_answered, TRUE);
  return NULL;
}

static void ask_for_gpu(AutoBackend *self) {
  self->was_asked_for = TRUE;
  self->has_opener = pthread_create(&self->opener, NULL, open_gpu, self) == 0;
}

/* The caller sees the progress of whichever backend has come furthest. */
static void relay_progress(const char *stage, gint64 done, gint64 total, gpointer data) {
  Call *call = data;
  gint64 reported = atomic_load(&call->reported);
  while (done > reported)
    if (atomic_compare_exchange_weak(&call->reported, &reported, done)) {
      mosaic_task_advance(call->task, done - reported);
      return;
    }
}

static void relay_decided(int count, gpointer data) {
  Call *call = data;
  if (count > call->decided && call->decisions->decided) {
    call->decided = count;
    call->decisions->decided(count, call->decisions->data);
  }
}

static gboolean run_on(MosaicBackend *backend, Call *call, MosaicChoice *answer, GError **error) {
  MosaicTask task = {
      .threads = mosaic_task_threads(call->task), .cancellable = call->over, .progress = relay_progress, .data = call};
  mosaic_task_begin(&task, "", call->job->cell_count);
  MosaicDecisions decisions = {answer, answer == call->decisions->choices ? relay_decided : NULL, call};
  return backend->table->decide(backend, call->job, call->rules, &decisions, &task, error);
}

/* The CPU's progress at one moment. */
typedef struct {
  double seconds;
  gint64 done;
} Sighting;

/* The pace is taken from the first progress on, since what comes before is the cost of setting up. */
static gboolean is_gpu_worthwhile(const Call *call, Sighting *first, Sighting *latest) {
  double enough = call->self->worthwhile_seconds;
  Sighting now = {mosaic_seconds_since(call->started_at), atomic_load(&call->reported)};
  *latest = now.done > latest->done ? now : *latest;
  *first = first->done > 0 ? *first : *latest;
  double span = latest->seconds - first->seconds;
  gboolean has_long_to_go = span > enough / 8 && span * (double)(call->job->cell_count - latest->done) >
                                                     enough * (double)(latest->done - first->done);
  gboolean is_silent = now.seconds - latest->seconds > enough / 2;
  return has_long_to_go || is_silent || call->self->cpu_seconds > 2 * enough;
}

/* Has the GPU opened once that is worthwhile. It goes by the clock, since large cells keep the CPU silent for long.
 * FALSE if the call is over first, or there is no GPU. */
static gboolean wait_for_gpu(Call *call) {
  enum { NAP_MILLISECONDS = 5 };
  AutoBackend *self = call->self;
  Sighting first = {0}, latest = {0};
  GPollFD end;
  gboolean has_descriptor = g_cancellable_make_pollfd(call->over, &end);
  while (!atomic_load(&self->is_answered) && !g_cancellable_is_cancelled(call->over)) {
    if (!self->was_asked_for && is_gpu_worthwhile(call, &first, &latest)) {
      call->opens_gpu = TRUE;
      ask_for_gpu(self);
    }
    g_poll(&end, has_descriptor ? 1 : 0, NAP_MILLISECONDS);
  }
  if (has_descriptor)
    g_cancellable_release_fd(call->over);
  return !g_cancellable_is_cancelled(call->over) && self->gpu;
}

static void *run_rival(void *data) {
  Call *call = data;
  if (!wait_for_gpu(call))
    return NULL;
  call->rival_answer = g_new(MosaicChoice, call->job->cell_count);
  if (run_on(call->self->gpu, call, call->rival_answer, &call->rival_error))
    g_cancellable_cancel(call->over);
  return NULL;
}

/* Takes the error of a GPU's run. Unless the run was only cancelled, the GPU is not used again. */
static void note_gpu_error(AutoBackend *self, GError *error) {
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_error_free(error);
    return;
  }
  self->failure = error;
  self->gpu_leads = FALSE;
  g_clear_pointer(&self->gpu, mosaic_backend_free);
}

static void warn_of_failure(AutoBackend *self, MosaicTask *task) {
  if (!atomic_load(&self->is_answered) || !self->failure)
    return;
  g_autofree char *cause = mosaic_task_word_error(task, self->failure);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("The CPU takes over. %s"), cause);
  g_clear_error(&self->failure);
}

static void credit(AutoBackend *self, MosaicBackend *winner) {
  self->base.name = winner->name;
  self->base.device = winner->device;
  self->base.samples_scored += winner->samples_scored;
  winner->samples_scored = 0;
}

static gboolean run_on_gpu_alone(Call *call) {
  AutoBackend *self = call->self;
  GError *error = NULL;
  if (!run_on(self->gpu, call, call->decisions->choices, &error)) {
    credit(self, self->cpu);
    note_gpu_error(self, error);
    return FALSE;
  }
  credit(self, self->gpu);
  return TRUE;
}

/* Returns whether the GPU has the answer. */
static gboolean end_race(Call *call, pthread_t rival) {
  g_cancellable_cancel(call->over);
  pthread_join(rival, NULL);
  if (!call->rival_error)
    return call->rival_answer != NULL;
  note_gpu_error(call->self, call->rival_error);
  return FALSE;
}

static void take_rival_answer(Call *call) {
  AutoBackend *self = call->self;
  memcpy(call->decisions->choices, call->rival_answer, call->job->cell_count * sizeof *call->decisions->choices);
  relay_decided(call->job->cell_count, call);
  credit(self, self->gpu);
  self->gpu_leads = TRUE;
  if (call->opens_gpu)
    self->base.opening_seconds += self->gpu->opening_seconds;
}

static gboolean run_on_cpu(Call *call, GError **error) {
  AutoBackend *self = call->self;
  g_autoptr(GError) cpu_error = NULL;
  pthread_t rival;
  gboolean has_rival = pthread_create(&rival, NULL, run_rival, call) == 0;
  gboolean cpu_finished = run_on(self->cpu, call, call->decisions->choices, &cpu_error);
  gboolean gpu_finished = has_rival && end_race(call, rival);
  self->cpu_seconds += mosaic_seconds_since(call->started_at);
  credit(self, self->cpu);
  if (gpu_finished && !cpu_finished)
    take_rival_answer(call);
  else if (!cpu_finished) {
    g_propagate_error(error, g_steal_pointer(&cpu_error));
    return FALSE;
  }
  return TRUE;
}

static void pass_on_cancel(GCancellable *cancellable, gpointer over) {
  g_cancellable_cancel(over);
}

static gboolean decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                       const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  g_autoptr(GCancellable) over = g_cancellable_new();
  Call call = {(AutoBackend *)backend, job, rules, decisions, task, over, .started_at = g_get_monotonic_time()};
  GCancellable *callers = task ? task->cancellable : NULL;
  gulong link = callers ? g_cancellable_connect(callers, G_CALLBACK(pass_on_cancel), over, NULL) : 0;

  gboolean finished = (call.self->gpu_leads && run_on_gpu_alone(&call)) || run_on_cpu(&call, error);
  warn_of_failure(call.self, task);
  g_cancellable_disconnect(callers, link);
  g_free(call.rival_answer);
  return finished;
}

/* Its calls are short, so there is no race: the CPU scores until the GPU is open. */
typedef struct {
  MosaicScorer base;
  AutoBackend *self;
  MosaicScoring scoring;
  MosaicScorer *cpu, *gpu;
} Scorer;

static gboolean score_on_gpu(Scorer *scorer, int job, const MosaicPair *pairs, int count, MosaicChoice *choices) {
  AutoBackend *self = scorer->self;
  GError *error = NULL;
  if (!scorer->gpu)
    scorer->gpu = self->gpu->table->open_scorer(self->gpu, &scorer->scoring, &error);
  if (scorer->gpu && scorer->gpu->score(scorer->gpu, job, pairs, count, choices, &error)) {
    credit(self, self->gpu);
    return TRUE;
  }
  g_clear_pointer(&scorer->gpu, mosaic_scorer_free);
  note_gpu_error(self, error);
  return FALSE;
}

static gboolean score(MosaicScorer *base, int job, const MosaicPair *pairs, int count, MosaicChoice *choices,
                      GError **error) {
  Scorer *scorer = (Scorer *)base;
  AutoBackend *self = scorer->self;
  if (atomic_load(&self->is_answered) && self->gpu && score_on_gpu(scorer, job, pairs, count, choices))
    return TRUE;
  warn_of_failure(self, scorer->scoring.task);
  gint64 started_at = g_get_monotonic_time();
  gboolean done = scorer->cpu->score(scorer->cpu, job, pairs, count, choices, error);
  credit(self, self->cpu);
  self->cpu_seconds += mosaic_seconds_since(started_at);
  if (!self->was_asked_for && self->cpu_seconds > self->worthwhile_seconds)
    ask_for_gpu(self);
  return done;
}

static void free_scorer(MosaicScorer *base) {
  Scorer *scorer = (Scorer *)base;
  g_clear_pointer(&scorer->gpu, mosaic_scorer_free);
  mosaic_scorer_free(scorer->cpu);
  g_free(scorer);
}

static MosaicScorer *open_scorer(MosaicBackend *backend, const MosaicScoring *scoring, GError **error) {
  AutoBackend *self = (AutoBackend *)backend;
  MosaicScorer *cpu = self->cpu->table->open_scorer(self->cpu, scoring, error);
  return cpu ? g_memdup2(&(Scorer){{score, free_scorer}, self, *scoring, cpu, NULL}, sizeof(Scorer)) : NULL;
}

static void free_backend(MosaicBackend *backend) {
  AutoBackend *self = (AutoBackend *)backend;
  if (self->has_opener)
    pthread_join(self->opener, NULL);
  g_clear_pointer(&self->gpu, mosaic_backend_free);
  g_clear_error(&self->failure);
  mosaic_backend_free(self->cpu);
  g_free(self);
}

MosaicBackend *mosaic_auto_backend_new(MosaicBackend *cpu, MosaicGpuOpener open, double worthwhile_seconds) {
  static const MosaicBackendTable table = {decide, open_scorer, free_backend};
  AutoBackend *self = g_new(AutoBackend, 1);
  *self = (AutoBackend){.base.table = &table, .cpu = cpu, .open = open, .worthwhile_seconds = worthwhile_seconds};
  credit(self, cpu);
  return &self->base;
}

MosaicBackend *mosaic_auto_backend_new_led_by(MosaicBackend *cpu, MosaicBackend *gpu, GError *failure) {
  AutoBackend *self = (AutoBackend *)mosaic_auto_backend_new(cpu, NULL, 0);
  self->was_asked_for = TRUE;
  self->is_answered = TRUE;
  self->gpu = gpu;
  self->failure = failure;
  self->gpu_leads = gpu != NULL;
  self->base.opening_seconds = gpu ? gpu->opening_seconds : 0;
  return &self->base;
}
