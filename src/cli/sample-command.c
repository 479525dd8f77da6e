#include "cli/sample-command.h"

static gboolean run(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *folder = cli_operands(arguments)[0];
  if (!mosaic_demo_write(folder, task, error))
    return FALSE;
  g_autofree char *picture = g_build_path("/", folder, MOSAIC_DEMO_PICTURE, NULL);
  g_autofree char *photos = g_build_path("/", folder, MOSAIC_DEMO_PHOTOS, NULL);
  g_autofree char *quoted_picture = g_shell_quote(picture), *quoted_photos = g_shell_quote(photos);
  g_autofree char *next =
      g_strdup_printf("mosaic generate %s --library %s -o mosaic.jpg", quoted_picture, quoted_photos);
  g_autofree char *shown = mosaic_printable(next);
  /* Translators: %s is a command line. */
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO, _("The sample is ready. Try: %s"), shown);
  return TRUE;
}

const CliCommand cli_sample_command = {
    .name = "sample",
    .operands = "FOLDER",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Write a main picture and photos to try."),
    .examples = "mosaic sample try-mosaic",
    .run = run,
};
