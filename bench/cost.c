#include "cost.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

static void limit_files(gpointer data) {
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){OPEN_FILES, OPEN_FILES});
}

Cost measure(const char *label, const char *const *words) {
  gint64 start = g_get_monotonic_time();
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL;
  GPid child;
  int status;
  struct rusage usage;
  if (!g_spawn_async(NULL, (char **)words, NULL, flags, limit_files, NULL, &child, NULL) ||
      wait4(child, &status, 0, &usage) < 0 || status != 0)
    g_error("%s failed", words[0]);
  Cost cost = {(g_get_monotonic_time() - start) / 1e6,
               usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
               usage.ru_maxrss / 1e3};
  if (label)
    printf("  %-36s %7.2f s  %7.2f s of CPU  %5.0f MB\n", label, cost.wall, cost.cpu, cost.megabytes);
  return cost;
}
