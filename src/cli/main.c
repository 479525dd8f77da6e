#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"
#include "mosaic/system.h"

#include <errno.h>
#include <stdio.h>

enum { EXIT_USAGE = 2 };

/* Moves `words` past the command's name. */
static const CliCommand *find_command(const char *const **words) {
  const char *first = (*words)[0], *second = first ? (*words)[1] : NULL;
  for (const CliCommand *const *command = cli_commands(); first && *command; command++) {
    const char *name = (*command)->name;
    gboolean is_both = second && cli_command_is_in(*command, first) && g_str_equal(name + strlen(first) + 1, second);
    if (is_both || g_str_equal(name, first)) {
      *words += is_both ? 2 : 1;
      return *command;
    }
  }
  return NULL;
}

static gboolean is_family(const char *word) {
  for (const CliCommand *const *command = cli_commands(); word && *command; command++)
    if (cli_command_is_in(*command, word))
      return TRUE;
  return FALSE;
}

static gboolean run_command(const CliCommand *command, const char *const *words, GError **error) {
  g_autoptr(CliArguments) arguments = cli_arguments_parse(command, words, error);
  if (!arguments)
    return FALSE;
  MosaicTask task = {
      .threads = mosaic_settings_integer(cli_settings(arguments), MOSAIC_SETTING_THREADS),
      .cancellable = cli_interrupt_watch(),
  };
  cli_terminal_attach(&task, cli_given(arguments, "quiet"));
  return command->run(arguments, &task, error);
}

static gboolean refuse_command(const char *family, const char *word, GError **error) {
  g_autofree char *overview = g_strchomp(cli_help_overview(family));
  if (!word)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, "%s\n\n%s", _("Name a command."), overview);
  g_autofree char *shown = mosaic_printable(word), *cause = g_strdup_printf(_("There is no command “%s”."), shown);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, "%s\n\n%s", cause, overview);
}

static gboolean run(const char *const *words, GError **error) {
  if (g_strcmp0(words[0], "--version") == 0) {
    cli_print("mosaic %s\n", MOSAIC_VERSION);
    return TRUE;
  }
  gboolean help_comes_first = g_strcmp0(words[0], "help") == 0;
  gboolean wants_help = help_comes_first || cli_words_ask_for_help(words);
  words += help_comes_first;
  const CliCommand *command = find_command(&words);
  const char *family = !command && is_family(words[0]) ? *words++ : NULL;
  if (!command && (!wants_help || (words[0] && words[0][0] != '-')))
    return refuse_command(family, words[0], error);
  if (!wants_help)
    return run_command(command, words - 1, error);
  g_autofree char *help = command ? cli_help_command(command) : cli_help_overview(family);
  cli_print("%s", help);
  return TRUE;
}

static gboolean flush_output(GError **error) {
  return (fflush(stdout) == 0 && !ferror(stdout)) || mosaic_fail_to_write(_("standard output"), errno, error);
}

int main(int argc, char **argv) {
  mosaic_init();
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) words = mosaic_arguments(argv);
  if (run((const char *const *)words + (words[0] != NULL), &error) && flush_output(&error)) {
    cli_terminal_clear();
    return EXIT_SUCCESS;
  }
  if (cli_interrupt_status()) {
    cli_terminal_error(_("Interrupted."));
    return cli_interrupt_status();
  }
  cli_terminal_error(error->message);
  return g_error_matches(error, MOSAIC_ERROR, MOSAIC_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
