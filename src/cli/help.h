/* The text of `--help`. */
#pragma once

#include "cli/command.h"

/* The commands whose first word is `family`, or all of them if it is NULL. */
char *cli_help_overview(const char *family);

char *cli_help_command(const CliCommand *command);

/* Whether the command's name is `family` and a second word. */
gboolean cli_command_is_in(const CliCommand *command, const char *family);
