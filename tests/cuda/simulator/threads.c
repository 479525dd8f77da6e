#include "threads.h"

#include "cuda/kernels.h"

#include <pthread.h>
#include <ucontext.h>

enum { STACK_BYTES = 64 << 10 };

/* For __builtin_setjmp, which unlike swapcontext makes no system call. */
typedef void *Place[5];

typedef struct Thread {
  Place place;
  struct Thread *next; /* among the ready, or among those at a barrier */
} Thread;

typedef struct {
  Thread *waiting;
  int count, round;
  /* By the round's parity, since a thread can reach the next round before another has read this one. */
  guint64 values[2][MOSAIC_GPU_WARP];
} Barrier;

dim3 threadIdx, blockIdx, gridDim;

static void (*running_kernel)(MosaicGpuBatch);
static const MosaicGpuBatch *running_batch;
static Thread threads[SIMULATOR_MOST_THREADS], *ready;
static int block_size, finished;
static Place scheduler;
static Barrier block_barrier, warp_barriers[SIMULATOR_MOST_THREADS / MOSAIC_GPU_WARP];
static Barrier team_barriers[SIMULATOR_MOST_THREADS]; /* for parts of warps, by their first thread */

/* Neither a sanitiser nor the optimiser may draw conclusions from a function that changes stacks. */
#ifdef __clang__
#define OPAQUE __attribute__((noinline, no_sanitize("address", "thread", "undefined")))
#else
#define OPAQUE __attribute__((noipa, no_sanitize("address", "thread", "undefined")))
#endif

OPAQUE static void jump(Place to) {
  __builtin_longjmp(to, 1);
}

/* Leaves for a ready thread, or if there is none for the scheduler. */
OPAQUE static void give_way(Place own) {
  Thread *next = ready;
  if (next) {
    ready = next->next;
    threadIdx.x = next - threads;
  }
  if (!__builtin_setjmp(own))
    jump(next ? next->place : scheduler);
}

static void push(Thread **list, Thread *thread) {
  thread->next = *list;
  *list = thread;
}

OPAQUE static void live(void) {
  for (;;) {
    give_way(threads[threadIdx.x].place);
    running_kernel(*running_batch);
    finished++;
  }
}

OPAQUE static void start_thread(int index) {
  static char stacks[SIMULATOR_MOST_THREADS][STACK_BYTES];
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = stacks[index], .ss_size = STACK_BYTES};
  makecontext(&context, live, 0);
  threadIdx.x = index;
  if (!__builtin_setjmp(scheduler))
    setcontext(&context);
}

static void meet(Barrier *barrier, int expected) {
  Thread *self = &threads[threadIdx.x];
  if (++barrier->count < expected) {
    push(&barrier->waiting, self);
    give_way(self->place);
    return;
  }
  for (Thread *thread; (thread = barrier->waiting);) {
    barrier->waiting = thread->next;
    push(&ready, thread);
  }
  barrier->count = 0;
  barrier->round ^= 1;
}

int simulator_meet_block(int vote) {
  guint64 *votes = block_barrier.values[block_barrier.round];
  *votes = (block_barrier.count > 0 ? *votes : 0) + vote;
  meet(&block_barrier, block_size);
  return (int)*votes;
}

const guint64 *simulator_meet_warp(unsigned members, guint64 value) {
  unsigned warp = threadIdx.x / MOSAIC_GPU_WARP;
  Barrier *barrier =
      members == G_MAXUINT ? &warp_barriers[warp] : &team_barriers[warp * MOSAIC_GPU_WARP + __builtin_ctz(members)];
  guint64 *values = barrier->values[barrier->round];
  values[threadIdx.x % MOSAIC_GPU_WARP] = value;
  meet(barrier, __builtin_popcount(members));
  return values;
}

/* Every other block starts from its last thread, so that a kernel cannot count on an order. */
static gboolean run_block(void) {
  static gboolean is_backward;
  is_backward = !is_backward;
  for (int i = 0; i < block_size; i++)
    push(&ready, &threads[is_backward ? i : block_size - 1 - i]);
  finished = 0;
  give_way(scheduler);
  return finished == block_size;
}

gboolean simulator_run(const void *kernel, dim3 grid, int block, const void *batch) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static int started;
  static gboolean is_stuck;
  pthread_mutex_lock(&lock);
  for (; started < block; started++)
    start_thread(started);
  running_kernel = (void (*)(MosaicGpuBatch))kernel;
  running_batch = batch;
  gridDim = grid;
  block_size = block;
  for (blockIdx.y = 0; blockIdx.y < grid.y; blockIdx.y++)
    for (blockIdx.x = 0; blockIdx.x < grid.x; blockIdx.x++)
      is_stuck = is_stuck || !run_block();
  gboolean succeeded = !is_stuck;
  pthread_mutex_unlock(&lock);
  return succeeded;
}
