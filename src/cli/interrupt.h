/* Turns Ctrl+C, and any other request to stop, into a cancellation. */
#pragma once

#include <gio/gio.h>

/* Call it before any thread starts. If the program is still running shortly after a signal, it is ended. */
GCancellable *cli_interrupt_watch(void);

/* 128 plus the signal that came, or 0 if none has. */
int cli_interrupt_status(void);
