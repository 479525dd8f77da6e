/* Each thread takes the next cell and searches it under the penalties known so far. Whichever thread finds the next
 * undecided cell searched decides it: the search's winner stands unless a cell decided since has raised that photo's
 * penalty, and then the search carries on with the final penalties. So timing changes the work, but never the answer.
 */
#include "cpu/decide.h"

#include "base/parallel.h"
#include "platform/memory.h"

enum { MOST_PLACES = 3 };

/* A cell that is being searched, or waits for its turn. */
typedef struct {
  _Alignas(64) atomic_int searched_cell; /* −1 while a thread has the slot */
  int known;                             /* how many decisions the search allowed for */
  MosaicChoice choice;
  Search *search;
} Slot;

typedef struct {
  const MosaicJob *job;
  const MosaicRules *rules;
  const Kernels *kernels;
  const MosaicDecisions *decisions;
  MosaicTask *task;
  Slot *slots;
  int slot_count;
  int near; /* a search that knew all but this many earlier decisions is recent */
  gint64 margin;
  int reported;
  _Alignas(64) Ledger ledger;
  _Alignas(64) atomic_int next_cell;
  _Alignas(64) atomic_int next_to_refresh;
  _Alignas(64) atomic_bool is_deciding;
} Run;

static Slot *slot_of(Run *run, int cell) {
  return &run->slots[cell % run->slot_count];
}

static gboolean is_outdated(const Run *run, const Slot *slot) {
  return slot->choice.tile != MOSAIC_NO_TILE &&
         mosaic_ledger_touches(&run->ledger, slot->known, slot->choice.tile / run->job->variants);
}

static void search_cell(Run *run, Penalties *penalties, int cell, gint64 margin) {
  Slot *slot = slot_of(run, cell);
  slot->known = mosaic_penalties_move(penalties, cell);
  int pin = mosaic_rules_pin(run->rules, cell);
  if (pin != MOSAIC_NO_TILE) {
    gint64 cost = mosaic_kernels_job_cost(run->kernels, run->job, cell, pin);
    slot->choice = (MosaicChoice){cost + mosaic_repeat_penalty(penalties, pin / run->job->variants), pin};
  } else {
    slot->choice = *mosaic_search_run(slot->search, penalties, margin);
  }
}

static void report(Run *run, int decided) {
  enum { REPORTS = 500 };
  if (decided < run->job->cell_count && decided - run->reported < MIN(run->job->cell_count / REPORTS, 32))
    return;
  if (run->decisions->decided)
    run->decisions->decided(decided, run->decisions->data);
  mosaic_task_advance(run->task, decided - run->reported);
  run->reported = decided;
}

static gboolean next_is_searched(Run *run) {
  int cell = atomic_load(&run->ledger.decided_count);
  return atomic_load(&slot_of(run, cell)->searched_cell) == cell;
}

static gboolean claim(Run *run, int cell) {
  return atomic_compare_exchange_strong(&slot_of(run, cell)->searched_cell, &cell, -1);
}

/* The outer loop catches a cell that was finished just as this thread stopped deciding. */
static void decide_searched_cells(Run *run, Penalties *penalties) {
  while (next_is_searched(run) && !atomic_exchange(&run->is_deciding, TRUE)) {
    for (int cell = atomic_load(&run->ledger.decided_count); claim(run, cell); cell++) {
      Slot *slot = slot_of(run, cell);
      if (is_outdated(run, slot))
        search_cell(run, penalties, cell, 0);
      run->decisions->choices[cell] = slot->choice;
      mosaic_ledger_enter(&run->ledger, slot->choice.tile);
      report(run, cell + 1);
    }
    atomic_store(&run->is_deciding, FALSE);
  }
}

static void hand_in(Run *run, Penalties *penalties, int cell) {
  atomic_store(&slot_of(run, cell)->searched_cell, cell);
  decide_searched_cells(run, penalties);
}

