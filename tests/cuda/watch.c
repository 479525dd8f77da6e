#include "watch.h"

#include "cuda/driver.h"

#include <pthread.h>

enum { LAUNCH_FAILED = 719 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Watched seen;
static int first, last;

void watch_begin(int first_failing, int last_failing) {
  pthread_mutex_lock(&lock);
  seen = (Watched){0};
  first = first_failing;
  last = last_failing;
  pthread_mutex_unlock(&lock);
}

Watched watched(void) {
  pthread_mutex_lock(&lock);
  Watched copy = seen;
  pthread_mutex_unlock(&lock);
  return copy;
}

static gboolean fails(const char *name) {
  pthread_mutex_lock(&lock);
  seen.calls++;
  seen.launches += g_str_equal(name, "launch");
  gboolean is_due = seen.calls >= first && seen.calls <= last;
  if (seen.calls == first)
    seen.first_failed = name;
  pthread_mutex_unlock(&lock);
  return is_due;
}

static gboolean is_release(const char *name) {
  return g_str_has_prefix(name, "free_");
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker sets the names.
const MosaicGpuDriver *__real_mosaic_gpu_driver(void), *__wrap_mosaic_gpu_driver(void);

/* A release that is made to fail still happens, so that any leak is the backend's. */
#define WRAP(member, symbol, parameters, arguments)                                                                    \
  static MosaicGpuStatus watch_##member parameters {                                                                   \
    gboolean is_failing = fails(#member);                                                                              \
    MosaicGpuStatus status =                                                                                           \
        !is_failing || is_release(#member) ? __real_mosaic_gpu_driver()->member arguments : MOSAIC_GPU_SUCCESS;        \
    return is_failing ? LAUNCH_FAILED : status;                                                                        \
  }
MOSAIC_GPU_CALLS(WRAP)

static MosaicGpuStatus explain(MosaicGpuStatus status, const char **text) {
  return __real_mosaic_gpu_driver()->explain(status, text);
}

const MosaicGpuDriver *__wrap_mosaic_gpu_driver(void) {
#define LIST(member, ...) watch_##member,
  static const MosaicGpuDriver driver = {MOSAIC_GPU_CALLS(LIST) explain};
  return __real_mosaic_gpu_driver() ? &driver : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)
