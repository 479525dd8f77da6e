#include "watch.h"

#include "calls.h"

#include <cuda_runtime_api.h>
#include <pthread.h>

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
  seen.launches += g_str_equal(name, "cudaLaunchKernel");
  gboolean is_due = seen.calls >= first && seen.calls <= last;
  if (seen.calls == first)
    seen.first_failed = name;
  pthread_mutex_unlock(&lock);
  return is_due;
}

static gboolean is_release(const char *name) {
  return strstr(name, "Free") || strstr(name, "Destroy");
}

/* A release that is made to fail still happens, so that any leak is the backend's. */
#define WRAP(name, parameters, arguments)                                                                              \
  cudaError_t __real_##name parameters, __wrap_##name parameters;                                                      \
  cudaError_t __wrap_##name parameters {                                                                               \
    gboolean is_failing = fails(#name);                                                                                \
    cudaError_t status = !is_failing || is_release(#name) ? __real_##name arguments : cudaSuccess;                     \
    return is_failing ? cudaErrorLaunchFailure : status;                                                               \
  }
CUDA_CALLS(WRAP) // NOLINT(bugprone-reserved-identifier): the linker sets the names.
