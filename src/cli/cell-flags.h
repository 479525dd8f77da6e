/* The flags that name cells and photos: --pin, --swap, --exclude, --cell-off and the like. */
#pragma once

#include "cli/command.h"

/* Changes the document as these flags say, but for what needs the library. */
gboolean cli_cell_flags_apply(const CliArguments *arguments, MosaicDocument *document, GError **error);

/* Then the rest: --include, --crop-photo, and a --pin of a photo where it stands. */
gboolean cli_photo_flags_need_library(const CliArguments *arguments, const MosaicDocument *document);
gboolean cli_photo_flags_apply(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                               GError **error);

/* Fails if a --cell-off or a --cell-on has changed no cell. `earlier` holds the edits from before the flags. */
gboolean cli_cell_flags_check(const CliArguments *arguments, const MosaicResult *result, const MosaicDocument *earlier,
                              GError **error);
