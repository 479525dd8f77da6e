#include "cli/command.h"
#include "cli/sample-command.h"

const CliCommand *const *cli_commands(void) {
  static const CliCommand *const commands[] = {
      &cli_sample_command,
      NULL,
  };
  return commands;
}
