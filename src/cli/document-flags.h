/* The document that a command line describes: a main picture or a project, changed by the flags. */
#pragma once

#include "cli/command.h"

/* Applies the inputs and the settings that were given. It warns of settings that will have no effect. */
gboolean cli_document_flags_apply(const CliArguments *arguments, MosaicDocument *document, MosaicTask *task,
                                  GError **error);

/* Fails if a flag asks for photos to be prepared otherwise than a `.mil` has them. */
gboolean cli_library_flags_check(const CliArguments *arguments, const MosaicResult *result, GError **error);

/* Fails if a project's main picture, library, mask or shape is gone, and no flag replaces it. */
gboolean cli_project_inputs_check(const CliArguments *arguments, const MosaicDocument *project, GError **error);

/* For a command that does not match: fails if --mask or --shape does more than name the project's file again. */
gboolean cli_moved_files_check(const CliArguments *arguments, const MosaicDocument *project, GError **error);
