/* What a command of `mosaic` is. The parser, `--help`, the man page and the completions all read this description. */
#pragma once

#include "mosaic.h"

/* Text for people is untranslated here, and marked with N_(). */
typedef struct {
  const char *name;        /* without its dashes */
  const char *placeholder; /* NULL for a switch. FILE…, PATH, FOLDER, PICTURE and PHOTO complete as files */
  const char *help;
  char letter;
  gboolean repeats;         /* otherwise it is an error to give it twice */
  MosaicSettingGroup group; /* its heading, in a command that takes settings */
} CliOption;

typedef struct CliArguments CliArguments;

#define CLI_ANY_NUMBER G_MAXINT

typedef struct {
  const char *name;     /* one word, or two: "library build" */
  const char *operands; /* the rest of its usage line: "PATH… -o LIB.mil" */
  int min_operands, max_operands;
  const char *summary;
  const char *examples;     /* optional: command lines, one a line */
  const CliOption *options; /* optional; ends in one with no name. All commands take --threads, --quiet and --help */
  /* Optional: whether it takes a setting as a flag. */
  gboolean (*takes_setting)(MosaicSettingId id);
  /* The task shows progress and notices, and is cancelled by SIGINT. The error decides the exit status. */
  gboolean (*run)(const CliArguments *arguments, MosaicTask *task, GError **error);
} CliCommand;

/* Every command, ending in NULL. */
const CliCommand *const *cli_commands(void);

/* Both lists end in NULL. All text is the bytes that were typed. */
const char *const *cli_operands(const CliArguments *arguments);
const char *const *cli_values(const CliArguments *arguments, const char *option);

/* NULL if the option was not given. */
const char *cli_value(const CliArguments *arguments, const char *option);
gboolean cli_given(const CliArguments *arguments, const char *option);

/* Whether the command has such an option. */
gboolean cli_takes(const CliArguments *arguments, const char *option);

/* Leaves `value` as it is if the option was not given. */
gboolean cli_integer(const CliArguments *arguments, const char *option, int minimum, int maximum, int *value,
                     GError **error);

/* The settings that were given as flags, already checked. */
const MosaicSettings *cli_settings(const CliArguments *arguments);

/* Writes to the standard output, in UTF-8 whatever the locale. A failed write makes the program fail at its end. */
void cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* An option's name as the tables spell it. */
char *cli_option_spelling(const char *typed);
