#include "base/team.h"

#include <stdatomic.h>

/* A thread with nothing to do looks this often before it yields its core, and yields this often before it sleeps. */
enum { LOOKS = 2000, YIELDS = 400 };

struct MosaicTeam {
  GCancellable *cancellable;
  int helper_count;
  pthread_t *helpers;
  pthread_mutex_t lock;
  pthread_cond_t has_work;
  atomic_int sleepers;
  atomic_bool is_ending;

  MosaicTeamBody body;
  gpointer data;
  int count, portion, portions;

  _Alignas(64) atomic_int untaken; /* of the portions; the loop is described above only while some are unfinished */
  _Alignas(64) atomic_int unfinished;
};

static gboolean has_untaken(MosaicTeam *team) {
  return atomic_load(&team->untaken) > 0;
}

static void take_portions(MosaicTeam *team) {
  int untaken = atomic_load(&team->untaken);
  while (untaken > 0) {
    if (!atomic_compare_exchange_weak(&team->untaken, &untaken, untaken - 1))
      continue;
    int start = (team->portions - untaken) * team->portion;
    if (!g_cancellable_is_cancelled(team->cancellable))
      team->body(start, MIN(start + team->portion, team->count), team->data);
    atomic_fetch_sub(&team->unfinished, 1);
    untaken = atomic_load(&team->untaken);
  }
}

static void wait_for_work(MosaicTeam *team) {
  for (int look = 0; look < LOOKS + YIELDS; look++) {
    if (has_untaken(team) || atomic_load(&team->is_ending))
      return;
    if (look >= LOOKS)
      g_thread_yield();
  }
  pthread_mutex_lock(&team->lock);
  atomic_fetch_add(&team->sleepers, 1);
  while (!has_untaken(team) && !atomic_load(&team->is_ending))
    pthread_cond_wait(&team->has_work, &team->lock);
  atomic_fetch_sub(&team->sleepers, 1);
  pthread_mutex_unlock(&team->lock);
}

static void *help(void *data) {
  MosaicTeam *team = data;
  while (!atomic_load(&team->is_ending)) {
    wait_for_work(team);
    take_portions(team);
  }
  return NULL;
}

static void wake_sleepers(MosaicTeam *team) {
  if (atomic_load(&team->sleepers) == 0)
    return;
  pthread_mutex_lock(&team->lock);
  pthread_cond_broadcast(&team->has_work);
  pthread_mutex_unlock(&team->lock);
}

MosaicTeam *mosaic_team_new(const MosaicTask *task) {
  MosaicTeam *team = g_aligned_alloc0(1, sizeof *team, _Alignof(MosaicTeam));
  int wanted = mosaic_task_threads(task) - 1;
  team->cancellable = task ? task->cancellable : NULL;
  team->helpers = g_new(pthread_t, wanted);
  pthread_mutex_init(&team->lock, NULL);
  pthread_cond_init(&team->has_work, NULL);
  /* A thread that the system refuses only makes the loops slower. */
  while (team->helper_count < wanted && pthread_create(&team->helpers[team->helper_count], NULL, help, team) == 0)
    team->helper_count++;
  return team;
}

void mosaic_team_free(MosaicTeam *team) {
  atomic_store(&team->is_ending, TRUE);
  wake_sleepers(team);
  for (int i = 0; i < team->helper_count; i++)
    pthread_join(team->helpers[i], NULL);
  pthread_cond_destroy(&team->has_work);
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
  wake_sleepers(team);
  take_portions(team);
  for (int look = 0; atomic_load(&team->unfinished) > 0; look = MIN(look + 1, LOOKS))
    if (look == LOOKS)
      g_thread_yield();
  return !g_cancellable_set_error_if_cancelled(team->cancellable, error);
}
