#include "base/team.h"

#include <stdatomic.h>

/* A thread with nothing to do watches for this many microseconds, and then sleeps. Yielding instead would hand its core
 * to any other busy program for milliseconds. */
enum { PATIENCE = 300, LOOKS_AT_A_TIME = 200 };

struct MosaicTeam {
  GCancellable *cancellable;
  int helper_count;
  pthread_t *helpers;
  pthread_mutex_t lock;
  pthread_cond_t has_work, is_finished;
  atomic_int sleeping_helpers, sleeping_callers;
  atomic_bool is_ending;

  MosaicTeamBody body;
  gpointer data;
  int count, portion, portions;

  _Alignas(64) atomic_int untaken; /* of the portions; the loop is described above only while some are unfinished */
  _Alignas(64) atomic_int unfinished;
};

static gboolean is_wanted(MosaicTeam *team) {
  return atomic_load(&team->untaken) > 0 || atomic_load(&team->is_ending);
}

static gboolean has_finished(MosaicTeam *team) {
  return atomic_load(&team->unfinished) == 0;
}

static void wake(MosaicTeam *team, atomic_int *sleepers, pthread_cond_t *signal) {
  if (atomic_load(sleepers) == 0)
    return;
  pthread_mutex_lock(&team->lock);
  pthread_cond_broadcast(signal);
  pthread_mutex_unlock(&team->lock);
}

static void wait_until(MosaicTeam *team, gboolean (*holds)(MosaicTeam *), atomic_int *sleepers,
                       pthread_cond_t *signal) {
  for (gint64 deadline = 0; !deadline || g_get_monotonic_time() < deadline;) {
    for (int look = 0; look < LOOKS_AT_A_TIME; look++)
      if (holds(team))
        return;
    deadline = deadline ? deadline : g_get_monotonic_time() + PATIENCE;
  }
  pthread_mutex_lock(&team->lock);
  atomic_fetch_add(sleepers, 1);
  while (!holds(team))
    pthread_cond_wait(signal, &team->lock);
  atomic_fetch_sub(sleepers, 1);
  pthread_mutex_unlock(&team->lock);
}

static void take_portions(MosaicTeam *team) {
  int untaken = atomic_load(&team->untaken);
  while (untaken > 0) {
    if (!atomic_compare_exchange_weak(&team->untaken, &untaken, untaken - 1))
      continue;
    int start = (team->portions - untaken) * team->portion;
    if (!g_cancellable_is_cancelled(team->cancellable))
      team->body(start, MIN(start + team->portion, team->count), team->data);
    if (atomic_fetch_sub(&team->unfinished, 1) == 1)
      wake(team, &team->sleeping_callers, &team->is_finished);
    untaken = atomic_load(&team->untaken);
  }
}

static void *help(void *data) {
  MosaicTeam *team = data;
  while (!atomic_load(&team->is_ending)) {
    wait_until(team, is_wanted, &team->sleeping_helpers, &team->has_work);
    take_portions(team);
  }
  return NULL;
}

MosaicTeam *mosaic_team_new(const MosaicTask *task) {
  MosaicTeam *team = g_aligned_alloc0(1, sizeof *team, _Alignof(MosaicTeam));
  int wanted = mosaic_task_threads(task) - 1;
  team->cancellable = task ? task->cancellable : NULL;
  team->helpers = g_new(pthread_t, wanted);
  pthread_mutex_init(&team->lock, NULL);
  pthread_cond_init(&team->has_work, NULL);
  pthread_cond_init(&team->is_finished, NULL);
  /* A thread that the system refuses only makes the loops slower. */
  while (team->helper_count < wanted && pthread_create(&team->helpers[team->helper_count], NULL, help, team) == 0)
    team->helper_count++;
  return team;
}

void mosaic_team_free(MosaicTeam *team) {
  atomic_store(&team->is_ending, TRUE);
  wake(team, &team->sleeping_helpers, &team->has_work);
  for (int i = 0; i < team->helper_count; i++)
    pthread_join(team->helpers[i], NULL);
  pthread_cond_destroy(&team->has_work);
  pthread_cond_destroy(&team->is_finished);
  pthread_mutex_destroy(&team->lock);
  g_free(team->helpers);
  g_aligned_free(team);
}

gboolean mosaic_team_run(MosaicTeam *team, int count, int portion, MosaicTeamBody body, gpointer data, GError **error) {
  if (count <= portion) {
    if (!g_cancellable_is_cancelled(team->cancellable))
      body(0, count, data);
    return !g_cancellable_set_error_if_cancelled(team->cancellable, error);
  }

  team->body = body;
  team->data = data;
  team->count = count;
  team->portion = portion;
  team->portions = (count + portion - 1) / portion;
  atomic_store(&team->unfinished, team->portions);
  atomic_store(&team->untaken, team->portions);
  wake(team, &team->sleeping_helpers, &team->has_work);
  take_portions(team);
  wait_until(team, has_finished, &team->sleeping_callers, &team->is_finished);
  return !g_cancellable_set_error_if_cancelled(team->cancellable, error);
}
