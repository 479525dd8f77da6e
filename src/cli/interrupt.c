#include "cli/interrupt.h"

#include "mosaic/system.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Time for the work to stop and tidy up. A decoder or a driver that never returns must not hold the user. */
enum { GRACE_MICROSECONDS = 800000 };

static GCancellable *cancellable;
static atomic_int status;

static void on_interrupt(int number) {
  status = 128 + number;
  g_cancellable_cancel(cancellable);
  g_usleep(GRACE_MICROSECONDS);
  _Exit(status);
}

GCancellable *cli_interrupt_watch(void) {
  cancellable = g_cancellable_new();
  mosaic_watch_interrupts(on_interrupt);
  return cancellable;
}

int cli_interrupt_status(void) {
  return status;
}
