#include "cli/command.h"

const CliCommand *const *cli_commands(void) {
  static const CliCommand *const commands[] = {
      NULL,
  };
  return commands;
}
