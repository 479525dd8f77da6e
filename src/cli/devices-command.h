/* `mosaic devices`. */
#pragma once

#include "cli/command.h"

extern const CliCommand cli_devices_command;
