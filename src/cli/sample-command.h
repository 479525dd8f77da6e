#pragma once

#include "cli/command.h"

extern const CliCommand cli_sample_command;
