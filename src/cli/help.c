#include "cli/help.h"

#include "cli/options.h"

enum { LINE_WIDTH = 80, COMMAND_WIDTH = 20, OPTION_WIDTH = 28 };

/* Adds a paragraph to a line that is already `indent` wide. */
static void add_wrapped(GString *help, const char *text, int indent) {
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  int column = indent;
  for (int i = 0; words[i]; i++) {
    int width = (int)g_utf8_strlen(words[i], -1);
    if (i > 0 && column + 1 + width > LINE_WIDTH) {
      g_string_append_printf(help, "\n%*s", indent, "");
      column = indent;
    } else if (i > 0) {
      g_string_append_c(help, ' ');
      column++;
    }
    g_string_append(help, words[i]);
    column += width;
  }
  g_string_append_c(help, '\n');
}

static void add_entry(GString *help, const char *term, const char *text, int indent) {
  int padding = indent - 2 - (int)g_utf8_strlen(term, -1);
  g_string_append_printf(help, "  %s%s%*s", term, padding < 2 ? "\n" : "", padding < 2 ? indent : padding, "");
  add_wrapped(help, text, indent);
}

static void add_examples(GString *help, const char *examples) {
  g_auto(GStrv) lines = g_strsplit(examples, "\n", -1);
  g_string_append_printf(help, "\n%s\n", _("Examples"));
  for (int i = 0; lines[i] && *lines[i]; i++)
    g_string_append_printf(help, "  %s\n", lines[i]);
}

gboolean cli_command_is_in(const CliCommand *command, const char *family) {
  return g_str_has_prefix(command->name, family) && command->name[strlen(family)] == ' ';
}

char *cli_help_overview(const char *family) {
  GString *help = g_string_new(NULL);
  g_string_append_printf(help, "%s mosaic %s%sCOMMAND …\n", _("Usage:"), family ? family : "", family ? " " : "");
  if (!family)
    add_wrapped(help, _("Turn a folder of photos into a photomosaic."), 0);
  g_string_append_printf(help, "\n%s\n", _("Commands"));
  for (const CliCommand *const *command = cli_commands(); *command; command++)
    if (!family || cli_command_is_in(*command, family))
      add_entry(help, (*command)->name, _((*command)->summary), COMMAND_WIDTH);
  if (!family)
    add_examples(help, "mosaic generate portrait.jpg --library ~/Pictures -o mosaic.jpg");
  g_string_append_c(help, '\n');
  add_wrapped(help, _("“mosaic COMMAND --help” lists a command’s options, and “mosaic --version” gives the version."),
              0);
  add_wrapped(help, _("Exit status: 0 done, 1 failed, 2 wrong usage, 130 interrupted."), 0);
  return g_string_free(help, FALSE);
}

static void add_flag(GString *help, const CliFlag *flag) {
  g_autofree char *term = cli_flag_term(flag), *description = cli_flag_describe(flag);
  add_entry(help, term, description, OPTION_WIDTH);
}

char *cli_help_command(const CliCommand *command) {
  GString *help = g_string_new(NULL);
  g_string_append_printf(help, "%s mosaic %s ", _("Usage:"), command->name);
  if (command->operands && *command->operands)
    g_string_append_printf(help, "%s ", command->operands);
  g_string_append(help, "[OPTION…]\n");
  add_wrapped(help, _(command->summary), 0);

  g_autoptr(GArray) flags = cli_command_flags(command);
  const char *last_heading = NULL;
  for (guint i = 0; i < flags->len; i++) {
    const CliFlag *flag = &g_array_index(flags, CliFlag, i);
    const char *heading = cli_command_has_groups(command) ? mosaic_group_label(flag->option.group) : N_("Options");
    if (g_strcmp0(heading, last_heading) != 0)
      g_string_append_printf(help, "\n%s\n", _(heading));
    last_heading = heading;
    add_flag(help, flag);
  }
  if (command->examples)
    add_examples(help, command->examples);
  return g_string_free(help, FALSE);
}