/* Brings old searches up to date as their turn comes near, which would otherwise all fall to the deciding thread. */
static void refresh(Run *run, Penalties *penalties) {
  for (;;) {
    int cell = atomic_load(&run->next_to_refresh);
    if (cell >= atomic_load(&run->ledger.decided_count) + run->near)
      return;
    if (!atomic_compare_exchange_strong(&run->next_to_refresh, &cell, cell + 1) || !claim(run, cell))
      continue;
    if (cell - slot_of(run, cell)->known > run->near + run->near / 2)
      search_cell(run, penalties, cell, run->margin);
    hand_in(run, penalties, cell);
  }
}

static gboolean wait_for_slot(Run *run, Penalties *penalties, int cell, GError **error) {
  enum { YIELDS = 200, NAP_MICROSECONDS = 50 };
  for (int tries = 0; mosaic_task_continues(run->task, error); tries++) {
    refresh(run, penalties);
    if (cell - atomic_load(&run->ledger.decided_count) < run->slot_count)
      return TRUE;
    if (tries < YIELDS)
      g_thread_yield();
    else
      g_usleep(NAP_MICROSECONDS);
  }
  return FALSE;
}

static gboolean work(gint64 index, int worker, gpointer data, GError **error) {
  Run *run = data;
  Penalties penalties;
  mosaic_penalties_init(&penalties, &run->ledger);
  int cell;
  while ((cell = atomic_fetch_add(&run->next_cell, 1)) < run->job->cell_count &&
         wait_for_slot(run, &penalties, cell, error)) {
    Slot *slot = slot_of(run, cell);
    mosaic_search_start(slot->search, cell);
    do
      search_cell(run, &penalties, cell, run->margin);
    while (is_outdated(run, slot));
    hand_in(run, &penalties, cell);
  }
  mosaic_penalties_clear(&penalties);
  return cell >= run->job->cell_count;
}

/* One cell can take ten times as long as the next, and the other threads need room to run on meanwhile. At worst a
 * search lists every tile. */
static int slots_for(const MosaicJob *job, int threads) {
  enum { SLOTS_A_THREAD = 8, MEMORY_FOR_SLOTS = 1 << 30 };
  gint64 affordable = MEMORY_FOR_SLOTS / ((gint64)job->tiles.count * job->hues * (gint64)sizeof(Candidate));
  gint64 wanted = CLAMP(affordable, threads, 1 + SLOTS_A_THREAD * (threads - 1));
  gint64 fitting = (gint64)(mosaic_memory_limit() / 3 / mosaic_search_most_bytes(job));
  return (int)CLAMP(fitting, 1, wanted);
}

gboolean mosaic_cpu_decide(const MosaicJob *job, const MosaicRules *rules, const Kernels *kernels,
                           const Pruning *pruning, const MosaicDecisions *decisions, guint64 *samples_scored,
                           MosaicTask *task, GError **error) {
  int threads = MIN(mosaic_task_threads(task), job->cell_count);
  Run run = {.job = job, .rules = rules, .kernels = kernels, .decisions = decisions, .task = task};
  mosaic_ledger_init(&run.ledger, job, rules);
  run.slot_count = slots_for(job, threads);
  threads = MIN(threads, run.slot_count);
  /* Deciding is serial, so with many threads it pays to search for runners-up in case the winner is taken. */
  gboolean forbids = rules->uses_left || rules->min_distance > 0;
  run.margin = forbids ? G_MAXINT64 : rules->repeat_range > 0 ? rules->repeat_addition : 0;
  run.near = run.margin > 0 ? threads + threads / 2 : 0;
  int places = MIN(1 + threads / 4, MOST_PLACES);
  run.slots = g_aligned_alloc0(run.slot_count, sizeof(Slot), _Alignof(Slot));
  for (int i = 0; i < run.slot_count; i++) {
    atomic_init(&run.slots[i].searched_cell, -1);
    run.slots[i].search = mosaic_search_new(job, kernels, pruning, places);
  }

  gboolean done = mosaic_parallel_for(task, threads, work, &run, error);

  for (int i = 0; i < run.slot_count; i++) {
    *samples_scored += mosaic_search_samples_scored(run.slots[i].search);
    mosaic_search_free(run.slots[i].search);
  }
  g_aligned_free(run.slots);
  mosaic_ledger_clear(&run.ledger);
  return done;
}
