#include "cli/devices-command.h"

static void print_heading(const MosaicDevice *device) {
  if (device->kind == MOSAIC_BACKEND_CPU)
    cli_print("cpu     ");
  else if (device->index < 0)
    cli_print("cuda    ");
  else
    cli_print("cuda %-2d ", device->index);
  cli_print("%s", device->name);
  if (device->details[0])
    cli_print(" (%s)", device->details);
  cli_print("\n        ");
}

static gboolean run(const CliArguments *arguments, MosaicTask *task, GError **error) {
  g_autoptr(GPtrArray) devices = mosaic_devices_list();
  gboolean checks = cli_given(arguments, "check"), all_agree = TRUE;
  for (guint i = 0; i < devices->len; i++) {
    const MosaicDevice *device = devices->pdata[i];
    g_autoptr(GError) fault = NULL;
    if (checks && !device->problem)
      all_agree &= mosaic_device_check(device, task, &fault);
    if (!mosaic_task_continues(task, error))
      return FALSE;
    print_heading(device);
    if (fault || device->problem)
      cli_print(_("Not usable. %s"), fault ? fault->message : device->problem);
    else
      cli_print("%s", checks ? _("Usable, and identical to the reference.") : _("Usable."));
    cli_print("\n");
  }
  return all_agree || mosaic_fail(error, MOSAIC_ERROR_DEVICE,
                                  _("A device has failed the check. Avoid it with --backend or --device."));
}

static const CliOption options[] = {
    {.name = "check", .help = N_("Compare each usable device’s results with the reference’s.")},
    {0},
};

const CliCommand cli_devices_command = {
    .name = "devices",
    .operands = "",
    .summary = N_("List the processor and the graphics cards, and whether each can be used."),
    .examples = "mosaic devices --check",
    .options = options,
    .run = run,
};
