#include "platform/cores.h"

#include "platform/cgroup.h"

#include <math.h>
#include <sched.h>

int mosaic_core_count(void) {
  /* GLib counts the machine's cores, also those that this process may not use. */
  cpu_set_t allowed;
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : (int)g_get_num_processors();
  return (int)fmin(cores, ceil(mosaic_cgroup_limits().cores));
}
