#include "cli/command.h"
#include "cli/devices-command.h"
#include "cli/library.h"
#include "cli/mosaic-commands.h"
#include "cli/sample-command.h"
#include "cli/shape-commands.h"

const CliCommand *const *cli_commands(void) {
  static const CliCommand *const commands[] = {
      /* Mosaics. */
      &cli_generate_command,
      &cli_render_command,
      &cli_project_cell_command,
      &cli_project_photo_command,
      &cli_project_uses_command,
      /* Libraries. */
      &cli_library_build,
      &cli_library_add,
      &cli_library_remove,
      &cli_library_set,
      &cli_library_crop,
      &cli_library_locate,
      &cli_library_list,
      &cli_library_info,
      &cli_library_extract,
      /* Shapes. */
      &cli_shape_list_command,
      &cli_shape_info_command,
      &cli_shape_import_command,
      &cli_shape_export_command,
      /* The rest. */
      &cli_devices_command,
      &cli_sample_command,
      NULL,
  };
  return commands;
}
