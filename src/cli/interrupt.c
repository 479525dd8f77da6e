#include "cli/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* Time for the work to stop and tidy up. A decoder or a driver that never returns must not hold the user. */
enum { GRACE_MICROSECONDS = 800000 };

static sigset_t watched;
static GCancellable *cancellable;
static atomic_int status;

static void *await_signal(void *data) {
  int number = SIGINT;
  sigwait(&watched, &number);
  status = 128 + number;
  g_cancellable_cancel(cancellable);
  g_usleep(GRACE_MICROSECONDS);
  _exit(status);
}

GCancellable *cli_interrupt_watch(void) {
  /* Past a file size limit, a write should fail like any other. */
  signal(SIGXFSZ, SIG_IGN);

  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  struct sigaction hang_up;
  if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    sigaddset(&watched, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &watched, NULL);

  cancellable = g_cancellable_new();
  pthread_t thread;
  if (pthread_create(&thread, NULL, await_signal, NULL) == 0)
    pthread_detach(thread);
  else
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
  return cancellable;
}

int cli_interrupt_status(void) {
  return status;
}
