/* The commands that make mosaics, and those that look into a project. */
#pragma once

#include "cli/command.h"

extern const CliCommand cli_generate_command, cli_render_command;
extern const CliCommand cli_project_cell_command, cli_project_photo_command, cli_project_uses_command;
