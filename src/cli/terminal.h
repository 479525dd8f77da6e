/* What the user sees of a running command: messages on the standard error and, on a terminal, a line of progress. */
#pragma once

#include "cli/command.h"

/* Sets the task's callbacks. A quiet task shows only warnings. */
void cli_terminal_attach(MosaicTask *task, gboolean quiet);

/* Takes the line of progress away. */
void cli_terminal_clear(void);

void cli_terminal_error(const char *message);
