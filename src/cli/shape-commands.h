#pragma once

#include "cli/command.h"

extern const CliCommand cli_shape_list_command, cli_shape_info_command, cli_shape_import_command,
    cli_shape_export_command;
