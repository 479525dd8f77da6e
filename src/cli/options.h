/* Every option of a command in one list: its own, its settings, and those that all commands take. */
#pragma once

#include "cli/command.h"

typedef struct {
  CliOption option;
  MosaicSettingId setting; /* MOSAIC_SETTING_COUNT if it is not one */
} CliFlag;

/* CliFlag, in the order of the help: by group in a command that has groups. */
GArray *cli_command_flags(const CliCommand *command);

/* Whether the command has so many options that they stand under their groups' headings. */
gboolean cli_command_has_groups(const CliCommand *command);

/* `-o, --output FILE`. */
char *cli_flag_term(const CliFlag *flag);

/* Translated: the flag's help, followed by its choices and defaults. */
char *cli_flag_describe(const CliFlag *flag);
