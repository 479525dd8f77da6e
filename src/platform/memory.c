#include "platform/memory.h"

#include "platform/cgroup.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

gpointer mosaic_allocate_large(gsize bytes) {
  enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };
  gsize alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE, blocks = bytes / alignment + 1;
  gpointer memory = g_aligned_alloc(blocks, alignment, alignment);
  /* Huge pages save a fault every 4 kB on the first write, and many TLB misses after it. */
  if (alignment == HUGE_PAGE)
    madvise(memory, blocks * alignment, MADV_HUGEPAGE);
  return memory;
}

guint64 mosaic_memory_limit(void) {
  guint64 bytes = (guint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
  for (gsize i = 0; i < G_N_ELEMENTS(resources); i++) {
    struct rlimit limit;
    if (getrlimit(resources[i], &limit) == 0)
      bytes = MIN(bytes, limit.rlim_cur);
  }
  double container = mosaic_cgroup_limits().memory_bytes;
  return container < (double)bytes ? (guint64)container : bytes;
}

gint64 mosaic_memory_budget(gint64 usual_bytes) {
  const double ample = 4e9;
  return (gint64)((double)usual_bytes * MIN((double)mosaic_memory_limit() / ample, 1));
}

/* By itself, glibc reserves 64 MB of heap and 8 MB of stack for each thread. */
void mosaic_memory_prepare_threads(void) {
  enum { STACK_BYTES = 2 << 20 };
  struct rlimit limit;
  pthread_attr_t attributes;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY || pthread_attr_init(&attributes) != 0)
    return;
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}
