/* The files that `generate` and `render` write: -o, --test-sheet, --index, --project, --map and --stats. */
#pragma once

#include "cli/command.h"

/* Whether a path is meant as a project. */
gboolean cli_is_project(const char *path);

/* Whether any of them shows the mosaic. */
gboolean cli_outputs_draw(const CliArguments *arguments);

/* Fails if one cannot be written, is another of them, is an input, or would replace another kind of file. `project` is
 * the one that was opened, or NULL; --project may replace it. */
gboolean cli_outputs_check(const CliArguments *arguments, const MosaicDocument *document, const char *project,
                           MosaicTask *task, GError **error);

/* Fails if -o is a photo of the library. */
gboolean cli_outputs_spare_photos(const CliArguments *arguments, const MosaicResult *result, GError **error);

/* What will be made, in a line or two. */
char *cli_outputs_summarise(const CliArguments *arguments, const MosaicResult *result, GError **error);

/* If one fails before a plan that was just matched is safe, the plan is kept elsewhere, and a warning says where. */
gboolean cli_outputs_save(const CliArguments *arguments, const MosaicResult *result, gint64 started_at,
                          MosaicTask *task, GError **error);
