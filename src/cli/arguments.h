/* Reads a command's part of the command line. GOption is not used: it lets a repeated flag override the first in
 * silence, and refuses text that is not in the locale's encoding. */
#pragma once

#include "cli/command.h"

/* `words` starts with the last of the command's name, ends in NULL, and must outlive the arguments. Call it once. */
CliArguments *cli_arguments_parse(const CliCommand *command, const char *const *words, GError **error);
void cli_arguments_free(CliArguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliArguments, cli_arguments_free)

gboolean cli_words_ask_for_help(const char *const *words);
